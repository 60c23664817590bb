package codex

import (
	"path/filepath"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/release"
)

const (
	// Codex records 95% of the model's window, and compacts by 90% of it whatever
	// limit it is given.
	recordedPercent = 95
	latestPercent   = 90
)

var adviceTable = advice.Table{
	Name: "Codex", Locate: locate,
	InstructionFile: "AGENTS.md", Compact: "/compact", NewSession: "/new", SwitchModel: "/model", SummariesAreCached: true,
	Tried: release.From("0.98"), Tune: tune, CapResults: capResults, Accepted: subagentModels,
	// Codex has no setting for the cache's lifetime.
	Settings: advice.Settings{
		reader.DropServer:    dropServer,
		reader.SubagentModel: subagentModel,
	},
}

// tune has no summary model to offer.
func tune(want reader.Tuning, on *advice.Agent) reader.Setting {
	if want.SummaryModel != "" || want.Threshold <= 0 {
		return reader.Setting{}
	}
	if want.Window > 0 && want.Threshold > want.Window*latestPercent/recordedPercent {
		return reader.Setting{}
	}
	return topLevel(on, "model_auto_compact_token_limit", want.Threshold)
}

// topLevel sets a limit that belongs to no table.
func topLevel(on *advice.Agent, key string, most int64) reader.Setting {
	return advice.Pasted(advice.Edits("It applies to every model.", on.AtMost(most, key)), "Put it above the first [table].")
}

func locate(on *advice.Agent) reader.Files {
	return reader.Files{
		Folders: []string{on.Folder("CODEX_HOME", homeFolder)}, Names: []string{"config.toml"}, Usual: "config.toml",
		InProject: []string{".codex/config.toml"}, Over: []string{filepath.Join(on.Root, "/etc/codex/managed_config.toml")},
	}
}
