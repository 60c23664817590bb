package profile

import (
	"sort"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// noise is an amount so small that only rounding can have left it.
const noise = 1e-12

// slicer puts each dollar and each token of a session's turns into one stack.
//
// A piece of the context is paid for by every step that carries it. To keep that
// from taking a sample for each piece at each step, it takes one for each run.
type slicer struct {
	*Session
	by    []*Dimension
	yield func(*Sample)
	runs  []run
	meter *timeline.Meter
	// sample is used again for each.
	sample Sample
}

// run is steps in a row that pass, and have the same labels and the same marks on their cost.
type run struct {
	from, until int
	key         []byte
	marks       marks
}

type marks struct{ hasRates, floor bool }

func (s *Session) slicer(by []*Dimension, yield func(*Sample)) *slicer {
	t := s.Timeline()
	c := &slicer{Session: s, by: by, yield: yield, meter: t.Meter(), sample: s.sample(nil, nil)}
	c.findRuns(t)
	return c
}

// Pieces gives the slices that are pieces of the context, of one part. Their turns overlap.
func (s *Session) Pieces(part timeline.Part, yield func(*Sample)) {
	var by []*Dimension
	if s.picksShares() {
		by = []*Dimension{bySpan}
		yield = s.shared(yield)
	}
	c := s.slicer(by, yield)
	t := s.Timeline()
	for i := range t.Pieces {
		if t.Pieces[i].Part == part {
			c.slicePiece(t, &t.Pieces[i])
		}
	}
}

// sliceAll gives some pieces, and all that is not a piece. They come in the order of the turns at
// which they begin, which lets a fold count each turn once. The turns that are not steps come last.
func (c *slicer) sliceAll(pieces []timeline.Piece) {
	t := c.Timeline()
	runs := c.runs
	for i := range t.Steps {
		for ; len(pieces) > 0 && pieces[0].From <= i; pieces = pieces[1:] {
			c.slicePiece(t, &pieces[0])
		}
		if len(runs) > 0 && runs[0].until <= i {
			runs = runs[1:]
		}
		if len(runs) > 0 && runs[0].from <= i {
			c.sliceStep(&t.Steps[i], i, runs[0].key)
		}
	}
	for i := range c.Turns {
		if turn := &c.Turns[i]; !timeline.IsStep(turn) && c.Passes(turn) {
			c.sliceOtherCall(turn, &c.Quotes()[i], len(t.Steps)+i)
		}
	}
}

func (c *slicer) findRuns(t *timeline.Timeline) {
	labels := make([]string, len(c.by))
	for i := range t.Steps {
		step := &t.Steps[i]
		if !c.Passes(step.Turn) {
			continue
		}
		c.sample.Turn = step.Turn
		relabelled := c.sample.relabel(labels, c.by)
		marks := marks{step.Quote.Rates.Input.Known(), step.Quote.Floor}
		if last := len(c.runs) - 1; last >= 0 && c.runs[last].until == i && c.runs[last].marks == marks && !relabelled {
			c.runs[last].until++
			continue
		}
		c.runs = append(c.runs, run{from: i, until: i + 1, key: c.sample.appendKey(nil, c.by), marks: marks})
	}
}

// slicePiece gives a sample for each run that was sent the piece.
func (c *slicer) slicePiece(t *timeline.Timeline, piece *timeline.Piece) {
	sample := &c.sample
	sample.Stack = c.StackOf(piece)
	sample.Piece = piece
	if !c.Profile.passes(OfSlice, sample) {
		return
	}
	first := sort.Search(len(c.runs), func(i int) bool { return c.runs[i].until > piece.From })
	for _, run := range c.runs[first:] {
		from := max(run.from, piece.From)
		until := min(run.until, piece.Until)
		if from >= until {
			return
		}
		c.moveTo(t.Steps[from].Turn, t.Steps[from].Quote, from, until, run.key)
		reading := c.meter.Read(piece, from, until)
		usd := reading.FirstUSD + reading.CarryUSD
		if !run.marks.hasRates {
			usd = price.Unknown()
		}
		sample.FirstUSD = reading.FirstUSD
		c.give(reading.Usage, reading.CacheWrite1h, usd)
	}
}

// sliceStep takes what a step paid besides the pieces that it sent.
func (c *slicer) sliceStep(step *timeline.Step, at int, key []byte) {
	c.moveTo(step.Turn, step.Quote, at, at+1, key)
	c.sliceBeyondRates()
	c.sliceOutput()
	premium := price.USD(step.Kept) * (step.KeepRate() - step.CarryRate())
	if missed := step.Missed(); missed > 0 && premium > 0 {
		lost := price.USD(missed) * (step.FreshRate() - step.ReadRate())
		cause, _ := c.CauseOf(step)
		c.slice(PartMisses, string(cause), reader.Usage{}, 0, lost)
		premium -= lost
	}
	if step.Caches {
		c.slice(PartMisses, "partial", reader.Usage{}, 0, premium)
	} else {
		c.slice(PartMisses, "no-cache", reader.Usage{}, 0, premium)
	}
}

// sliceOtherCall takes a call that is not a step of the conversation.
func (c *slicer) sliceOtherCall(turn *reader.Turn, quote *price.Quote, at int) {
	c.moveTo(turn, quote, at, at+1, nil)
	c.sample.turnKey = c.sample.appendKey(nil, c.by)
	c.sliceBeyondRates()
	if turn.Purpose == reader.Summary {
		c.sliceTokens(PartSummaries, "calls", turn.Usage, turn.CacheWrite1h)
		return
	}
	c.sliceOutput()
	prompt := reader.Usage{Input: turn.Usage.Input, CacheRead: turn.Usage.CacheRead, CacheWrite: turn.Usage.CacheWrite}
	c.sliceTokens(PartPrompts, "side-calls", prompt, turn.CacheWrite1h)
}

func (c *slicer) sliceOutput() {
	usage := &c.sample.Turn.Usage
	c.sliceTokens(PartOutput, "text", reader.Usage{Output: usage.Output}, 0)
	c.sliceTokens(PartOutput, "reasoning", reader.Usage{Reasoning: usage.Reasoning}, 0)
}

// sliceBeyondRates takes what the rates for tokens do not account for.
func (c *slicer) sliceBeyondRates() {
	quote := c.sample.Quote
	if quote.Rates.Input.Known() {
		c.slice(PartFees, "web-search", reader.Usage{}, 0, quote.Fees)
	} else { // the agent recorded a cost, and nothing says how it came about
		c.slice(PartUnknown, "no-rates", reader.Usage{}, 0, quote.USD)
	}
}

func (c *slicer) sliceTokens(part, item string, usage reader.Usage, oneHour int64) {
	if usage.Total() > 0 {
		c.slice(part, item, usage, oneHour, c.sample.Quote.Rates.Cost(&usage, oneHour))
	}
}

// slice takes something of one turn, unless it comes to nothing.
func (c *slicer) slice(part, item string, usage reader.Usage, oneHour int64, usd price.USD) {
	if usage.Total() == 0 && !(usd > noise) {
		return
	}
	sample := &c.sample
	sample.Stack = Stack{Part: part, Item: item}
	sample.Piece = nil
	sample.FirstUSD = 0
	if c.Profile.passes(OfSlice, sample) {
		c.give(usage, oneHour, usd)
	}
}

func (c *slicer) moveTo(turn *reader.Turn, quote *price.Quote, from, until int, key []byte) {
	sample := &c.sample
	sample.Turn = turn
	sample.Quote = quote
	sample.from = from
	sample.until = until
	sample.turnKey = key
}

func (c *slicer) give(usage reader.Usage, oneHour int64, usd price.USD) {
	sample := &c.sample
	sample.Usage = usage
	sample.CacheWrite1h = oneHour
	sample.Turns = sample.until - sample.from
	sample.set(usd, sample.Turns, sample.Quote.Floor)
	c.yield(sample)
}
