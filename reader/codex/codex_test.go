package codex_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/codex"
	"github.com/burn/burn/reader/internal/logtest"
)

const fixture = "../../fixtures/codex"

// The threads of the fixture.
const (
	origin     = "aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa"
	fork       = "bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb"
	scripted   = "cccccccc-cccc-4ccc-8ccc-cccccccccccc"
	subagent   = "dddddddd-dddd-4ddd-8ddd-dddddddddddd"
	legacy     = "eeeeeeee-eeee-4eee-8eee-eeeeeeeeeeee"
	legacyFork = "ffffffff-ffff-4fff-8fff-ffffffffffff"
	older      = "88888888-8888-4888-8888-888888888888"
	olderFork  = "99999999-9999-4999-8999-999999999999"
	modelless  = "00000000-0000-4000-8000-000000000000"
)

var subject = codex.New(logtest.Env(""))

// bill shortens the ids made up for calls that have no record.
func bill(batch reader.Batch) []string {
	text := strings.Join(logtest.Bill(batch), "\n")
	return strings.Split(regexp.MustCompile(`call-[0-9a-f]+`).ReplaceAllString(text, "call"), "\n")
}

func TestBilling(t *testing.T) {
	sessions := logtest.Follow(t, subject, fixture).Sessions()
	for _, test := range []struct{ name, session, want string }{
		{"remote compaction and a revert", origin, `
			resp_read gpt-5.5 {10000 100 200 0 0}
			resp_edit gpt-5.5 {1000 100 0 10000 0}
			resp_test1 gpt-5.5 {1000 100 0 11000 0}
			resp_test2 gpt-5.5 {1000 100 0 12000 0}
			resp_miss gpt-5.5 {1000 100 0 13000 0}
			resp_undo gpt-5.5 {186000 100 0 14000 0}
			resp_summary gpt-5.5 {1000 2000 0 200000 0} summary
			resp_reread gpt-5.5 {6000 100 0 0 0}
			resp_done gpt-5.5 {1000 100 0 6000 0} ends
			resp_slow gpt-5.5 {1000 100 0 7000 0}
			resp_instead gpt-5.5 {500 50 0 7000 0} flex ends
			auto compaction after resp_undo at 14000 by resp_summary`},
		{"fork that compacts before its first call", fork, `
			resp_fork_summary gpt-5.5 {200 500 0 7000 0} summary
			resp_fork gpt-5.5 {3000 200 0 0 0} ends
			manual compaction after resp_done at 6000 by resp_fork_summary 21B`},
		{"compaction forced by a change of model", scripted, `
			resp_cell gpt-6-sol {1000 400 0 0 14000}
			resp_spawn gpt-6-sol {500 100 0 14000 1500}
			resp_documented gpt-6-sol {500 100 0 15500 1000} ends
			resp_switch_summary gpt-6-sol {1000 800 0 16500 0} summary
			resp_switched gpt-5.5 {4000 100 0 0 0} ends
			auto compaction after resp_documented at 15500 by resp_switch_summary`},
		{"subagent that inherits history", subagent, "resp_inspect gpt-6-sol {1000 150 0 0 8000} ends"},
		{"legacy fork", legacyFork, `
			resp_legacy gpt-6-sol {1000 100 0 15000 0} ends copy
			resp_legacy_cell gpt-6-sol {15000 400 0 0 0} copy
			resp_legacy_summary gpt-6-sol {500 600 0 16000 0} summary copy
			resp_legacy_fork gpt-6-sol {3100 70 0 0 0} ends
			manual compaction after resp_legacy at 15000 by resp_legacy_summary 19B copy`},
		{"token counts, then records", older, `
			call gpt-5-codex {5000 40 60 0 0}
			call gpt-5-codex {1000 100 0 5000 0}
			call gpt-5-codex {500 700 0 6000 0} summary
			call gpt-5-codex {2000 100 0 0 0} ends
			resp_resumed gpt-5-codex {2500 40 0 0 0} ends
			auto compaction after call at 5000 by call 17B
			manual compaction after call at 0`},
		{"no model", modelless, "call {1200 20 0 0 0} ends"},
	} {
		t.Run(test.name, func(t *testing.T) { logtest.Lines(t, bill(sessions[test.session]), test.want) })
	}
}

func TestOlderCopiesKeepTheirKeys(t *testing.T) {
	sessions := logtest.Follow(t, subject, fixture).Sessions()
	identities := func(batch reader.Batch) (all []reader.Identity) {
		for _, turn := range batch.Turns {
			all = append(all, turn.Identity)
		}
		for _, event := range batch.Compactions {
			all = append(all, event.Identity)
		}
		for _, prompt := range batch.Prompts {
			all = append(all, prompt.Identity)
		}
		return all
	}
	copies, originals := 0, identities(sessions[older])
	for _, record := range identities(sessions[olderFork]) {
		if record.Origin == reader.Unmarked && slices.ContainsFunc(originals, func(o reader.Identity) bool { return o.Key == record.Key && o.Origin == reader.Own }) {
			copies++
		}
	}
	if total := len(identities(sessions[olderFork])); copies != 4+2+1 || total != copies+2 {
		t.Errorf("%d of %d records are copies, want all but the last call and its prompt", copies, total)
	}
}

func TestSessions(t *testing.T) {
	sessions := logtest.Follow(t, subject, fixture).Sessions()
	var got []string
	for _, id := range []string{origin, fork, subagent, legacy} {
		batch := sessions[id]
		s := batch.Session
		got = append(got, fmt.Sprintf("%.4s %q %s %d %s of %.4q as %q undone %v", id, s.Title, s.Project, s.ContextWindow,
			s.Created.Time().Format("15:04"), s.ParentID, batch.Turns[0].Agent, batch.Undone))
		for _, prompt := range batch.Prompts {
			got = append(got, fmt.Sprint(prompt.ID, " ", prompt.Bytes, prompt.Injected))
		}
	}
	logtest.Lines(t, got, `
		aaaa "Quantity bug" /home/dev/shop 258400 09:00 of "" as "" undone [resp_slow task-slow]
		msg_env 47 true
		task-fix 21 false
		task-slow 17 false
		task-instead 9 false
		bbbb "" /home/dev/shop 258400 10:00 of "" as "" undone []
		task-fork 13 false
		dddd "" /home/dev/shop 258400 11:00 of "cccc" as "explorer" undone []
		amsg_task 12 false
		eeee "" /home/dev/shop 258400 12:00 of "" as "" undone [resp_regret task-regret]
		task-legacy 18 false
		task-regret 19 false`)
}

func TestToolCalls(t *testing.T) {
	const script = `
		exec_command read /home/dev/shop/src/cart.js ok
		exec_command shell sh failed
		apply_patch edit /home/dev/shop/RATE.md ok RATE.md+1-0`
	sessions := logtest.Follow(t, subject, fixture).Sessions()
	for _, test := range []struct{ name, session, want string }{
		{"direct", origin, `
			exec_command read /home/dev/shop/src/cart.js ok
			apply_patch edit /home/dev/shop/src/cart.js ok src/cart.js+1-1
			exec_command shell npm test failed
			exec_command shell npm test failed
			apply_patch edit /home/dev/shop/src/cart.js failed
			apply_patch edit /home/dev/shop/src/cart.js ok src/cart.js+1-1
			exec_command read /home/dev/shop/src/cart.js ok
			exec_command shell sleep interrupted`},
		{"script with events", scripted, script + "\nspawn_agent subagent explorer ok " + subagent},
		{"script without events", legacy, script},
		{"inherited calls are not a subagent's", subagent, ""},
		{"older tools", older, `
			shell read /home/dev/shop/src/tax.js ok
			shell_command shell make check failed
			apply_patch edit /home/dev/shop/old.js ok old.js+0-2`},
	} {
		t.Run(test.name, func(t *testing.T) { logtest.Lines(t, logtest.Tools(sessions[test.session]), test.want) })
	}
	logtest.Waste(t, sessions[origin].ToolCalls, [2]int{0, 6}, [2]int{2, 3}, [2]int{1, 5})
	for _, id := range []string{scripted, legacy} {
		if got, want := sessions[id].ToolCalls[0], sessions[origin].ToolCalls[0]; got.ResultHash != want.ResultHash || got.ArgsHash != want.ArgsHash {
			t.Errorf("a read in a script is %+v, unlike the direct %+v", got, want)
		}
	}
}

func TestCommandThatOutlastsItsOutput(t *testing.T) {
	path, content := logtest.File(t, logtest.Copy(t, fixture), origin+".jsonl")
	logtest.Write(t, path, strings.Replace(content, `\naborted by user`, `\nProcess running with session ID 7\nOutput:\n`, 1))
	calls := logtest.Tools(logtest.Follow(t, subject, path).Sessions()[origin])
	logtest.Lines(t, calls[len(calls)-1:], "exec_command shell sleep failed")
}

func TestACommandSaysWhetherItWritesFiles(t *testing.T) {
	for command, want := range map[string]reader.Effect{
		"sed -i s/a/b/ cart.js": reader.WritesFiles, "git status": reader.LeavesFiles, "./build.sh": reader.UnknownEffect,
	} {
		path, content := logtest.File(t, logtest.Copy(t, fixture), origin+".jsonl")
		logtest.Write(t, path, strings.ReplaceAll(content, "sleep 60", command))
		calls := logtest.Follow(t, subject, path).Sessions()[origin].ToolCalls
		if got := calls[len(calls)-1].Effect; got != want {
			t.Errorf("%s has the effect %q, want %q", command, got, want)
		}
	}
}

func TestTranscript(t *testing.T) {
	logtest.Lines(t, logtest.Conversation(t, subject, fixture, origin), `
		# Quantity bug
		system: <environment_context>bash</environment_context>
		user: Fix the quantity bug.
		assistant: [reasoning Start with the cart.] [exec_command cat src/cart.js => ok export function total(items) {]
		assistant: [apply_patch /home/dev/shop/src/cart.js => ok Done.] [patch src/cart.js]
		assistant: [exec_command npm test -- --token=hunter2 => failed FAIL cart]
		assistant: [exec_command npm test -- --token=hunter2 => failed FAIL cart]
		assistant: [apply_patch /home/dev/shop/src/cart.js => failed apply_patch verification failed: no such line]
		assistant: [apply_patch /home/dev/shop/src/cart.js => ok Done.] [patch src/cart.js]
		compaction:
		assistant: [exec_command cat src/cart.js => ok export function total(items) {]
		assistant: The fix did not hold.
		user: Run the slow job.
		assistant: [exec_command sleep 60 => interrupted Wall time: 1.4 seconds]
		assistant: interrupted
		user: Leave it.
		assistant: Left.`)
	logtest.Lines(t, logtest.Conversation(t, subject, fixture, subagent), "#\nuser: Inspect src.\nassistant: Quantity is ignored.")
	logtest.Lines(t, logtest.Conversation(t, subject, fixture, fork), "#\ncompaction: The fix did not hold.\nuser: Try rounding.\nassistant: Round each line.")
	for _, id := range []string{scripted, legacy, legacyFork, older} {
		logtest.Conversation(t, subject, fixture, id)
	}
	if got := logtest.Transcript(t, subject, fixture, "nobody"); got != nil {
		t.Errorf("an unknown session gave %v", got)
	}
}

func TestGrowth(t *testing.T) {
	logtest.Growth(t, subject, fixture, "hunter2", "item.price", "quantity", "19 percent", "check.sh")
}

func compress(t testing.TB, content string) string {
	encoder, err := zstd.NewWriter(nil)
	logtest.Must(t, err)
	return string(encoder.EncodeAll([]byte(content), nil))
}

func TestArchivedAndCompressed(t *testing.T) {
	dir := logtest.Copy(t, fixture)
	for path, content := range logtest.Files(t, filepath.Join(dir, "sessions")) {
		logtest.Must(t, os.Remove(path))
		logtest.Write(t, filepath.Join(dir, "archived_sessions", filepath.Base(path)+".zst"), compress(t, content))
	}
	plain, _ := logtest.File(t, dir, legacy+".jsonl")
	logtest.Write(t, plain+".zst", "half written, and never read")
	logtest.Same(t, logtest.Follow(t, subject, dir), logtest.Follow(t, subject, fixture))
}

func TestForkWithoutItsOrigin(t *testing.T) {
	path, _ := logtest.File(t, fixture, fork+".jsonl")
	alone := filepath.Join(t.TempDir(), filepath.Base(path))
	logtest.Write(t, alone, logtest.Files(t, fixture)[path])
	logtest.Lines(t, bill(logtest.Follow(t, subject, alone).Sessions()[fork]), `
		resp_fork_summary gpt-5.5 {200 500 0 7000 0} summary
		resp_fork gpt-5.5 {3000 200 0 0 0} ends
		manual compaction by resp_fork_summary 21B`)
}

// Repairing a line must give what an undamaged log would have, with nothing counted twice.
func TestEachLineDamagedThenRepaired(t *testing.T) {
	for _, id := range []string{origin, fork, subagent, legacy, legacyFork} {
		dir := logtest.Copy(t, fixture)
		path, content := logtest.File(t, dir, id+".jsonl")
		want := bill(logtest.Follow(t, subject, path).Sessions()[id])
		lines := strings.SplitAfter(content, "\n")
		for i, line := range lines[:len(lines)-1] {
			logtest.Write(t, path, strings.Join(slices.Concat(lines[:i], []string{line[:40] + "\n"}, lines[i+1:]), ""))
			got := logtest.Follow(t, subject, path)
			if len(got.Skipped) != 1 || !strings.Contains(got.Skipped[0], fmt.Sprintf("line %d: ", i+1)) {
				t.Errorf("%s with line %d damaged: skipped %q", id, i+1, got.Skipped)
			}
			logtest.Write(t, path, content)
			got.Pass(t)
			if sessions := got.Sessions(); len(sessions) != 1 || !slices.Equal(bill(sessions[id]), want) || len(got.Skipped) > 0 {
				t.Errorf("%s with line %d repaired: %d sessions, skipped %q:\n%s", id, i+1, len(sessions), got.Skipped, strings.Join(bill(sessions[id]), "\n"))
			}
		}
	}
}

func TestImpossibleUsage(t *testing.T) {
	for damaged, reason := range map[string]string{`9000000000`: "a token count is over 100 million", `9 000`: "not valid JSON"} {
		path, content := logtest.File(t, logtest.Copy(t, fixture), subagent+".jsonl")
		logtest.Write(t, path, strings.Replace(content, `"usage":{"input_tokens":9000`, `"usage":{"input_tokens":`+damaged, 1)+
			`{"type":"event_msg","payload":{"type":"tomorrow","usage":"any shape"}}`+"\n")
		got := logtest.Follow(t, subject, path)
		if turns := got.Sessions()[subagent].Turns; len(turns) > 0 || len(got.Skipped) != 1 || !strings.HasSuffix(got.Skipped[0], reason) {
			t.Errorf("with %s: turns %v, skipped %q, want only %q", damaged, turns, got.Skipped, reason)
		}
	}
}

func TestFind(t *testing.T) {
	home := t.TempDir()
	dir := filepath.Join(home, ".codex")
	logtest.Must(t, os.CopyFS(dir, os.DirFS(fixture)))
	path, content := logtest.File(t, dir, fork+".jsonl")
	logtest.Write(t, filepath.Join(home, "renamed.jsonl"), content)
	logtest.Write(t, filepath.Join(home, "app/sessions/data.jsonl"), `{"type":"event_msg"}`+"\n")
	for path, want := range map[string]int{
		home: 9, dir: 9, filepath.Join(dir, "sessions"): 8, filepath.Join(dir, "archived_sessions"): 1, filepath.Join(dir, "sessions/2025"): 3,
		path: 1, filepath.Join(home, "renamed.jsonl"): 1,
		filepath.Join(home, "app"): 0, filepath.Join(home, "missing"): 0, "../../fixtures/claude-code": 0,
	} {
		stores, err := subject.Find(path)
		if got := len(logtest.Follow(t, subject, path).Sessions()); err != nil || got != want || len(stores) != min(want, 1) {
			t.Errorf("%s: %d sessions in %d stores (%v), want %d sessions", path, got, len(stores), err, want)
		}
	}
	for variable, want := range map[string]string{"": dir, "CODEX_HOME=/elsewhere": "/elsewhere"} {
		if got := codex.New(logtest.Env(home, variable)).Agent().Homes; !slices.Equal(got, []string{want}) {
			t.Errorf("with %q the homes are %q, want %s", variable, got, want)
		}
	}
}

func FuzzLog(f *testing.F) {
	logtest.Fuzz(f, subject, fixture, "sessions/rollout-2026-12-02T09-00-00-"+origin+".jsonl")
}

func TestDamageToAnyLine(t *testing.T) { logtest.Damage(t, subject, fixture) }

func TestASecondPromptOfOneTaskWasTypedMidTurn(t *testing.T) {
	dir := t.TempDir()
	s := newStory(t, dir, parentID, 0, nil)
	for _, task := range [][]string{{"Go.", "Stop."}, {"Next."}} {
		s.add("event_msg", object{"type": "task_started", "turn_id": task[0]})
		for _, text := range task {
			s.add("event_msg", object{"type": "user_message", "message": text})
		}
	}
	logtest.Lines(t, logtest.Conversation(t, subject, dir, parentID), "#\nuser: Go.\nuser: (mid-turn) Stop.\nuser: Next.")
}
