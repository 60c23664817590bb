package codex

import (
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
)

var hook = reader.Hook{
	CannotStop:  "burn cannot stop Codex: press Esc.",
	AfterHold:   "/new is free; to go on, press ↑ to get your prompt back and send it again.",
	IsHeadless:  func(log string) bool { return triggerOf(log, "source") == "exec" },
	IsScheduled: func(log string) bool { return strings.Contains(triggerOf(log, "thread_source"), "automation") },
	IsReplayed:  isReplayed,
}

// triggerOf is what started the latest task. Releases before 0.177 have only a field for what started the session.
func triggerOf(log, ofSession string) string {
	if trigger := jsonl.LastValue(jsonl.End(log), "turn_trigger"); trigger != "" {
		return trigger
	}
	return jsonl.LastValue(jsonl.FirstRow(log), ofSession)
}

// isReplayed knows that an older Codex starts a subagent with its parent's calls, dated anew.
func isReplayed(batch *reader.Batch, index int) bool {
	turn := &batch.Turns[index]
	isSubagents := batch.Session != nil && batch.Session.ParentID != ""
	return isSubagents && turn.Origin == reader.Unmarked && turn.Time-batch.Session.Created < burstGap
}
