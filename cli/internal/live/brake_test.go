package live

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// writeLog writes a prompt and then turns of five cents, with a second prompt after so many of them.
func writeLog(t *testing.T, w *Watcher, turns, promptAfter int) *Input {
	const row = `{"type":%q,"uuid":"%d","sessionId":"s","timestamp":%q,"message":%s}` + "\n"
	const turn = `{"id":"m%d","model":"claude-opus-4-5","stop_reason":"tool_use","content":[{"type":"text","text":"So."}],` +
		`"usage":{"input_tokens":0,"cache_creation_input_tokens":0,"output_tokens":400,"cache_read_input_tokens":80000}}`
	var text strings.Builder
	rows := 0
	add := func(kind, message string) {
		rows++
		fmt.Fprintf(&text, row, kind, rows, w.Now.Add(time.Duration(rows-1000)*time.Second).Format(time.RFC3339), message)
	}
	add("user", `{"content":"Begin."}`)
	for n := 1; n <= turns; n++ {
		add("assistant", fmt.Sprintf(turn, n))
		if n == promptAfter {
			add("user", `{"content":"Go on."}`)
		}
	}
	path := filepath.Join(string(w.Folder), "s.jsonl")
	must(t, os.WriteFile(path, []byte(text.String()), 0o600))
	return &Input{SessionID: "s", Log: path, Event: ToolsRan}
}

func TestAPromptsCostStartsAgainWithTheNextPrompt(t *testing.T) {
	w := newWatcher(t)
	w.Follow(t.Context(), writeLog(t, w, 50, 60))
	got := w.Follow(t.Context(), writeLog(t, w, 90, 60)).describePrompt()
	const want = "This prompt has cost $1.50 in 30 turns, 80% of it for re-reading the context, now 80.0k tokens."
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestHooksThatRunAtOnceGiveOneNotice(t *testing.T) {
	w := newWatcher(t)
	w.Brake.NoticeUSD = 1
	in := writeLog(t, w, 30, 60)
	var notices atomic.Int32
	var hooks sync.WaitGroup
	for range 16 {
		own := *w
		own.Prices = w.Prices.Copy()
		hooks.Go(func() {
			if own.Answer(t.Context(), in).Message != "" {
				notices.Add(1)
			}
		})
	}
	hooks.Wait()
	if notices.Load() != 1 {
		t.Errorf("got %d notices", notices.Load())
	}
}

func TestAPromptThatTheAgentSendsItselfHasNoAllowance(t *testing.T) {
	for _, tag := range []string{"task-notification", "teammate-message", "cross-session-message", "channel"} {
		w := newWatcher(t)
		in := writeLog(t, w, 30, 20)
		log, err := os.ReadFile(in.Log)
		must(t, err)
		must(t, os.WriteFile(in.Log, []byte(strings.Replace(string(log), "Go on.", "<"+tag+">Go on.", 1)), 0o600))
		if got := w.Follow(t.Context(), in).spend.Prompt.Turns; got != 30 {
			t.Errorf("after a %s, the prompt has %d turns", tag, got)
		}
	}
}
