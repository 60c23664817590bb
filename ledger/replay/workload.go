package replay

import (
	"slices"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// Workload is one session's work, in a form that can be run again.
type Workload struct {
	// Agent is the persona of the first turn, which for a subagent is its type. It may be empty.
	Agent string

	prices   *price.Book
	calls    []call
	settings []setting
	// counted has the large results of the calls that count.
	counted []largeResult
	// models are those of modelNames, once a survey has bound them.
	modelNames      []modelName
	models          []*Model
	began           reader.Millis
	subagent        bool
	cachesSummaries bool
	// threshold is where the session really compacted, or Never.
	threshold int64
	// window is the recorded one, or zero.
	window, peak int64
	// These tell which policies cannot change it.
	hasBreak, hasLargeResult, choosesLife, hasServer bool
	// spent is what the calls and their summaries really cost, by model.
	spent []price.USD
	// asItWas and byThreshold are the runs that policies are set against, once they have been needed.
	asItWas     []bill
	byThreshold [len(outlooks)][]bill
}

// NewWorkload prepares a session. It can be run once a survey has bound it, by one goroutine at a time.
func NewWorkload(session *profile.Session, cachesSummaries bool) *Workload {
	t := session.Timeline()
	w := &Workload{
		prices: session.Prices.Copy(), calls: make([]call, len(t.Steps)), began: t.First,
		subagent: t.ParentID != "", threshold: Never, window: t.ContextWindow, cachesSummaries: cachesSummaries,
	}
	if len(t.Steps) > 0 {
		w.Agent = t.Steps[0].Agent
	}
	var last *rateTable
	for i := range t.Steps {
		step := &t.Steps[i]
		c := &w.calls[i]
		*c = callOf(step)
		own := setting{sent: step.Prefix}
		if c.continues {
			own.large = largeResults(step.Before.Calls, t.Info)
		}
		c.model = int32(w.indexOf(modelName{t.Source, step.Provider, step.Model}))
		if step.Quote.Rates.Input.Known() {
			last = w.ratesOfStep(step, last)
			own.rates = last
			c.counts = session.Passes(step.Turn)
		}
		w.set(c, own)
		if c.counts {
			w.spent[c.model] += step.Quote.Rates.Cost(&step.Usage, step.CacheWrite1h)
			w.counted = append(w.counted, own.large...)
		}
		w.peak = max(w.peak, step.Context())
		w.hasBreak = w.hasBreak || c.afterBreak()
		w.hasLargeResult = w.hasLargeResult || len(own.large) > 0
		w.choosesLife = w.choosesLife || c.choosesLife && !w.subagent
		if i == 0 || step.Prefix != t.Steps[i-1].Prefix {
			w.hasServer = w.hasServer || slices.ContainsFunc(step.Prefix.Items, isServer)
		}
	}
	w.placeCuts(session)
	return w
}

func isServer(item timeline.Item) bool {
	_, is := item.Server()
	return is
}

func (w *Workload) indexOf(name modelName) int {
	if i := slices.Index(w.modelNames, name); i >= 0 {
		return i
	}
	w.modelNames = append(w.modelNames, name)
	w.spent = append(w.spent, 0)
	return len(w.spent) - 1
}

func (w *Workload) placeCuts(session *profile.Session) {
	t := session.Timeline()
	var thresholds []int64
	for i := range t.Cuts {
		cut := &t.Cuts[i]
		if !replayable(cut) {
			continue
		}
		first := &w.calls[cut.First]
		own := w.settings[first.setting]
		own.cut = realCutOf(session, cut, w.cachesSummaries)
		own.cut.counts = own.cut.counts && own.rates != nil
		w.set(first, own)
		if own.cut.counts {
			w.spent[first.model] += own.cut.summaryUSD
		}
		if !own.cut.automatic {
			continue
		}
		thresholds = append(thresholds, ThresholdOf(cut))
		for _, step := range recoveryAfter(t, cut) {
			w.calls[step.index].recovers = step.only
			w.calls[step.index+1].rereads = step.tokens
		}
	}
	if len(thresholds) > 0 {
		w.threshold = median(thresholds)
	}
}

func realCutOf(session *profile.Session, cut *timeline.Cut, cachesSummaries bool) *realCut {
	t := session.Timeline()
	calls, _ := t.SummaryCalls(cut, cachesSummaries)
	made := &realCut{
		automatic: automatic(t, cut, session.Prices), counts: session.PassesCompaction(cut.CompactionEvent),
		lastContext: max(cut.Anchor.Usage.Context(), t.Steps[cut.First-1].Context()),
		pending:     cut.Pending, writer: writerOf(cut, calls),
	}
	for _, call := range calls {
		made.summary.Add(call.Usage)
		made.summaryUSD += session.Prices.Quote(call).USD.OrZero()
	}
	return made
}
