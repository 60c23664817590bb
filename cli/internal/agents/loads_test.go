package agents_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/reader"
)

// loads describes each thing by its path and size, or else by its kind and name.
func (h home) loads(source, release string) (described []string, skipped []reader.Skip) {
	loads, skipped := h.Disk(source).Loads(h.project, release)
	for _, loaded := range loads {
		path, inHome := h.short(loaded.File.Path)
		switch {
		case !inHome:
		case loaded.Kind == reader.InstructionFile:
			described = append(described, fmt.Sprint(path, " ", loaded.Bytes))
		default:
			described = append(described, strings.Join(strings.Fields(fmt.Sprint(loaded.Kind, " ", loaded.Name, " ", loaded.Entry)), " "))
		}
	}
	slices.Sort(described)
	return described, skipped
}

const described = "---\ndescription: Use it when: you must\n---\nBody."

func TestWhatEachAgentLoads(t *testing.T) {
	tests := []struct {
		source, release string
		files           map[string]string
		want            []string
	}{
		{"claude-code", "2.1.220", map[string]string{
			".claude/CLAUDE.md":                      "@~/style.md",
			"style.md":                               "@.claude/CLAUDE.md",
			"shop/app/CLAUDE.md":                     "@a.md `@b.md` me@b.md @../outside.md\n```\n@b.md\n```\n",
			"shop/app/a.md":                          "a",
			"shop/app/b.md":                          "b",
			"shop/outside.md":                        "Needs approval.",
			"shop/AGENTS.md":                         "Not read.",
			"shop/.claude/rules/deep/all.md":         "all",
			"shop/.claude/rules/scoped.md":           "\uFEFF---\r\npaths:\r\n  - src/**\r\n---\r\nLater.",
			"shop/.claude/skills/ship/SKILL.md":      described,
			"shop/.claude/skills/manual/SKILL.md":    "---\ndescription: x\ndisable-model-invocation: true\n---\n",
			".claude/agents/review.md":               described,
			".claude/settings.json":                  `{"enabledPlugins": {"kit@m": true}}`,
			".claude/plugins/installed_plugins.json": `{"plugins": {"kit@m": [{"installPath": "$HOME/kit"}]}}`,
			"kit/skills/plan/SKILL.md":               described,
			".claude.json":                           `{"mcpServers": {"deferred": {}}}`,
		}, []string{
			".claude/CLAUDE.md 11", "shop/.claude/rules/deep/all.md 3", "shop/app/CLAUDE.md 51", "shop/app/a.md 1",
			"skills kit plan", "skills ship", "style.md 18", "subagents review",
		}},
		{"claude-code", "2.1.1", map[string]string{".claude.json": `{"mcpServers": {"wiki": {}}}`}, []string{"mcp-tools wiki"}},
		{"claude-code", "2.1.358", map[string]string{"shop/AGENTS.md": "read"}, []string{"shop/AGENTS.md 4"}},
		{"codex", "0.120.0", map[string]string{
			".codex/config.toml":      "project_doc_max_bytes = 10\nproject_doc_fallback_filenames = ['TEAM.md']\n[mcp_servers.wiki]\n[mcp_servers.off]\nenabled = false",
			".codex/AGENTS.md":        "not within the limit",
			"shop/AGENTS.md":          "overridden",
			"shop/AGENTS.override.md": "1234",
			"shop/app/TEAM.md":        "1234567890",
		}, []string{".codex/AGENTS.md 20", "mcp-tools wiki", "shop/AGENTS.override.md 4", "shop/app/TEAM.md 6"}},
		{"opencode", "1.19.6", map[string]string{
			".config/opencode/opencode.json": `{"mcp": {"wiki": {"type": "local"}, "off": {"type": "local"}, "hidden": {"type": "local"}}}`,
			"shop/opencode.jsonc":            `{"mcp": {"off": {"enabled": false}}, "tools": {"hidden*": false}, "instructions": ["docs/**/*.md", "https://example.com/a.md"]}`,
			"shop/docs/deep/a.md":            "a",
			".claude/CLAUDE.md":              "mine",
			"shop/CLAUDE.md":                 "@docs/deep/a.md",
			"CLAUDE.md":                      "Above the checkout.",
			".agents/skills/a/b/SKILL.md":    described,
		}, []string{".claude/CLAUDE.md 4", "mcp-tools wiki", "shop/CLAUDE.md 15", "shop/docs/deep/a.md 1", "skills b"}},
		{"opencode", "2.2.5", map[string]string{"AGENTS.md": "home", "shop/CLAUDE.md": "Not read."}, []string{"AGENTS.md 4"}},
		{
			"kilo", "7.7.9",
			map[string]string{"shop/app/.kilo/rules/r.md": "r", "shop/kilo.json": `{"mcp": {"wiki": {"type": "local"}}}`},
			[]string{"mcp-tools wiki", "shop/app/.kilo/rules/r.md 1"},
		},
		{"kilo", "7.7.2", map[string]string{
			".config/kilo/opencode.json": `{"mcp": {"wiki": {"type": "local"}}}`,
			"shop/.kilo/opencode.jsonc":  `{"instructions": ["style.md"]}`,
			"shop/style.md":              "s",
		}, []string{"mcp-tools wiki", "shop/style.md 1"}},
		{"opencode", "1.2.27", map[string]string{".config/opencode/config.json": `{"instructions": ["a.md"]}`, "shop/a.md": "a"}, []string{"shop/a.md 1"}},
		{"opencode", "2.2.5", map[string]string{".config/opencode/config.json": `{"instructions": ["a.md"]}`, "shop/a.md": "Not read."}, nil},
		{"pi", "", map[string]string{"CLAUDE.md": "c", "shop/AGENTS.md": "a", "shop/CLAUDE.md": "Not read."}, []string{"CLAUDE.md 1", "shop/AGENTS.md 1"}},
		{"gemini-cli", "", map[string]string{
			".gemini/settings.json":                        `{"context": {"fileName": "AGENTS.md"}, "mcp": {"excluded": ["off"]}, "mcpServers": {"off": {}}}`,
			".gemini/extensions/db/gemini-extension.json":  `{"name": "db", "mcpServers": {"db": {}}}`,
			".gemini/extensions/db/GEMINI.md":              "db",
			".gemini/extensions/old/gemini-extension.json": `{"name": "old", "mcpServers": {"old": {}}}`,
			".gemini/extensions/extension-enablement.json": `{"old": {"overrides": ["!$HOME/*"]}}`,
			"shop/AGENTS.md":                               "a",
			"shop/GEMINI.md":                               "Not read.",
		}, []string{".gemini/extensions/db/GEMINI.md 2", "mcp-tools db", "shop/AGENTS.md 1"}},
		{
			"qwen-code", "0.24.4",
			map[string]string{"shop/QWEN.md": "q", "shop/AGENTS.md": "a", ".qwen/memories/MEMORY.md": strings.Repeat("m\n", 300)},
			[]string{".qwen/memories/MEMORY.md 400", "shop/AGENTS.md 1", "shop/QWEN.md 1"},
		},
		{"copilot-cli", "1.0.102", map[string]string{
			"shop/.github/instructions/all.instructions.md": "---\napplyTo: '**'\n---\n",
			"shop/.github/instructions/go.instructions.md":  "---\napplyTo: '*.go'\n---\n",
			".copilot/mcp-config.json":                      `{"mcpServers": {"wiki": {}}}`,
		}, []string{"mcp-tools wiki", "shop/.github/instructions/all.instructions.md 22"}},
		{"cline", "3.0.76", map[string]string{
			"shop/app/.clinerules": "one file", ".cline/rules/r.md": "r", "shop/app/.cline/rules/r.md": "Overruled.",
			".cline/data/settings/cline_mcp_settings.json": `{"mcpServers": {"wiki": {}, "off": {"disabled": true}}}`,
		}, []string{".cline/rules/r.md 1", "mcp-tools wiki", "shop/app/.clinerules 8"}},
	}
	for _, test := range tests {
		t.Run(test.source+" "+test.release, func(t *testing.T) {
			h := newHome(t, test.files)
			if got, skipped := h.loads(test.source, test.release); !slices.Equal(got, test.want) || len(skipped) > 0 {
				t.Errorf("got  %q\nwant %q\nskipped %v", got, test.want, skipped)
			}
			if loads, _ := h.Disk(test.source).Loads(h.project+"-elsewhere", test.release); len(loads) > 0 {
				t.Errorf("a folder that is not on this machine loads %v", loads)
			}
		})
	}
}

func TestBuiltInSizes(t *testing.T) {
	tests := []struct {
		source        string
		caller        reader.Caller
		system, tools int64
		hasFiles      bool
	}{
		{"opencode", reader.Caller{Release: "1.19.9", Agent: "build", Model: "claude-sonnet-4-6"}, 9284, 20_801, true},
		{"opencode", reader.Caller{Release: "1.19.6", Agent: "general", Model: "GPT-5.5", Subagent: true}, 10_318, 14_259, true},
		{"opencode", reader.Caller{Release: "1.19.6", Agent: "mine"}, 0, 0, true},
		{"opencode", reader.Caller{Release: "0.9.0", Agent: "build"}, 0, 0, true},
		{"claude-code", reader.Caller{Release: "2.1.220", Model: "claude-opus-4-8"}, 6111, 39_516, true},
		{"claude-code", reader.Caller{Release: "2.1.220", Agent: "Explore", Model: "claude-haiku-4-5", Subagent: true}, 3682, 24_008, false},
		{"claude-code", reader.Caller{Release: "2.1.220", Agent: "mine", Subagent: true}, 0, 0, true},
		{"claude-code", reader.Caller{Release: "2.1.220", Subagent: true}, 0, 0, false},
		{"pi", reader.Caller{}, 2380, 2896, true},
		{"pi", reader.Caller{Release: "oh-my-pi"}, 0, 0, true},
		{"other", reader.Caller{}, 0, 0, true},
	}
	h := newHome(t, nil)
	for _, test := range tests {
		own := h.BuiltIn()(test.source, test.caller)
		if own.System != test.system || own.Tools != test.tools || slices.Contains(own.Lacks, reader.InstructionFile) == test.hasFiles {
			t.Errorf("%s %+v: got %+v", test.source, test.caller, own)
		}
	}
}

func TestSectionsAreTheFirstLevelThatDividesAFile(t *testing.T) {
	h := newHome(t, map[string]string{"a.md": "# Shop\n## Small\n## Large\n```\n## code\n```\n### Part\n"})
	_, got := h.Disk("opencode").Sections(h.dir + "/a.md")
	want := []reader.Section{{Heading: "Large", Bytes: 34}, {Heading: "Small", Bytes: 9}, {Heading: "Shop", Bytes: 7}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASkillIsUnusedOnlyIfEveryUseIsAccountedFor(t *testing.T) {
	h := newHome(t, map[string]string{
		".claude/skills/asked/SKILL.md": described, ".claude/skills/read/SKILL.md": described, ".claude/skills/idle/SKILL.md": described,
	})
	disk := h.Disk("claude-code")
	skills, _ := disk.Loads(h.project, "2.1.220")
	skills = slices.DeleteFunc(skills, func(loaded reader.Loaded) bool { return loaded.Kind != reader.Skills })
	calls := []reader.ToolCall{
		{Kind: reader.Other, Target: "asked"},
		{Kind: reader.Other, Target: "built-in"},
		{Kind: reader.Read, Target: "/home/dev/.claude/skills/read/SKILL.md"},
	}
	if unused := disk.Unused(skills, calls); len(unused) != 1 || unused[0].Entry != "idle" {
		t.Errorf("unused: %v", unused)
	}
	if unused := disk.Unused(skills, append(calls, reader.ToolCall{Kind: reader.Other})); len(unused) > 0 {
		t.Errorf("after a call that may have been for any of them: %v", unused)
	}
}

func TestAFileIsNamedByTheLinksThatLeadToIt(t *testing.T) {
	h := newHome(t, map[string]string{"notes/all.md": "notes", "kit/ship/SKILL.md": described, ".claude/CLAUDE.md": "plain"})
	for link, target := range map[string]string{"shop/CLAUDE.md": "NOTES.md", "shop/NOTES.md": "../notes/all.md", ".claude/skills": "../kit"} {
		if err := os.Symlink(target, filepath.Join(h.dir, link)); err != nil {
			t.Skip(err)
		}
	}
	var got []string
	loads, _ := h.Disk("claude-code").Loads(h.project, "2.1.358")
	for _, loaded := range loads {
		for _, link := range loaded.NamedBy {
			path, _ := h.short(link.Path)
			got = append(got, fmt.Sprint(filepath.Base(loaded.File.Path), " ", path, " ", link.Size, " ", link.Link))
		}
	}
	want := []string{"CLAUDE.md shop/CLAUDE.md 8 true", "CLAUDE.md shop/NOTES.md 15 true", "SKILL.md .claude/skills 6 true"}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOpenCode2ReadsAMovedFolderInPlaceOfTheUsualOne(t *testing.T) {
	h := newHome(t, map[string]string{
		".config/opencode/opencode.json": `{"instructions": ["usual.md"]}`, "shop/usual.md": "u",
		"moved/opencode.json": `{"instructions": ["moved.md"]}`, "shop/moved.md": "m",
	})
	variables := map[string]string{"OPENCODE_CONFIG_DIR": filepath.Join(h.dir, "moved")}
	h.List = agents.All(reader.Env{Home: h.dir, Getenv: func(name string) string { return variables[name] }})
	for release, want := range map[string][]string{"1.19.6": {"shop/moved.md 1", "shop/usual.md 1"}, "2.2.5": {"shop/moved.md 1"}} {
		if got, _ := h.loads("opencode", release); !slices.Equal(got, want) {
			t.Errorf("%s loads %q, want %q", release, got, want)
		}
	}
}
