package copilot

import (
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/release"
)

// There is no cap to offer: by default, a result of over 20 kB already goes to a file.
var adviceTable = advice.Table{
	Name: "Copilot CLI", Locate: locate,
	InstructionFile: "AGENTS.md", Compact: "/compact", NewSession: "/clear", SwitchModel: "/model", SummariesAreCached: true,
	Tried: release.From("1.0.65"), Tune: tune,
	Settings: advice.Settings{
		reader.DropServer: func(want reader.Change, _ *advice.Agent) reader.Setting {
			return advice.Edits("", advice.Add(want.Server, "disabledMcpServers"))
		},
	},
}

// tune has no summary model to offer.
func tune(want reader.Tuning, _ *advice.Agent) reader.Setting {
	share, note, possible := advice.ShareOfRecorded(want)
	if !possible || want.SummaryModel != "" {
		return reader.Setting{}
	}
	return advice.Edits(note, advice.Variable("COPILOT_BACKGROUND_COMPACTION_THRESHOLD", share))
}

func locate(on *advice.Agent) reader.Files {
	return advice.OneFile(on.Folder("COPILOT_HOME", ".copilot"), "settings.json")
}
