// Package waste says what each compaction cost, and what else was avoidable.
// A profile's sessions go in, and accounts and findings come out.
package waste

import (
	"cmp"
	"slices"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

// Options says what to analyse. None is required.
type Options struct {
	// Now tells which sessions are still active.
	Now time.Time
	// Kinds chooses the findings to report, and changes no amount. Empty means all.
	Kinds []Kind
	// Advisers are by source.
	Advisers map[string]reader.Adviser
}

// CachesSummaries reports whether an agent's unstored summary calls read from the cache.
func (o *Options) CachesSummaries(source string) bool {
	adviser := o.Advisers[source]
	return adviser != nil && adviser.CachesSummaries()
}

// OnlyCompactions is the quick case, in which most sessions need no details.
func (o *Options) OnlyCompactions() bool { return len(o.Kinds) == 1 && o.Kinds[0] == KindCompaction }

func (o *Options) wants(kind Kind) bool { return len(o.Kinds) == 0 || slices.Contains(o.Kinds, kind) }

// Report is what was wasted, and why.
type Report struct {
	Totals Totals `json:"totals"`
	// Kinds has those with findings, the costliest first.
	Kinds []KindTotal `json:"kinds"`
	// Findings has the costliest first.
	Findings         []Finding        `json:"findings"`
	CompactionTotals CompactionTotals `json:"compactionTotals"`
	// Compactions has the greatest loss first.
	Compactions []Compaction `json:"compactions"`
}

// Totals sets the waste beside the spend. Each amount leaves out what has no
// price, and is unknown if nothing has one.
type Totals struct {
	SpendUSD price.USD `json:"spendUsd"`
	WasteUSD price.USD `json:"wasteUsd"`
	// AvoidableUSD is the waste less the cache misses that have no known remedy.
	AvoidableUSD price.USD `json:"avoidableUsd"`
	profile.Spend
}

// KindTotal adds up the findings of one kind.
type KindTotal struct {
	Kind     Kind      `json:"kind"`
	Findings int       `json:"findings"`
	WasteUSD price.USD `json:"wasteUsd"`
}

// Analyser is the analysis that gives a Report.
type Analyser struct {
	Options
	found Found
}

// NewAnalyser has seen no session.
func NewAnalyser(options Options) *Analyser { return &Analyser{Options: options} }

// NeedsDetails implements [profile.Analysis].
func (a *Analyser) NeedsDetails(info *ledger.Info) bool {
	return info.Compacted || !a.OnlyCompactions()
}

// Look implements [profile.Analysis].
func (a *Analyser) Look(session *profile.Session) func() {
	found := Examine(session, &a.Options)
	return func() { a.Add(found) }
}

// Add takes in a session that has been examined.
func (a *Analyser) Add(found Found) {
	a.found.Spend.Add(&found.Spend)
	if a.wants(KindCompaction) {
		a.found.Compactions = append(a.found.Compactions, found.Compactions...)
	}
	for _, finding := range found.Findings {
		if a.wants(finding.Kind) {
			a.found.Findings = append(a.found.Findings, finding)
		}
	}
}

// Report gives the result of a scan.
func (a *Analyser) Report() Report {
	spend := a.found.Spend
	result := Report{Findings: append([]Finding{}, a.found.Findings...), Compactions: append([]Compaction{}, a.found.Compactions...)}
	slices.SortStableFunc(result.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.WasteUSD, a.WasteUSD), b.Time.Compare(a.Time))
	})
	slices.SortStableFunc(result.Compactions, func(a, b Compaction) int {
		return cmp.Or(cmp.Compare(-b.NetUSD, -a.NetUSD), b.Time.Compare(a.Time)) // an unknown net comes last
	})
	result.Totals = Totals{SpendUSD: spend.CostUSD, Spend: spend}
	result.Kinds, result.Totals.WasteUSD = totalByKind(result.Findings)
	if !spend.CostUSD.Known() {
		result.Totals.WasteUSD = price.Unknown()
	}
	result.Totals.AvoidableUSD = result.Totals.WasteUSD
	for i := range result.Findings {
		if f := &result.Findings[i]; !Avoidable(f.Cause) {
			result.Totals.AvoidableUSD = max(0, result.Totals.AvoidableUSD-f.WasteUSD.OrZero())
		}
	}
	result.CompactionTotals = totalCompactions(result.Compactions)
	return result
}

func totalByKind(findings []Finding) ([]KindTotal, price.USD) {
	totals, all := []KindTotal{}, sum{}
	for _, kind := range Kinds() {
		var wasted sum
		for i := range findings {
			if findings[i].Kind == kind {
				wasted.add(findings[i].WasteUSD)
				all.add(findings[i].WasteUSD)
			}
		}
		if wasted.terms > 0 {
			totals = append(totals, KindTotal{kind, wasted.terms, wasted.usd()})
		}
	}
	slices.SortStableFunc(totals, func(a, b KindTotal) int { return cmp.Compare(b.WasteUSD, a.WasteUSD) })
	return totals, all.usd()
}

// sum adds up amounts. It leaves out unknown ones, and is unknown if all are.
type sum struct {
	known           price.USD
	terms, unpriced int
}

func (s *sum) add(amount price.USD) {
	s.terms++
	s.known += amount.OrZero()
	if !amount.Known() {
		s.unpriced++
	}
}

func (s *sum) usd() price.USD {
	if s.terms > 0 && s.unpriced == s.terms {
		return price.Unknown()
	}
	return s.known
}
