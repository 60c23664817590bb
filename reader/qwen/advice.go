package qwen

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/release"
)

const (
	// Qwen Code compacts this many tokens short of its window at the latest.
	compactionHeadroom = 33_000
	// defaultResultBytes is where it cuts a result unless it is told otherwise.
	defaultResultBytes = 25_000
	// A shell or MCP result over the limit goes to a file, and leaves up to so much.
	shellPreviewBytes = 4500
	mcpPreviewBytes   = 2400
)

var adviceTable = advice.Table{
	Name: "Qwen Code", Locate: locate,
	InstructionFile: "QWEN.md", Compact: "/compress", NewSession: "/clear", SwitchModel: "/model", SummariesAreCached: true,
	Tried: release.From("0.20.1"), Tune: tune, CapResults: capResults,
	Settings: advice.Settings{
		reader.DropServer: func(want reader.Change, _ *advice.Agent) reader.Setting {
			return advice.Edits("", advice.Add(want.Server, "mcp", "excluded"))
		},
		reader.SubagentModel: subagentModel,
		reader.IgnorePath:    ignorePath,
	},
}

func tune(want reader.Tuning, on *advice.Agent) reader.Setting {
	var edits []reader.SettingEdit
	var note string
	if want.Threshold > 0 {
		share, basis, possible := advice.ShareOfRecorded(want)
		if !possible || want.Threshold > want.Recorded-compactionHeadroom {
			return reader.Setting{}
		}
		edits = append(edits, on.ShareAtMost(share, "context", "autoCompactThreshold"))
		note = basis
	}
	if want.SummaryModel != "" {
		provider, model, _ := strings.Cut(want.SummaryModel, "/")
		// 0.20.1 ignores it, and it cannot name another provider.
		if release.Before(on.Release, "0.24.4") || provider != want.Provider {
			return reader.Setting{}
		}
		edits = append(edits, advice.Set(model, "compactionModel"))
	}
	return advice.Edits(note, edits...)
}

func capResults(tokens int64, on *advice.Agent) reader.Cap {
	left := func(result reader.ToolResult, limit int64) int64 {
		switch {
		case result.Tool == "read_file", result.Tool == "grep_search":
			return limit
		case result.Kind == reader.Shell:
			return shellPreviewBytes
		case reader.MCPServer(result.Tool) != "":
			return mcpPreviewBytes
		}
		return 0
	}
	const note = "It covers file reads, grep, shell output and MCP results."
	return on.CapBytes(tokens, defaultResultBytes, left, note, "tools", "truncateToolOutputThreshold")
}

// subagentModel can move only Explore: the others have their model in their own files.
func subagentModel(want reader.Change, _ *advice.Agent) reader.Setting {
	isOther := func(name string) bool { return !strings.EqualFold(name, "explore") }
	if len(want.Subagents) == 0 || slices.ContainsFunc(want.Subagents, isOther) {
		return reader.Setting{}
	}
	return advice.Edits("", advice.Set(want.Model, "agents", "builtin", "exploreModel"))
}

func ignorePath(want reader.Change, _ *advice.Agent) reader.Setting {
	if !advice.Closes(want, "read", "search") {
		return reader.Setting{}
	}
	note := "Qwen Code can then not read or search " + want.Path + ", even when you ask. Shell commands can."
	return advice.Edits(note, advice.Ignored(".qwenignore", want))
}

func locate(on *advice.Agent) reader.Files {
	found := advice.OneFile(on.Folder("QWEN_HOME", ".qwen"), "settings.json")
	found.InProject = []string{".qwen/settings.json"}
	found.NoTrailingCommas = true
	system := filepath.Join(on.System("qwen-code", "QwenCode", "ProgramData", "qwen-code"), "settings.json")
	found.Over = []string{cmp.Or(on.Getenv("QWEN_CODE_SYSTEM_SETTINGS_PATH"), system)}
	return found
}
