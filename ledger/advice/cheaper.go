package advice

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/reader"
)

// recently is how long before an agent's last use a model must have been used, to be known to be on offer.
const recently = reader.Millis(30 * 24 * time.Hour / time.Millisecond)

// cheaperModel gives the cheapest model of the same provider that the agent is
// known to accept. It must cost at most two thirds as much, and take a context
// of the given size.
func (h *history) cheaperModel(model *replay.Model, context int64) (best replay.Choice, found bool) {
	most := h.inputRate(model.Choice()) * 2 / 3
	for _, name := range h.acceptedModels(model.Source, model.Provider) {
		choice := replay.Choice{Provider: model.Provider, Model: name}
		rate := h.inputRate(choice)
		if rate > 0 && rate <= most && replay.Fits(h.profile.Prices, choice, context) {
			best = choice
			found = true
			most = rate
		}
	}
	return best, found
}

// acceptedModels asks the agent, and otherwise gives those that it used recently.
func (h *history) acceptedModels(source, provider string) []string {
	used := slices.DeleteFunc(slices.Clone(h.models), func(m *replay.Model) bool {
		return m.Source != source || m.Provider != provider || !m.TotalUSD().Known()
	})
	slices.SortStableFunc(used, func(a, b *replay.Model) int { return cmp.Compare(b.Last, a.Last) })
	use := reader.ModelUse{Provider: provider}
	for _, model := range used {
		if model.Last >= used[0].Last-recently {
			use.Models = append(use.Models, model.Name)
		}
	}
	if adviser := h.Advisers[source]; adviser != nil && len(use.Models) > 0 {
		return adviser.Models(use, h.newest[source].Release)
	}
	return use.Models
}

func (h *history) inputRate(model replay.Choice) price.USD {
	turn := reader.Turn{Provider: model.Provider, Model: model.Model}
	turn.Time = reader.Millis(h.Now.UnixMilli())
	return h.profile.Prices.Quote(&turn).Rates.Input
}

// summaryModels gives every model the one asked for, a "provider/model". If that
// is empty, it gives a cheaper one to those whose agent can use it.
func (h *history) summaryModels() map[*replay.Model]replay.Choice {
	writers := map[*replay.Model]replay.Choice{}
	for _, model := range h.models {
		if model.Spend.Turns < leastTurns {
			continue
		}
		if provider, name, found := strings.Cut(h.SummaryModel, "/"); found {
			writers[model] = replay.Choice{Provider: provider, Model: name}
			continue
		}
		if choice, found := h.cheaperModel(model, cmp.Or(model.Today, model.Peak)); found && h.setting(model, 0, choice.String()) != nil {
			writers[model] = choice
		}
	}
	return writers
}
