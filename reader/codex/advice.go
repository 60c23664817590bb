package codex

import (
	"fmt"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/release"
)

var _ reader.Adviser = (*codex)(nil)

// Advise implements reader.Adviser.
func (*codex) Advise(problem reader.Problem, version string) string {
	switch {
	case problem == reader.LateCompaction:
		return "Start each task with /new, so that a session does not fill up just before it ends; `burn tune` says when to compact."
	case problem == reader.NeedlessCompaction:
		return "Use /compact only with many turns still to come; for a new task, /new is free."
	case problem == reader.ModelSwitch:
		return "Each model has its own cache: use /model at the start of a session, or just after /compact."
	case problem == reader.RepeatedFailure:
		return "Say in AGENTS.md never to repeat a failed command until something has changed."
	case problem == reader.RunOfFailures:
		return "Put the project's layout and its working build and test commands in AGENTS.md; /init drafts one."
	case problem == reader.RepeatedRead:
		return "Say in AGENTS.md to read a file again only after it has changed."
	case (problem == reader.LargeRead || problem == reader.LargeOutput) && release.AtLeast(version, 0, 60, 0):
		return "Set tool_output_token_limit to 5000 in config.toml, so that less of each output stays in the context."
	}
	return ""
}

// CachesSummaries implements reader.Adviser.
func (*codex) CachesSummaries() bool { return true }

// Configure implements reader.Adviser. The summary model cannot be chosen.
func (*codex) Configure(want reader.Tuning, _ string) reader.Setting {
	if want.SummaryModel != "" {
		return reader.Setting{}
	}
	return reader.Setting{
		File: "~/.codex/config.toml",
		Text: fmt.Sprintf("model_auto_compact_token_limit = %d", want.Threshold),
		Note: "Put it above the first [table]. It applies to every model.",
	}
}
