package claude

import (
	"bytes"
	"strings"
	"time"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
)

func hook(env reader.Env) reader.Hook {
	return reader.Hook{
		LogLag:      300 * time.Millisecond,
		AfterHold:   "/clear is free; send it again to go on.",
		IsHeadless:  func(log string) bool { return isHeadless(env, log) },
		IsScheduled: isScheduled,
		Release:     func(log string) string { return jsonl.LastValue(jsonl.End(log), "version") },
		IsReplayed:  isReplayed,
	}
}

func isHeadless(env reader.Env, log string) bool {
	// The variable is about this run, and the log only about the last.
	entrypoint := env.Getenv("CLAUDE_CODE_ENTRYPOINT")
	if entrypoint == "" {
		entrypoint = jsonl.LastValue(jsonl.End(log), "entrypoint")
	}
	return strings.HasPrefix(entrypoint, "sdk") || entrypoint == "mcp" || strings.HasSuffix(entrypoint, "github-action")
}

// isScheduled goes by the log, since 2.1.358 does not tell the hook.
func isScheduled(log string) bool {
	end := jsonl.End(log)
	fired := bytes.LastIndex(end, []byte(`"scheduled_task_fire"`))
	return fired >= 0 && !bytes.Contains(end[fired:], []byte(`"assistant"`))
}

// isReplayed knows a side question, which repeats its parent's turns before its own.
func isReplayed(batch *reader.Batch, turn int) bool {
	return strings.HasPrefix(batch.SessionID, "aside_question") && turn < len(batch.Turns)-1
}
