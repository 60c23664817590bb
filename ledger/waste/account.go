package waste

import (
	"cmp"
	"math"
	"strings"
	"time"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// activeFor is how long after its last record a session may yet go on.
const activeFor = time.Hour

// account is a Compaction with the records behind it.
type account struct {
	Compaction
	cut     *timeline.Cut
	rereads []*timeline.Result
	// repeats marks all but the first compaction of a loop.
	repeats bool
}

func (t *session) accounts() []account {
	accounts := make([]account, len(t.Cuts))
	var latest *account
	for i := range accounts {
		a := &accounts[i]
		t.open(a, &t.Cuts[i])
		t.settle(a)
		if a.cut.Standing {
			latest = a
		}
	}
	if latest != nil && !t.options.Now.IsZero() {
		latest.Open = t.options.Now.Sub(t.Last.Time()) < activeFor
	}
	markLoops(accounts)
	return accounts
}

// open fills in what needs no prices.
func (t *session) open(a *account, cut *timeline.Cut) {
	a.cut = cut
	a.Compaction = Compaction{
		ID: strings.Clone(cut.ID), Source: t.Source, SessionID: t.ID, Time: cut.Time.Time(), PrecedingMessageID: strings.Clone(cut.Anchor.ID),
		Model: cut.Anchor.Model, Trigger: cut.Trigger, Outcome: cut.Outcome, TurnsAfter: cut.End - cut.First,
		Working: Working{PendingTokens: cut.Pending, ReadRate: price.Unknown(), FreshRate: price.Unknown()},
	}
	if tokens, known := cut.TokensBeforeCompact(); known {
		a.TokensBeforeCompact = &tokens
		a.ContextBefore = new(cut.Anchor.Usage.Context())
	}
	if cut.Followed() {
		a.ContextAfter = new(t.Steps[cut.First].Context())
	}
}

// settle works out the amounts.
func (t *session) settle(a *account) {
	t.priceSummary(a)
	a.Working.Window = t.windowAt(&a.cut.Anchor)
	switch {
	case a.ContextAfter == nil: // nothing was cut, or nothing came after
	case a.ContextBefore == nil:
		a.RebuildUSD = price.Unknown()
		a.SavedUSD = price.Unknown()
	default:
		t.priceRebuild(a)
		t.priceRereads(a)
		t.priceSaving(a)
	}
	a.PaidUSD = a.SummaryUSD + a.RebuildUSD + a.RereadUSD
	a.NetUSD = a.SavedUSD - a.PaidUSD
	if a.Working.DroppedTokens > 0 {
		rate := t.Steps[a.cut.First].ReadRate()
		if !t.Steps[a.cut.First].Caches {
			rate = t.Steps[a.cut.First].WriteRate()
		}
		if turns := a.PaidUSD / (price.USD(a.Working.DroppedTokens) * rate); turns.Known() {
			a.BreakEvenTurns = new(math.Round(float64(turns)*1e3) / 1e3)
		}
	}
	t.markForced(a)
}

func (t *session) priceSummary(a *account) {
	calls, estimated := t.SummaryCalls(a.cut, t.options.CachesSummaries(t.Source))
	a.Estimated = estimated
	for _, turn := range calls {
		a.SummaryUSD += t.profiled.Prices.Quote(turn).USD
		a.Working.SummaryUsage.Add(turn.Usage)
		a.Working.SummaryModel = turn.Model
	}
}

// windowAt allows for an account that has a larger window than is listed.
func (t *session) windowAt(anchor *reader.Anchor) int64 {
	const extendedWindow = 1_000_000
	window := cmp.Or(t.ContextWindow, t.profiled.Prices.Window(anchor.Provider, anchor.Model))
	switch context := anchor.Usage.Context(); {
	case window == 0 || context <= window:
		return window
	case context <= extendedWindow:
		return extendedWindow
	}
	return 0
}

// fits reports whether a prompt that held the history could have been sent.
func (a *account) fits(context int64) bool {
	return !a.cut.Overflow && (a.Working.Window == 0 || context <= a.Working.Window)
}

func (t *session) markForced(a *account) {
	peak := a.cut.Anchor.Usage.Context() + a.Working.PendingTokens
	for i := a.cut.First; i < a.cut.End && a.ContextAfter != nil; i++ {
		peak = max(peak, t.Steps[i].Context()+a.Working.DroppedTokens)
	}
	a.Forced = a.Outcome == reader.OK && !a.fits(peak)
}
