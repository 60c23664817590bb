package claude

import (
	"fmt"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/release"
)

const (
	// Claude Code compacts about this many tokens short of its window, and
	// accepts no window below the least.
	compactionHeadroom = 33_000
	leastWindow        = 100_000
)

var _ reader.Adviser = (*claude)(nil)

// Advise implements reader.Adviser.
func (*claude) Advise(problem reader.Problem, version string) string {
	switch {
	case problem == reader.LateCompaction:
		return "Use /clear between tasks, so that a session does not fill up just before it ends; `burn tune` says when to compact."
	case problem == reader.NeedlessCompaction:
		return "Use /compact only with many turns still to come; for a new task, /clear is free."
	case problem == reader.IdleCache:
		return "Use /compact before a long break, while the cache is warm, or /clear after it."
	case problem == reader.ModelSwitch:
		return "Each model has its own cache: use /model at the start of a session, or just after /compact."
	case problem == reader.RepeatedFailure:
		return "Say in CLAUDE.md never to repeat a failed call until something has changed."
	case problem == reader.RunOfFailures:
		return "Put the project's layout and its working build and test commands in CLAUDE.md; /init drafts one."
	case problem == reader.RepeatedRead:
		return "Say in CLAUDE.md to read a file again only after it has changed."
	case problem == reader.LargeRead && release.AtLeast(version, 2, 1, 0):
		return "Set CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS to 8000, so that large files are searched or read in parts."
	case problem == reader.LargeOutput:
		return "Give noisy commands their quiet flags; for MCP tools, set MAX_MCP_OUTPUT_TOKENS to 8000."
	case problem == reader.UndoneEdit, problem == reader.UndoneTurns:
		return "Settle the approach in plan mode before any edit is made."
	}
	return ""
}

// CachesSummaries implements reader.Adviser.
func (*claude) CachesSummaries() bool { return true }

// Configure implements reader.Adviser. The summary model cannot be chosen.
func (*claude) Configure(want reader.Tuning, _ string) reader.Setting {
	window := want.Threshold + compactionHeadroom
	if want.SummaryModel != "" || window < leastWindow || want.Window > 0 && window > want.Window {
		return reader.Setting{}
	}
	return reader.Setting{
		File: "~/.claude/settings.json",
		Text: fmt.Sprintf(`"env": { "CLAUDE_CODE_AUTO_COMPACT_WINDOW": "%d" }`, window),
		Note: fmt.Sprintf("Claude Code compacts about %d tokens short of this window, for every model. Early releases ignore it.", compactionHeadroom),
	}
}
