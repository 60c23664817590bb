package replay

import (
	"cmp"
	"slices"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// Sizes are the round thresholds that are tried, in tokens.
var Sizes = [...]int64{40e3, 60e3, 80e3, 100e3, 120e3, 140e3, 160e3, 200e3, 250e3, 300e3, 400e3, 600e3, 800e3}

const (
	// recentCompactions is how many of the latest tell today's threshold.
	recentCompactions = 20
	// commonWindow is what agents use by default of a model that is listed with more.
	commonWindow = 200_000
)

// Model is one model, as one agent used it.
type Model struct {
	Source, Provider, Name string
	// Spend is that of the ordinary turns, and SummaryUSD that of their summaries.
	Spend      profile.Spend
	SummaryUSD price.USD
	// Estimated means that SummaryUSD includes calls that were not stored.
	Estimated bool
	// Automatic counts the automatic compactions that can be replayed.
	Automatic int
	Habits    Habits
	// Today is the context size at which the agent compacts. It is zero if it
	// never has, or if the context has since grown well past that size.
	Today int64
	// Window is the largest context that the agent is known to allow, or zero.
	Window int64
	// Listed is the context limit in the price table, and Recorded the window
	// that the agent last stated for the model. Each may be zero.
	Listed, Recorded int64
	// Peak is the largest context that was sent.
	Peak int64
	// Last is the time of the latest turn.
	Last reader.Millis

	name     modelName
	measured measurements
	firings  []firing
	// prefixTokens is a sum over the turns.
	prefixTokens int64
	// over[i] is about the turns whose context was over Sizes[i] and no other.
	over [len(Sizes)]struct {
		usd  price.USD
		last reader.Millis
	}
	cachesSummaries bool
	recordedAt      reader.Millis
}

func newModel(name modelName, cachesSummaries bool) *Model {
	return &Model{
		Source: name.source, Provider: name.provider, Name: name.model, name: name,
		Habits: assumedHabits(cachesSummaries), cachesSummaries: cachesSummaries,
	}
}

// firing is one automatic compaction.
type firing struct {
	at        reader.Millis
	threshold int64
}

// ThresholdOf lies between the last prompt that was sent and the one that was not.
func ThresholdOf(cut *timeline.Cut) int64 { return cut.Anchor.Usage.Context() + cut.Pending/2 }

func (m *Model) addStep(step *timeline.Step, window int64) {
	m.Spend.AddTurn(step.Turn, step.Quote)
	m.prefixTokens += step.Prefix.Tokens
	context := step.Context()
	m.Peak = max(m.Peak, context)
	m.Last = max(m.Last, step.Time)
	m.noteWindow(window, step.Time)
	if above, _ := slices.BinarySearch(Sizes[:], context); above > 0 {
		over := &m.over[above-1]
		over.usd += step.Quote.USD.OrZero()
		over.last = max(over.last, step.Time)
	}
}

func (m *Model) addCut(session *profile.Session, cut *timeline.Cut) {
	t := session.Timeline()
	calls, estimated := t.SummaryCalls(cut, m.cachesSummaries)
	m.Estimated = m.Estimated || estimated
	for _, call := range calls {
		m.SummaryUSD += session.Prices.Quote(call).USD.OrZero()
	}
	if !replayable(cut) {
		return
	}
	m.measured.add(t, cut, calls)
	if automatic(t, cut, session.Prices) {
		m.Automatic++
		m.firings = append(m.firings, firing{cut.Time, ThresholdOf(cut)})
	}
}

// add counts the same model's use in other sessions.
func (m *Model) add(other *Model) {
	m.Spend.Add(&other.Spend)
	m.SummaryUSD += other.SummaryUSD
	m.Estimated = m.Estimated || other.Estimated
	m.Automatic += other.Automatic
	m.firings = append(m.firings, other.firings...)
	m.measured.merge(&other.measured)
	m.prefixTokens += other.prefixTokens
	m.Peak = max(m.Peak, other.Peak)
	m.Last = max(m.Last, other.Last)
	m.noteWindow(other.Recorded, other.recordedAt)
	for i, over := range other.over {
		m.over[i].usd += over.usd
		m.over[i].last = max(m.over[i].last, over.last)
	}
}

func (m *Model) noteWindow(window int64, at reader.Millis) {
	if window > 0 && at >= m.recordedAt {
		m.Recorded = window
		m.recordedAt = at
	}
}

// TotalUSD is what the model's turns and summaries cost.
func (m *Model) TotalUSD() price.USD { return m.Spend.CostUSD + m.SummaryUSD }

// SpentOver is the cost of the turns whose context was over one of the Sizes.
func (m *Model) SpentOver(size int64) (usd price.USD) {
	for i := range Sizes {
		if Sizes[i] >= size {
			usd += m.over[i].usd
		}
	}
	return usd
}

func (m *Model) settleThreshold(inputLimit int64) {
	slices.SortStableFunc(m.firings, func(a, b firing) int { return cmp.Compare(b.at, a.at) })
	m.Today = m.recentThreshold()
	for i, size := range Sizes {
		if m.Today > 0 && size > m.Today*115/100 && m.over[i].last > m.firings[0].at {
			m.Today = 0
		}
	}
	switch {
	case m.Today > 0 && m.Recorded >= m.Today:
		m.Window = m.Recorded
	case m.Today > 0: // a setting or a plan may have put a smaller window in force than the listed one
		m.Window = max(m.Today, min(inputLimit, commonWindow))
	case m.Recorded >= m.Peak:
		m.Window = m.Recorded
	case inputLimit >= m.Peak:
		m.Window = inputLimit
	}
}

// recentThreshold leaves out the compactions from before the threshold was last changed.
func (m *Model) recentThreshold() int64 {
	if len(m.firings) == 0 {
		return 0
	}
	var thresholds []int64
	for _, f := range m.firings[:min(len(m.firings), recentCompactions)] {
		thresholds = append(thresholds, f.threshold)
	}
	latest := median(slices.Clone(thresholds[:min(3, len(thresholds))]))
	thresholds = slices.DeleteFunc(thresholds, func(size int64) bool { return size < latest*85/100 || size > latest*115/100 })
	return (median(thresholds) + 500) / 1000 * 1000
}

// Choice names it.
func (m *Model) Choice() Choice { return Choice{m.Provider, m.Name} }

// Usable is the largest threshold that a window allows, which leaves room to write the summary.
func Usable(window int64) int64 { return window * 85 / 100 }
