package report

import (
	"cmp"
	"slices"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// Subject is what hotspots are grouped by.
type Subject string

// The subjects.
const (
	ByFile     Subject = "file"
	ByCommand  Subject = "command"
	ByTool     Subject = "tool"
	BySubagent Subject = "subagent"
)

// Subjects lists every subject.
func Subjects() []Subject { return []Subject{ByFile, ByCommand, ByTool, BySubagent} }

// Ranking is the cost of tool results, by subject.
type Ranking struct {
	By       Subject   `json:"by"`
	SpendUSD price.USD `json:"spendUsd"`
	// Total covers every row, and has no name.
	Total Hotspot `json:"total"`
	// Rows has the costliest first.
	Rows  []Hotspot     `json:"rows"`
	Spend profile.Spend `json:"-"`
}

// Hotspot is what the results of some calls cost, cache misses aside.
type Hotspot struct {
	// Name is an absolute path, a command, a tool or a type of subagent.
	Name   string `json:"name"`
	Calls  int    `json:"calls"`
	Tokens int64  `json:"tokens"`
	// CostUSD is EnterUSD, for being sent the first time, plus CarryUSD, for every
	// later turn. They leave out the unpriced calls, and are unknown if all are.
	EnterUSD      price.USD `json:"enterUsd"`
	CarryUSD      price.USD `json:"carryUsd"`
	CostUSD       price.USD `json:"costUsd"`
	UnpricedCalls int       `json:"unpricedCalls"`
	// AtLeast means that some turns that sent them are unpriced, or have only a floor.
	AtLeast bool         `json:"atLeast"`
	Cost    profile.Cost `json:"-"`
	// Stack is that of its first call. It has a target only if that is its Name.
	Stack profile.Stack `json:"-"`
}

// Ranker is the analysis that gives a Ranking.
type Ranker struct {
	By    Subject
	total Total
	rows  hotspots
}

// hotspots are in the order in which they were met.
type hotspots struct {
	list  []Hotspot
	place map[string]int
}

func (h *hotspots) add(other *Hotspot) {
	at, known := h.place[other.Name]
	if !known {
		if h.place == nil {
			h.place = map[string]int{}
		}
		at = len(h.list)
		h.place[other.Name] = at
		h.list = append(h.list, Hotspot{Name: other.Name, Stack: other.Stack})
	}
	h.list[at].add(other)
}

// NeedsDetails implements [profile.Analysis].
func (*Ranker) NeedsDetails(*ledger.Info) bool { return true }

// Look implements [profile.Analysis].
func (r *Ranker) Look(session *profile.Session) func() {
	addTotal := r.total.Look(session)
	var own hotspots
	for _, call := range callsIn(session) {
		if hotspot := call.hotspot(session, r.By); hotspot.Name != "" {
			own.add(&hotspot)
		}
	}
	return func() {
		addTotal()
		for i := range own.list {
			r.rows.add(&own.list[i])
		}
	}
}

// Ranking gives the result of a scan.
func (r *Ranker) Ranking() Ranking {
	ranking := Ranking{By: r.By, SpendUSD: r.total.CostUSD, Spend: r.total.Spend, Rows: append([]Hotspot{}, r.rows.list...)}
	for i := range ranking.Rows {
		ranking.Total.add(&ranking.Rows[i])
	}
	slices.SortFunc(ranking.Rows, func(a, b Hotspot) int {
		return cmp.Or(cmp.Compare(b.CostUSD, a.CostUSD), cmp.Compare(b.Tokens, a.Tokens), cmp.Compare(a.Name, b.Name))
	})
	return ranking
}

// call is what one result cost.
type call struct {
	// piece is the first of it. It has no Result if the store has no call for it.
	piece    *timeline.Piece
	cost     profile.Cost
	enterUSD price.USD
}

// callsIn gives those whose result a turn that passes sent, or asked for.
func callsIn(session *profile.Session) []call {
	t := session.Timeline()
	calls := make([]call, 0, len(t.Results))
	place := make(map[*timeline.Result]int, len(t.Results))
	session.Pieces(timeline.ResultPart, func(sample *profile.Sample) {
		at, known := place[sample.Piece.Result]
		if !known || sample.Piece.Result == nil && calls[at].piece != sample.Piece {
			at = len(calls)
			place[sample.Piece.Result] = at
			calls = append(calls, call{piece: sample.Piece})
		}
		calls[at].cost.Add(&sample.Cost)
		calls[at].enterUSD += sample.FirstUSD
	})
	for i := range t.Results {
		result := &t.Results[i]
		asker := &t.Steps[result.Asked]
		if _, sent := place[result]; !sent && session.Passes(asker.Turn) && !session.Profile.Narrows(profile.OfSlice) {
			unsent := price.Quote{USD: asker.Quote.Rates.Cost(&reader.Usage{}, 0)} // nothing, unless it has no rates
			calls = append(calls, call{piece: &timeline.Piece{Part: timeline.ResultPart, Result: result}, cost: profile.SpendOf(asker.Turn, &unsent).Cost})
		}
	}
	return calls
}

// hotspot has no name if the call has no such subject.
func (c *call) hotspot(session *profile.Session, by Subject) Hotspot {
	h := Hotspot{Calls: 1, Tokens: c.piece.Tokens, Cost: c.cost, EnterUSD: c.enterUSD, Stack: session.StackOf(c.piece)}
	if result := c.piece.Result; result != nil {
		h.Name = by.nameOf(result)
		h.Tokens = result.Tokens
	} else if by == ByTool {
		h.Name = c.piece.Item
	}
	if h.Stack.Target != h.Name { // a command's searches have many targets, and so has a tool
		h.Stack.Target = ""
	}
	if !c.cost.CostUSD.Known() {
		h.UnpricedCalls = 1
	}
	return h
}

// nameOf gives "" for a call that has no such subject.
func (s Subject) nameOf(r *timeline.Result) string {
	switch {
	case s == ByTool:
		return r.Name
	case s == ByFile && (r.Kind == reader.Read || r.Kind == reader.Edit),
		s == ByCommand && (r.Kind == reader.Shell || r.Kind == reader.Search):
		return r.Target
	case s == BySubagent && r.Kind == reader.Subagent:
		return cmp.Or(r.Target, r.Name)
	}
	return ""
}

func (h *Hotspot) add(other *Hotspot) {
	h.Calls += other.Calls
	h.UnpricedCalls += other.UnpricedCalls
	h.Tokens += other.Tokens
	h.Cost.Add(&other.Cost)
	h.CostUSD = h.Cost.CostUSD
	h.AtLeast = h.Cost.Short()
	h.EnterUSD = min(h.CostUSD, h.EnterUSD.OrZero()+other.EnterUSD.OrZero())
	h.CarryUSD = h.CostUSD - h.EnterUSD
}
