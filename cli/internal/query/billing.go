package query

import (
	"maps"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/nearest"
	"github.com/burn/burn/ledger/profile"
)

// noteBilling must read the whole ledger to know its providers. Unless it is
// thorough, it does so only for a name that is nearly an agent's.
func (q *question) noteBilling(thorough bool) {
	if len(q.service.Billing) == 0 {
		return
	}
	var agents []string
	for _, r := range q.service.Agents {
		agents = slices.Concat(agents, []string{r.Agent().Source}, r.Agent().Aliases)
	}
	var providers []string
	for _, name := range slices.Sorted(maps.Keys(q.service.Billing)) {
		if slices.Contains(agents, name) || !thorough && !nearest.IsSlip(name, agents) {
			continue
		}
		if providers == nil {
			providers = q.labelsOf(profile.Named("provider"))
		}
		provider := name[strings.Index(name, "/")+1:]
		if len(providers) == 0 || slices.Contains(providers, provider) {
			continue
		}
		hint := nearest.Question(provider, "", slices.Concat(agents, providers))
		q.note("[billing] in the settings has %q, which is no agent, and no provider in the ledger%s", name, strings.TrimSuffix("; "+hint, "; "))
	}
}
