package waste

import (
	"slices"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// million turns a rate per token into one as price.Rates has it.
const million = 1e6

// session is one that is being examined.
type session struct {
	*timeline.Timeline
	profiled *profile.Session
	options  *Options
	// kept is the running total of what one token cost to keep, once it has been needed.
	kept []price.USD
}

func (t *session) passes(turn *reader.Turn) bool { return t.profiled.Passes(turn) }

// Found is the waste in one session, beside its spend.
type Found struct {
	Spend       profile.Spend
	Compactions []Compaction
	Findings    []Finding
}

// Examine accounts for the compactions that pass the session's profile, and
// finds the waste in the turns that do.
func Examine(profiled *profile.Session, options *Options) (found Found) {
	found.Spend = *profiled.Spend()
	if len(profiled.Compactions) == 0 && options.OnlyCompactions() {
		return found
	}
	t := &session{Timeline: profiled.Timeline(), profiled: profiled, options: options}
	accounts := t.accounts()
	for i := range accounts {
		if profiled.PassesCompaction(accounts[i].cut.CompactionEvent) {
			found.Compactions = append(found.Compactions, accounts[i].Compaction)
		}
	}
	if options.OnlyCompactions() && !slices.ContainsFunc(accounts, func(a account) bool { return a.avoidableLoss() }) {
		return found
	}
	found.Findings = newFinder(t).findings(accounts)
	return found
}
