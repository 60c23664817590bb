package profile

import (
	"encoding/binary"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// Sample is the cost of some turns in a row or, where a question names a part, an
// item or a target, one slice of that cost. It is valid only during the call that
// it is given to.
type Sample struct {
	Info    *ledger.Info
	Session *Session
	// Turn is the first of the turns. They all have its labels.
	Turn  *reader.Turn
	Quote *price.Quote
	Stack
	Spend
	// Piece is set for a slice that is some tokens in the context. FirstUSD is the
	// share of its cost that was for sending them the first time.
	Piece    *timeline.Piece
	FirstUSD price.USD
	// Share is set where a question names an outcome or a commit. Lines is how many of
	// the share's lines these turns wrote, and is zero in a slice.
	Share *Share
	Lines float64
	// Repeats means that the sample for an earlier share had the same turns.
	Repeats bool

	profile *Profile
	// from and until bound the turns, by their places in the order of sampling.
	from, until int
	// turnKey stands for the turns' labels.
	turnKey []byte
}

// Stack says what a slice was for, as in tool-results, read, /srv/shop/api.json.
type Stack struct{ Part, Item, Target string }

func (s *Session) sample(turn *reader.Turn, quote *price.Quote) Sample {
	return Sample{Info: s.Info, Session: s, Turn: turn, Quote: quote, profile: s.Profile}
}

func (s *Sample) date() *calendar { return s.Session.calendar.at(s.Turn.Time) }

// appendKey adds the sample's labels to a key that no other labels have.
func (s *Sample) appendKey(key []byte, by []*Dimension) []byte {
	for _, d := range by {
		label := d.Label(s)
		key = binary.AppendUvarint(key, uint64(len(label)))
		key = append(key, label...)
	}
	return key
}

// relabel overwrites some labels with the sample's, and reports whether any changed.
func (s *Sample) relabel(labels []string, by []*Dimension) (changed bool) {
	for i, d := range by {
		if label := d.Label(s); label != labels[i] {
			labels[i] = label
			changed = true
		}
	}
	return changed
}

// cutLabel takes the first off such a key.
func cutLabel(key string) (label, rest string) {
	length, width := binary.Uvarint([]byte(key[:min(len(key), binary.MaxVarintLen32)]))
	return key[width:][:length], key[width:][length:]
}

// sampleTurns gives one sample for each run of turns that pass, and have the same labels and rates.
func (s *Session) sampleTurns(by []*Dimension, yield func(*Sample)) {
	quotes := s.Quotes()
	run := s.sample(nil, nil)
	flush := func() {
		if run.Turns > 0 {
			run.set(run.CostUSD, run.Turns, run.Quote.Floor)
			yield(&run)
			run.Spend = Spend{}
			run.Lines = 0
		}
	}
	labels := make([]string, len(by))
	for i := range s.Turns {
		turn := &s.Turns[i]
		quote := &quotes[i]
		if !s.Passes(turn) {
			continue
		}
		relabelled := s.probe.relabel(labels, by)
		if run.Turns == 0 || relabelled || quote.Rates != run.Quote.Rates || quote.Floor != run.Quote.Floor {
			flush()
			run.Turn = turn
			run.Quote = quote
			run.from = i
			run.turnKey = s.probe.appendKey(run.turnKey[:0], by)
		}
		run.until = i + 1
		run.Turns++
		run.Usage.Add(turn.Usage)
		run.CacheWrite1h += turn.CacheWrite1h
		run.CostUSD += quote.USD
		if s.work != nil {
			run.Lines += s.work.Wrote[turn.ID] // a fraction, until it is shared out
		}
	}
	flush()
}
