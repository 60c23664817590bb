package live

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/burn/burn/reader"
)

// claudeRows turns "p-9 t-8" into a prompt and a turn, so many minutes from now.
func claudeRows(w *Watcher, script string) (rows []string) {
	const row = `{"type":%q,"uuid":%q,"sessionId":"s","timestamp":%q,"message":%s}` + "\n"
	const turn = `{"id":%q,"model":"claude-opus-4-5","stop_reason":"tool_use","content":[{"type":"text","text":"So."}],"usage":{"input_tokens":200000,"output_tokens":0}}`
	for word := range strings.FieldsSeq(script) {
		minutes, _ := strconv.Atoi(word[1:])
		at := w.Now.Add(time.Duration(minutes) * time.Minute).Format(time.RFC3339)
		if word[0] == 'p' {
			rows = append(rows, fmt.Sprintf(row, "user", word, at, `{"content":"Go."}`))
		} else {
			rows = append(rows, fmt.Sprintf(row, "assistant", word, at, fmt.Sprintf(turn, word)))
		}
	}
	return rows
}

func TestTheRunningPromptIsTheLastInTheLogWhateverItsDate(t *testing.T) {
	for script, want := range map[string]int{
		"p120 t121 t122 p-9 t-8 t-7 t-6": 3,
		"p120 t121 t122 p-9":             0,
		"p-30 t-29 t120 p-9 t-8":         1,
		"p-30 t-29 p120 t121 t-8 t-7":    3,
		"p-30 t-29 p5 t6 t-1 t0":         3,
		"p-30 t-29 p120 t-8 t-7":         2,
		"p120 t121 p130 t131 t132":       2,
		"p-5 t-4 t-3 p-9 t-8":            1,
		"p-30 t-29 p-9 t-8 p-30 t-7":     2,
	} {
		for _, isFollowed := range []bool{false, true} {
			w := newWatcher(t)
			in := &Input{SessionID: "s", Log: filepath.Join(t.TempDir(), "s.jsonl")}
			text := ""
			for _, row := range claudeRows(w, script) {
				text += row
				must(t, os.WriteFile(in.Log, []byte(text), 0o600))
				if isFollowed {
					w.Follow(t.Context(), in)
				}
			}
			if got := w.Follow(t.Context(), in).spend.Prompt.Turns; got != want {
				t.Errorf("%s, followed %v: %d turns, want %d", script, isFollowed, got, want)
			}
		}
	}
}

func TestGoingOnAfterAStopDoesNotOutlastTheClocksCorrection(t *testing.T) {
	w := newWatcher(t)
	w.Brake.PromptUSD = 2
	path := filepath.Join(t.TempDir(), "s.jsonl")
	answer := func(script, event string) Reply {
		must(t, os.WriteFile(path, []byte(strings.Join(claudeRows(w, script), "")), 0o600))
		return w.Answer(t.Context(), &Input{SessionID: "s", Log: path, Event: event, Sender: "user"})
	}
	w.Feed = func(*Input) {}
	answer("p120 t121 t122", PromptSent)
	if got := answer("p120 t121 t122 p-9 t-8 t-7 t-6", ToolsRan); !strings.Contains(got.StopReason, "$3.00 in 3 turns") {
		t.Errorf("got %+v", got)
	}
}

func TestAStoresPromptInTheFutureDoesNotHideTheRunningOne(t *testing.T) {
	const now = 1000
	batch := &reader.Batch{Prompts: []reader.Prompt{{Identity: reader.Identity{Time: 900}}, {Identity: reader.Identity{Time: 5000}}}}
	prompt := latestRequest(batch, now)
	if prompt.holds(800, now) || !prompt.holds(950, now) || prompt.holds(5001, now) {
		t.Errorf("got %+v", prompt)
	}
	batch.Prompts = batch.Prompts[1:]
	if prompt = latestRequest(batch, now); !prompt.holds(950, now) || !prompt.holds(5001, now) {
		t.Errorf("alone: got %+v", prompt)
	}
}

// rollout is a Codex log, whose calls cost a dollar each.
type rollout struct {
	t        *testing.T
	id, path string
	clock    *time.Time
}

func newRollout(t *testing.T, sessions string, clock *time.Time, number int, parent string) *rollout {
	id := fmt.Sprintf("%08d-1111-4111-8111-111111111111", number)
	path := filepath.Join(sessions, clock.Format("2006/01/02/rollout-2006-01-02T15-04-05-")+id+".jsonl")
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	r := &rollout{t, id, path, clock}
	r.add("session_meta", fmt.Sprintf(`"id":%q,"cli_version":"0.145.0","model_provider":"openai","parent_thread_id":%q`, id, parent))
	r.add("turn_context", `"model":"gpt-5.5"`)
	return r
}

func (r *rollout) add(kind, fields string) {
	text, _ := os.ReadFile(r.path) // at first there is none
	text = fmt.Appendf(text, `{"timestamp":%q,"type":%q,"payload":{%s}}`+"\n", r.clock.Format(time.RFC3339), kind, fields)
	must(r.t, os.WriteFile(r.path, text, 0o600))
	must(r.t, os.Chtimes(r.path, *r.clock, *r.clock))
}

func (r *rollout) prompt() {
	*r.clock = r.clock.Add(5 * time.Second)
	r.add("event_msg", `"type":"user_message","message":"Go."`)
}

func (r *rollout) call(times int) {
	for range times {
		*r.clock = r.clock.Add(5 * time.Second)
		r.add("token_usage_record", fmt.Sprintf(`"thread_id":%q,"response_id":"r%d","usage":{"input_tokens":200000,"output_tokens":0}`, r.id, r.clock.Unix()))
	}
}

func TestCodexsNoticeCountsSubagents(t *testing.T) {
	w := newWatcher(t)
	w.Brake.NoticeUSD = 5
	sessions := filepath.Join(t.TempDir(), "sessions")
	start := func(number int, parent string) *rollout { return newRollout(t, sessions, &w.Now, number, parent) }
	root := start(1, "")
	expect := func(from *rollout, want string) {
		t.Helper()
		in := &Input{SessionID: root.id, Log: from.path, Event: ToolRan}
		if from != root {
			in.AgentID = from.id
		}
		got := w.Answer(t.Context(), in).Message
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	root.prompt()
	root.call(1)
	stranger := start(2, "")
	stranger.call(9)
	start(3, stranger.id).call(9)
	expect(root, "")

	w.Now = w.Now.Add(2 * time.Hour) // into the next day's folder
	child := start(4, root.id)
	child.add("event_msg", `"type":"token_count","info":{"total_token_usage":{"input_tokens":200000,"output_tokens":0}}`) // a copy of its parent's
	child.call(6)
	start(5, child.id).call(3)
	expect(child, "") // Codex would not show it
	expect(root, "$10.00 in 10 turns, 90% of it for subagents")

	w.Now = w.Now.AddDate(0, 0, 5)
	root.prompt()
	root.call(1)
	expect(root, "")
	child.call(4)
	expect(root, "$5.00 in 5 turns")
}
