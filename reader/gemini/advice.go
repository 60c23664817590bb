package gemini

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
)

const (
	// window is what Gemini CLI takes for every model but Gemma, whatever is listed.
	window = 1 << 20
	// defaultResultBytes is where it cuts a result unless it is told otherwise.
	defaultResultBytes = 40_000
	// needs is said in each note, since the logs name no release.
	needs = "It may need Gemini CLI 0.38."
)

var adviceTable = advice.Table{
	Name: "Gemini CLI", Locate: locate,
	InstructionFile: "GEMINI.md", Compact: "/compress", NewSession: "/clear", SwitchModel: "/model", Tune: tune, CapResults: capResults,
	Settings: advice.Settings{
		reader.DropServer: func(want reader.Change, _ *advice.Agent) reader.Setting {
			return advice.Edits(needs, advice.Add(want.Server, "mcp", "excluded"))
		},
		reader.SubagentModel: subagentModel,
	},
}

// tune has no summary model to offer.
func tune(want reader.Tuning, on *advice.Agent) reader.Setting {
	share, possible := advice.Share(want.Threshold, window)
	if !possible || want.SummaryModel != "" || strings.HasPrefix(want.Model, "gemma") {
		return reader.Setting{}
	}
	note := fmt.Sprintf("It is a share of %d tokens, for every model. Only the work of earlier prompts is summarised. %s", window, needs)
	return advice.Edits(note, on.ShareAtMost(share, "model", "compressionThreshold"))
}

func capResults(tokens int64, on *advice.Agent) reader.Cap {
	left := func(result reader.ToolResult, limit int64) int64 {
		if result.Kind == reader.Shell || reader.MCPServer(result.Tool) != "" {
			return limit
		}
		return 0
	}
	const note = "It covers shell output and MCP results, but not file reads or searches. " + needs
	return on.CapBytes(tokens, defaultResultBytes, left, note, "tools", "truncateToolOutputThreshold")
}

func subagentModel(want reader.Change, _ *advice.Agent) reader.Setting {
	if !advice.AllNamed(want.Subagents) {
		return reader.Setting{}
	}
	var edits []reader.SettingEdit
	for _, name := range want.Subagents {
		edits = append(edits, advice.Set(want.Model, "agents", "overrides", name, "modelConfig", "model"))
	}
	return advice.Edits(needs, edits...)
}

func locate(on *advice.Agent) reader.Files {
	found := advice.OneFile(filepath.Join(on.Folder("GEMINI_CLI_HOME", ""), ".gemini"), "settings.json")
	found.InProject = []string{".gemini/settings.json"}
	found.NoTrailingCommas = true
	system := filepath.Join(on.System("gemini-cli", "GeminiCli", "ProgramData", "gemini-cli"), "settings.json")
	found.Over = []string{cmp.Or(on.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), system)}
	return found
}
