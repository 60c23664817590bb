package profile

import (
	"iter"
	"slices"
	"sort"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// Session is a ledger's session as one profile sees it. What it works out is
// kept, so that analyses share it. It is not safe for concurrent use.
type Session struct {
	*ledger.Session
	Profile *Profile
	// Prices is the session's own copy of the profile's.
	Prices *price.Book

	quotes   []price.Quote
	timeline *timeline.Timeline
	spend    *Spend
	work     *Work
	// span is the one that was last asked about, with its label.
	span      *Span
	spanLabel string
	// promptStarts has the time at which each prompt but the first begins.
	promptStarts []reader.Millis
	calendar     calendar
	billings     []billing
	// probe is the turn that the filters were last asked about. Keeping it saves allocating one.
	probe      Sample
	picksTurns bool
	memory     *memory
	giveBack   func()
}

// memory passes from one session to the next, which saves most of a scan's garbage.
type memory struct {
	quotes   []price.Quote
	timeline timeline.Timeline
}

// Open prepares a session that is already loaded.
func (p *Profile) Open(records *ledger.Session) *Session {
	if p.breakers == nil {
		p = p.Among(records.Info).SharingBreakers()
	}
	s := &Session{Session: records, Profile: p, Prices: p.Prices.Copy(), calendar: calendar{zone: p.Zone, monthStart: p.MonthStart}}
	s.probe = s.sample(nil, nil)
	s.picksTurns = len(p.filters[OfTurn])+len(p.filters[OfPrompt])+len(p.filters[OfShare]) > 0
	s.memory, s.giveBack = p.spare.Lend(len(s.Turns))
	return s
}

func (s *Session) release() {
	s.giveBack()
	*s = Session{}
}

// Quotes has the price of each turn.
func (s *Session) Quotes() []price.Quote {
	if s.quotes == nil {
		s.memory.quotes = slices.Grow(s.memory.quotes[:0], len(s.Turns))
		s.quotes = s.memory.quotes[:len(s.Turns)]
		for i := range s.Turns {
			s.quotes[i] = s.quote(&s.Turns[i])
		}
	}
	return s.quotes
}

func (s *Session) quote(turn *reader.Turn) price.Quote {
	quote := s.Prices.Quote(turn)
	if s.Profile.Reprice != nil && quote.USD.Known() {
		return s.Prices.Quote(s.Profile.Reprice(turn))
	}
	return quote
}

// Timeline wants a session that was loaded with its details.
func (s *Session) Timeline() *timeline.Timeline {
	if s.timeline == nil {
		s.timeline = &s.memory.timeline
		s.timeline.BuiltIn = s.Profile.BuiltIn
		s.timeline.Build(s.Session, s.Quotes())
	}
	return s.timeline
}

// Spend is that of all its samples.
func (s *Session) Spend() *Spend {
	if s.spend == nil {
		s.spend = &Spend{}
		if rows := FoldSession[Spend](s, nil).rows; len(rows) > 0 {
			s.spend = &rows[0].sum
		}
	}
	return s.spend
}

// Steps yields those of its timeline that pass.
func (s *Session) Steps() iter.Seq[*timeline.Step] {
	return func(yield func(*timeline.Step) bool) {
		steps := s.Timeline().Steps
		for i := range steps {
			if s.Passes(steps[i].Turn) && !yield(&steps[i]) {
				return
			}
		}
	}
}

// Passes reports whether the profile takes any of a turn.
func (s *Session) Passes(turn *reader.Turn) bool {
	s.probe.Turn = turn
	return s.Profile.Covers(turn.Time) && (!s.picksTurns || s.probePasses())
}

func (s *Session) probePasses() bool {
	return s.Profile.passes(OfTurn, &s.probe) && s.Profile.passes(OfPrompt, &s.probe) && (!s.picksShares() || s.anySharePasses())
}

func (s *Session) picksShares() bool { return len(s.Profile.filters[OfShare]) > 0 }

// PassesCompaction goes by the event's time, and otherwise by the turn whose context it cut.
func (s *Session) PassesCompaction(event *reader.CompactionEvent) bool {
	anchor := &event.Anchor
	like := reader.Turn{Identity: reader.Identity{ID: anchor.ID}, Provider: anchor.Provider, Model: anchor.Model}
	if s.Profile.Narrows(OfTurn) {
		if at := slices.IndexFunc(s.Turns, func(turn reader.Turn) bool { return turn.ID == anchor.ID }); at >= 0 {
			like = s.Turns[at]
		}
	}
	like.Time = event.Time
	return s.Passes(&like)
}

// PassesWhole reports whether the profile takes all of the session.
func (s *Session) PassesWhole() bool {
	return !s.Profile.Narrows(OfTurn) && s.Profile.Covers(s.First) && s.Profile.Covers(s.Last)
}

// PromptAt gives the number of the prompt that was being answered at a time.
// Work that came before the first typed prompt counts as one.
func (s *Session) PromptAt(at reader.Millis) int {
	if s.promptStarts == nil {
		s.promptStarts = PromptStarts(s.Session)
	}
	return PromptAt(s.promptStarts, at)
}

// PromptAt is [Session.PromptAt] for a session with these [PromptStarts].
func PromptAt(starts []reader.Millis, at reader.Millis) int {
	return 1 + sort.Search(len(starts), func(i int) bool { return starts[i] > at })
}

// PromptBegan gives when the prompt that was being answered at a time began.
func (s *Session) PromptBegan(at reader.Millis) reader.Millis {
	if number := s.PromptAt(at); number > 1 {
		return s.promptStarts[number-2]
	}
	if len(s.Prompts) > 0 {
		at = min(at, s.Prompts[0].Time)
	}
	if len(s.Turns) > 0 {
		at = min(at, s.Turns[0].Time)
	}
	return at
}

// PromptStarts gives the time at which each of a session's prompts but the first begins.
func PromptStarts(session *ledger.Session) []reader.Millis {
	starts := []reader.Millis{}
	for i := range session.Prompts {
		if prompt := &session.Prompts[i]; !prompt.Injected {
			starts = append(starts, prompt.Time)
		}
	}
	if len(starts) == 0 || workedBefore(session, starts[0]) {
		return starts
	}
	return starts[1:]
}

func workedBefore(session *ledger.Session, at reader.Millis) bool {
	return len(session.Turns) > 0 && session.Turns[0].Time < at || len(session.Compactions) > 0 && session.Compactions[0].Time < at
}
