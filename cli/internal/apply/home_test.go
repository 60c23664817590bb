//go:build linux

package apply_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/apply"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/reader"
)

const (
	claudeFile   = ".claude/settings.json"
	codexFile    = ".codex/config.toml"
	openCodeFile = ".config/opencode/opencode.json"
	model        = "claude-opus-4-8"
)

// home is a scratch one, with a project in shop.
type home struct {
	*testing.T
	folder, record string
	variables      map[string]string
}

func newHome(t *testing.T, files map[string]string) *home {
	h := &home{T: t, folder: t.TempDir(), record: filepath.Join(t.TempDir(), "applied"), variables: map[string]string{}}
	h.must(os.MkdirAll(h.path("shop/.git"), 0o700))
	for name, text := range files {
		h.write(name, text)
	}
	return h
}

func (h *home) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *home) path(name string) string { return filepath.Join(h.folder, name) }

func (h *home) write(name, text string) {
	h.must(errors.Join(os.MkdirAll(filepath.Dir(h.path(name)), 0o700), os.WriteFile(h.path(name), []byte(text), 0o600)))
}

func (h *home) text(name string) string {
	text, _ := os.ReadFile(h.path(name))
	return string(text)
}

func (h *home) replace(name, old, text string) {
	h.Helper()
	if !strings.Contains(h.text(name), old) {
		h.Fatalf("no %s in %s", old, h.text(name))
	}
	h.write(name, strings.Replace(h.text(name), old, text, 1))
}

// everything gives each file's text, and "" for a folder.
func (h *home) everything() map[string]string {
	all := map[string]string{}
	h.must(fs.WalkDir(os.DirFS(h.folder), ".", func(name string, _ fs.DirEntry, err error) error {
		all[name] = h.text(name)
		return err
	}))
	return all
}

func (h *home) settings() *apply.Settings {
	return &apply.Settings{Env: reader.Env{Home: h.folder, Getenv: func(name string) string { return h.variables[name] }}, Root: h.folder}
}

// kinds are the changes that advised knows.
var kinds = strings.Fields("threshold summaries cap cache server server-here subagents folder lock-file")

// advised gives nil where the agent has no such setting. Its name may be followed by a release.
func (h *home) advised(agent, kind string) *advice.Change {
	source, release, _ := strings.Cut(agent, " ")
	adviser := h.settings().Advisers(agents.All(h.settings().Env).Advisers())[source]
	tuning := reader.Tuning{Provider: "anthropic", Model: model, Recorded: 400_000, LeastRecorded: 400_000, Threshold: 100_000}
	want := reader.Change{Provider: "anthropic", Model: "gpt-6-luna", Server: "my_wiki", Subagents: []string{"explore"}, Path: "dist/"}
	var setting reader.Setting
	switch kind {
	case "summaries":
		tuning.Threshold, tuning.SummaryModel = 0, "anthropic/small"
	case "earlier-still":
		tuning.Threshold = 80_000
	case "later":
		tuning.Today = 70_000
	case "other-model":
		tuning.Provider, tuning.Model = "gateway", "small"
	case "cap":
		setting = adviser.Cap(5000, release).Setting
	case "cache":
		want.Kind = reader.LongCache
	case "server":
		want.Kind = reader.DropServer
	case "server-here":
		want.Kind, want.Project = reader.DropServer, h.path("shop")
	case "subagents":
		want.Kind = reader.SubagentModel
	case "folder":
		want.Kind, want.Project = reader.IgnorePath, h.path("shop")
	case "lock-file":
		want.Kind, want.Project, want.Path = reader.IgnorePath, h.path("shop"), "web/pnpm-lock.yaml"
	}
	if want.Kind != "" {
		setting = adviser.Setting(want, release)
	} else if kind != "cap" {
		setting = adviser.Configure(tuning, release)
	}
	if setting.Text == "" {
		return nil
	}
	return &advice.Change{Kind: kind, Source: source, Setting: &setting, About: advice.About{Folders: []string{h.path("shop")}}}
}

func (h *home) plan() *apply.Plan {
	h.Helper()
	plan, err := apply.NewPlan(h.record)
	h.must(err)
	return plan
}

func (h *home) apply(agent string, kinds ...string) {
	h.Helper()
	plan := h.plan()
	for _, kind := range kinds {
		h.must(plan.Make(h.advised(agent, kind), time.Unix(1000, 0)))
	}
	h.must(plan.Write())
}

// undo takes back all, if no kind is named. It gives the keys that it leaves.
func (h *home) undo(kinds ...string) (keys []string) {
	h.Helper()
	plan := h.plan()
	chosen, _ := apply.ChooseMade(plan.Made(), nil, kinds, kinds == nil)
	for _, made := range chosen {
		left, err := plan.Undo(&made)
		h.must(err)
		for _, value := range left {
			keys = append(keys, value.Key)
		}
	}
	h.must(plan.Write())
	return keys
}

func (h *home) recorded() []advice.Applied {
	h.Helper()
	applied, err := h.settings().Recorded(h.record)
	h.must(err)
	return applied
}
