package advice

import (
	"slices"

	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/reader"
)

// leastTurns is the fewest turns of a model that advice on its compactions can rest on.
const leastTurns = 30

// thresholds lists the round sizes that leave room to work, would change
// something, fit the window in use, and can be set. With no setting at all,
// they are those at which to compact by hand, which can only be earlier.
func (h *history) thresholds(model *replay.Model) (sizes []int64) {
	if model.Spend.Turns < leastTurns {
		return nil
	}
	settable := func(size int64) bool {
		return h.Advisers[model.Source] == nil || h.setting(model, size, "") != nil
	}
	byHand := !slices.ContainsFunc(replay.Sizes[:], settable)
	for _, size := range replay.Sizes {
		earlier := size < model.Peak
		later := false
		if model.Today > 0 {
			earlier = size < model.Today*95/100
			later = size > model.Today*105/100 && size <= replay.Usable(model.Window)
		}
		if !replay.Roomy(size, model.Habits.Refilled()) {
			continue
		}
		if byHand && earlier || (earlier || later) && settable(size) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// setting gives the lines for a threshold or a summary model, or nil if the agent has none.
func (h *history) setting(model *replay.Model, threshold int64, summaryModel string) *reader.Setting {
	adviser := h.Advisers[model.Source]
	if adviser == nil {
		return nil
	}
	want := reader.Tuning{
		Provider: model.Provider, Model: model.Name, Window: model.Window, Today: model.Today,
		Listed: model.Listed, Recorded: model.Recorded, LeastRecorded: model.Recorded,
		Threshold: threshold, SummaryModel: summaryModel,
	}
	for _, other := range h.survey.Models {
		if other.Source == model.Source && other.Recorded > 0 {
			want.LeastRecorded = min(want.LeastRecorded, other.Recorded)
		}
	}
	return orNil(adviser.Configure(want, h.newest[model.Source].Release))
}

// otherSetting gives the lines for another change, or nil if the agent has none.
func (a *agent) otherSetting(want reader.Change) *reader.Setting {
	adviser := a.Advisers[a.source]
	if adviser == nil {
		return nil
	}
	if a.ByProject && want.Kind == reader.DropServer {
		// The other projects may call the server.
		if folders := a.folders(a.source); len(folders) == 1 {
			want.Project = folders[0]
		}
	}
	return orNil(adviser.Setting(want, a.release()))
}

func orNil(setting reader.Setting) *reader.Setting {
	if setting.Text == "" {
		return nil
	}
	return &setting
}
