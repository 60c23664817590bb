package kilo

import (
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/occonfig"
	"github.com/burn/burn/reader/internal/release"
)

const oldestTried = "7.7.2"

var adviceTable = advice.Table{
	Name: "Kilo", Locate: locate,
	InstructionFile: "AGENTS.md", Compact: "/compact", NewSession: "/new",
	Tried: release.From(oldestTried), Tune: tune, CapResults: occonfig.Cap,
	Remedies: []advice.Remedy{
		{Problem: reader.Pruning, From: oldestTried, Text: "Set compaction.prune to false in kilo.json: clearing old results voids the cache from that point on."},
	},
	Settings: advice.Settings{
		reader.DropServer: occonfig.DropServer,
		reader.IgnorePath: occonfig.IgnorePath,
		reader.SubagentModel: func(want reader.Change, _ *advice.Agent) reader.Setting {
			return occonfig.SubagentModel(want, func(string) string { return "agent" })
		},
	},
	Accepted: func(use reader.ModelUse, _ string) []string { return advice.With(use, "anthropic", "claude-haiku-4-5") },
}

// tune sets the model's input limit. compaction.threshold_percent will not do:
// Kilo looks at it only when a prompt is typed, never between tool calls.
func tune(want reader.Tuning, on *advice.Agent) reader.Setting {
	if want.Threshold > 0 && want.Listed > 0 && want.Threshold+occonfig.OutputCap > want.Listed {
		return reader.Setting{}
	}
	return occonfig.Tune(want, on, occonfig.Limit{Product: "kilo", Context: roomyContext(want)})
}

func locate(on *advice.Agent) reader.Files {
	found := occonfig.Locate(on, "kilo")
	found.Names = append([]string{"config.json"}, settingsNames...)
	found.InProject = slices.Concat(settingsNames, []string{".kilo/kilo.json", ".kilo/kilo.jsonc"})
	return found
}

// roomyContext leaves room for a whole reply at the threshold. Kilo shortens
// replies to fit the context limit, and overestimates the prompt by a third.
func roomyContext(want reader.Tuning) int64 {
	context := want.Threshold*3/2 + occonfig.OutputCap
	if want.Listed > 0 {
		return min(context, want.Listed)
	}
	return context
}
