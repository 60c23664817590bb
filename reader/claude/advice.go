package claude

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/release"
)

const (
	windowVariable = "CLAUDE_CODE_AUTO_COMPACT_WINDOW"
	// Claude Code compacts about this many tokens short of its window, and
	// accepts no window outside these bounds.
	compactionHeadroom = 33_000
	leastWindow        = 100_000
	greatestWindow     = 1_000_000
)

var adviceTable = advice.Table{
	Name: "Claude Code", Locate: locate, Reloads: release.From("2.1.358"),
	InstructionFile: "CLAUDE.md", Compact: "/compact", NewSession: "/clear", SwitchModel: "/model", SummariesAreCached: true,
	Tried: release.From("2.1.1"), Tune: tune, CapResults: capResults, Accepted: withHaiku,
	Remedies: []advice.Remedy{
		{Problem: reader.UndoneEdit, Text: planFirst},
		{Problem: reader.UndoneTurns, Text: planFirst},
	},
	Settings: advice.Settings{
		reader.LongCache:     cacheLifetime("1h", "ENABLE_PROMPT_CACHING_1H"),
		reader.ShortCache:    cacheLifetime("5m", "FORCE_PROMPT_CACHING_5M"),
		reader.DropServer:    dropServer,
		reader.SubagentModel: subagentModel,
		reader.IgnorePath:    ignorePath,
	},
}

const planFirst = "Settle the approach in plan mode before any edit is made."

// tune has no summary model to offer.
func tune(want reader.Tuning, on *advice.Agent) reader.Setting {
	window := want.Threshold + compactionHeadroom
	if want.SummaryModel != "" || window < leastWindow || window > greatestWindow {
		return reader.Setting{}
	}
	if want.Window > 0 && window > want.Window {
		return reader.Setting{}
	}
	note := fmt.Sprintf("Claude Code compacts about %d tokens short of this window", compactionHeadroom)
	var setting reader.Setting
	switch {
	case release.Before(on.Release, "2.1.75"):
		// Earlier releases take only a percentage, of a window that the logs do not state.
		return setting
	case release.Before(on.Release, "2.1.290"):
		setting = advice.Edits(note+", for every model.", limit(on, windowVariable, window))
	default:
		setting = advice.Edits(note+".", on.AtMost(window, "modelSettings", want.Model, "autoCompactWindow"))
		setting = advice.Pasted(setting, "Remove "+windowVariable+" if you have set it, since that wins.")
		setting.Rivals = rivals(windowVariable)
		setting.Wider = []string{"autoCompactWindow"}
	}
	setting.Rivals = append(setting.Rivals, rivals("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", "DISABLE_AUTO_COMPACT", "DISABLE_COMPACT")...)
	setting.Rivals = append(setting.Rivals, advice.Set(false, "autoCompactEnabled"))
	return setting
}

func variable(name string, value any) reader.SettingEdit {
	return advice.Set(fmt.Sprint(value), "env", name)
}

// limit is a variable that keeps a lower number of the user's.
func limit(on *advice.Agent, name string, most int64) reader.SettingEdit {
	lowest := on.AtMost(most, "env", name).Value
	if own := on.Value("env", name); reader.Spell(own) == reader.Spell(lowest) { // they wrote it without quotes
		return advice.Set(own, "env", name)
	}
	return variable(name, lowest)
}

// rivals looks for each variable in the shell, and in the settings.
func rivals(variables ...string) (edits []reader.SettingEdit) {
	for _, name := range variables {
		edits = append(edits, advice.Variable(name, nil), advice.Set(nil, "env", name))
	}
	return edits
}

func locate(on *advice.Agent) reader.Files {
	const local = ".claude/settings.local.json"
	found := reader.Files{
		Folders: settingsFolders(on), Names: []string{"settings.json"}, Usual: "settings.json",
		InProject: []string{".claude/settings.json", local}, UsualInProject: local, Strict: true,
	}
	managed := on.System("claude-code", "ClaudeCode", "ProgramFiles", "ClaudeCode")
	found.Over = []string{filepath.Join(managed, "managed-settings.json")}
	more := filepath.Join(managed, "managed-settings.d")
	entries, _ := os.ReadDir(more) // most machines have none
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			found.Over = append(found.Over, filepath.Join(more, entry.Name()))
		}
	}
	return found
}

func settingsFolders(on *advice.Agent) (folders []string) {
	for _, folder := range configDirs(on.Getenv) {
		if folder = on.Full(folder); folder != "" && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	if folders == nil {
		return []string{filepath.Join(on.Home, ".claude")}
	}
	return folders
}
