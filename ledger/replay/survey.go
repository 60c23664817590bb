// Package replay runs a session's turns again under a policy, with the same
// later work, and says what that would have saved.
//
// A [Survey] first looks at all the sessions, to learn what a compaction does
// for each model. Each session then becomes a [Workload], which can be run
// under any number of policies.
package replay

import (
	"cmp"
	"slices"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// Survey is what is known of the models in some sessions.
type Survey struct {
	// Models are in the order in which they were met.
	Models []*Model
}

type modelName struct{ source, provider, model string }

// SurveyOf counts only the turns and compactions that pass the session's profile.
// cachesSummaries is whether its agent's unstored summary calls read from the cache.
func SurveyOf(session *profile.Session, cachesSummaries bool) *Survey {
	s := &Survey{}
	t := session.Timeline()
	for i := range t.Steps {
		step := &t.Steps[i]
		model := s.model(modelName{t.Source, step.Provider, step.Model}, cachesSummaries)
		if !session.Passes(step.Turn) {
			continue
		}
		// A session records one window, which is that of its last model.
		var window int64
		if step.Model == t.Steps[len(t.Steps)-1].Model {
			window = t.ContextWindow
		}
		model.addStep(step, window)
	}
	for i := range t.Cuts {
		if cut := &t.Cuts[i]; cut.Anchor.ID != "" && session.PassesCompaction(cut.CompactionEvent) {
			model := s.model(modelName{t.Source, cut.Anchor.Provider, cut.Anchor.Model}, cachesSummaries)
			model.addCut(session, cut)
		}
	}
	return s
}

// Add takes in the survey of other sessions.
func (s *Survey) Add(other *Survey) {
	for _, model := range other.Models {
		s.model(model.name, model.cachesSummaries).add(model)
	}
}

// Fired reports whether a compaction was automatic, and can be replayed.
func Fired(t *timeline.Timeline, cut *timeline.Cut, prices *price.Book) bool {
	return replayable(cut) && automatic(t, cut, prices)
}

// replayable reports whether the steps on both sides of a compaction are known.
func replayable(cut *timeline.Cut) bool {
	return cut.Followed() && cut.Standing && cut.First > 0 && cut.Anchor.ID != ""
}

// automatic takes a compaction of unknown origin to be the agent's if the window was filling up.
func automatic(t *timeline.Timeline, cut *timeline.Cut, prices *price.Book) bool {
	if cut.Trigger != reader.UnknownTrigger {
		return cut.Trigger == reader.Auto
	}
	window := cmp.Or(t.ContextWindow, prices.Window(cut.Anchor.Provider, cut.Anchor.Model))
	return window > 0 && cut.Anchor.Usage.Context() >= window*2/3
}

func (s *Survey) find(name modelName) *Model {
	for _, model := range s.Models {
		if model.name == name {
			return model
		}
	}
	return nil
}

func (s *Survey) model(name modelName, cachesSummaries bool) *Model {
	model := s.find(name)
	if model == nil {
		model = newModel(name, cachesSummaries)
		s.Models = append(s.Models, model)
	}
	return model
}

// Bind readies a workload to be run. The survey must have finished, and is not changed.
func (s *Survey) Bind(w *Workload) {
	for _, name := range w.modelNames {
		model := s.find(name)
		if model == nil {
			model = newModel(name, w.cachesSummaries)
		}
		w.models = append(w.models, model)
	}
}

// Finish settles each model's habits, threshold and window. Call it once, after the last Add.
func (s *Survey) Finish(prices *price.Book) {
	ofAgent := map[string]*measurements{}
	for _, model := range s.Models {
		if ofAgent[model.Source] == nil {
			ofAgent[model.Source] = &measurements{}
		}
		ofAgent[model.Source].merge(&model.measured)
	}
	for _, model := range s.Models {
		// An agent compacts in much the same way whatever the model.
		ofAgent[model.Source].applyTo(&model.Habits)
		if model.Spend.Turns > 0 {
			model.Habits.Prefix = model.prefixTokens / int64(model.Spend.Turns)
		}
		model.measured.applyTo(&model.Habits)
		model.Listed = prices.Window(model.Provider, model.Name)
		model.settleThreshold(prices.InputLimit(model.Provider, model.Name))
	}
}

func median(values []int64) int64 {
	slices.Sort(values)
	return values[len(values)/2]
}
