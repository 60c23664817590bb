package live

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/reader"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWatcher(t testing.TB) *Watcher {
	return &Watcher{
		Folder: Folder(t.TempDir()), Agents: agents.All(reader.Env{Getenv: func(string) string { return "" }}),
		Prices: price.NewBook(), Now: time.Date(2026, 12, 2, 23, 0, 0, 0, time.UTC),
	}
}

func TestFollowingALogLineByLineEqualsReadingItOnce(t *testing.T) {
	fixtures := t.TempDir()
	must(t, os.CopyFS(fixtures, os.DirFS("../../../fixtures")))
	claudeLogs, _ := filepath.Glob(filepath.Join(fixtures, "claude-code/projects/*/*.jsonl"))
	codexLogs, _ := filepath.Glob(filepath.Join(fixtures, "codex/sessions/*/*/*/*.jsonl"))
	turns := 0
	for _, path := range append(claudeLogs, codexLogs...) {
		text, err := os.ReadFile(path)
		must(t, err)
		want := newWatcher(t).Follow(t.Context(), &Input{Log: path})
		turns += want.spend.All.Turns
		follower := newWatcher(t)
		var got *Session
		var written []byte
		for line := range bytes.Lines(text) {
			written = append(written, line...)
			must(t, os.WriteFile(path, written, 0o600))
			got = follower.Follow(t.Context(), &Input{Log: path})
		}
		sameCost := math.Abs(float64(got.spend.All.CostUSD.OrZero()-want.spend.All.CostUSD.OrZero())) < 1e-9
		samePrompt := got.Prompt.At == want.Prompt.At && got.spend.Prompt.Turns == want.spend.Prompt.Turns
		if got.spend.All.Turns != want.spend.All.Turns || !samePrompt || !sameCost || got.Conversation != want.Conversation {
			t.Errorf("%s:\n got %+v %+v\nwant %+v %+v", filepath.Base(path), got.spend.All, got.Conversation, want.spend.All, want.Conversation)
		}
	}
	if turns < 30 {
		t.Errorf("the logs have only %d turns", turns)
	}
}

func FuzzStatusLine(f *testing.F) {
	f.Add(`{"session_id": "s", "cost": {"total_cost_usd": 1}, "rate_limits": {"five_hour": {"used_percentage": 99, "resets_at": 1796260000}}}`, 40)
	f.Add(`{"model": {"id": "claude-opus-4-5"}, "context_window": {"current_usage": {"input_tokens": 9}}, "prompt_cache": {"ttl": "1h", "expires_at": 1796260000}}`, 9)
	w := newWatcher(f)
	f.Fuzz(func(t *testing.T, given string, columns int) {
		object, err := ReadObject(strings.NewReader(given))
		if err != nil {
			return
		}
		line := w.Line(&Session{stated: ParseInput(object)}, columns)
		if strings.ContainsAny(line, "\n\x1b") || strings.Contains(line, "NaN") || columns > 0 && utf8.RuneCountInString(line) > columns {
			t.Errorf("in %d columns: %q", columns, line)
		}
	})
}
