package agents_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/reader"
)

func settingsOf(source string) reader.Adviser {
	return everyReader.Advisers()[source]
}

// everySetting asks a release for each kind of change, with a name in every place that takes one.
func everySetting(source, release, name string) (settings []reader.Setting) {
	adviser := everyReader.Advisers()[source]
	want := reader.Tuning{Provider: "anthropic", Model: name, Recorded: 400_000, LeastRecorded: 400_000, Threshold: 100_000}
	settings = append(settings, adviser.Configure(want, release))
	want.SummaryModel = "anthropic/" + name
	settings = append(settings, adviser.Configure(want, release), settingsOf(source).Cap(5000, release).Setting)
	for _, kind := range []reader.ChangeKind{reader.LongCache, reader.ShortCache, reader.DropServer, reader.SubagentModel} {
		change := reader.Change{Kind: kind, Server: name, Subagents: []string{name}, Provider: "anthropic", Model: name}
		settings = append(settings, settingsOf(source).Setting(change, release))
	}
	return slices.DeleteFunc(settings, func(setting reader.Setting) bool { return setting.Text == "" })
}

func TestSettingsForJSONFilesAreJSON(t *testing.T) {
	checked := 0
	for _, source := range agents.Names() {
		for _, setting := range slices.Concat(everySetting(source, "", "explore"), everySetting(source, "", "a\"}\\\x01")) {
			if strings.HasSuffix(setting.File, ".json") {
				checked++
				if !json.Valid([]byte("{" + setting.Text + "}")) {
					t.Errorf("%s: %s", source, setting.Text)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no agent has such a setting")
	}
}

func TestTheEditorsExtensionsGetNoSetting(t *testing.T) {
	for _, source := range []string{"cline-vscode", "roo-code", "kilo-vscode"} {
		if settings := everySetting(source, "7.7.9", "explore"); len(settings) > 0 {
			t.Errorf("%s is given %+v", source, settings)
		}
	}
}

func TestAReleaseOlderThanAnyTriedGetsNoSetting(t *testing.T) {
	cases := []struct{ source, older, tried string }{
		{"claude-code", "2.0.76", "2.1.1"},
		{"codex", "0.97.0", "0.98.0"},
		{"opencode", "1.1.58", "1.1.65"},
		{"opencode", "2.0.9", "2.1.2"},
		{"kilo", "7.0.33", "7.7.2"},
		{"qwen-code", "0.15.10", "0.20.1"},
		{"copilot-cli", "1.0.60", "1.0.65"},
	}
	for _, c := range cases {
		if settings := everySetting(c.source, c.older, "wiki"); len(settings) > 0 {
			t.Errorf("%s %s: %+v", c.source, c.older, settings)
		}
		if len(everySetting(c.source, c.tried, "wiki")) == 0 {
			t.Errorf("%s %s has no setting", c.source, c.tried)
		}
	}
}

func TestAThresholdIsPutInEachAgentsTerms(t *testing.T) {
	cases := []struct {
		source                  string
		listed, recorded, least int64
		want                    string
	}{
		{"pi", 1_050_000, 0, 0, `"m": { "contextWindow": 116384 }`},
		{"gemini-cli", 200_000, 0, 0, `"compressionThreshold": 0.095`},
		{"kilo", 1_000_000, 0, 0, `"context": 182000, "output": 32000, "input": 120000`},
		{"kilo", 160_000, 0, 0, `"context": 160000, "output": 32000, "input": 120000`},
		{"kilo", 128_000, 0, 0, ""},
		{"copilot-cli", 1_000_000, 272_000, 168_000, "THRESHOLD=0.368"},
		{"copilot-cli", 1_000_000, 0, 0, ""},
		{"qwen-code", 400_000, 1_000_000, 1_000_000, `"autoCompactThreshold": 0.1 `},
		{"qwen-code", 400_000, 1_000_000, 128_000, ""},
		{"qwen-code", 400_000, 128_000, 128_000, ""},
		{"qwen-code", 400_000, 0, 0, ""},
		{"cline", 400_000, 400_000, 400_000, ""},
	}
	for _, c := range cases {
		// No setting may depend on the guess at the window.
		for _, guess := range []int64{0, 200_000, 922_000} {
			want := reader.Tuning{Provider: "p", Model: "m", Threshold: 100_000, Window: guess, Listed: c.listed, Recorded: c.recorded, LeastRecorded: c.least}
			got := everyReader.Advisers()[c.source].Configure(want, "").Text
			if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
				t.Errorf("%s, %+v: got %q, want %q", c.source, want, got, c.want)
			}
		}
	}
}

// The sizes are those that the real agents sent, rounded.
func TestACapCutsWhatTheAgentCuts(t *testing.T) {
	const whole = 28_000
	cases := []struct {
		source, release string
		// tools are the agent's read, shell, search and MCP tools, and left the bytes that it sends of each.
		tools [4]string
		left  [4]int64
	}{
		{"claude-code", "2.1.358", [4]string{"Read", "Bash", "Grep", "mcp__a__b"}, [4]int64{20_000, 2200, whole, 1300}},
		{"claude-code", "2.1.1", [4]string{"Read", "Bash", "Grep", "mcp__a__b"}, [4]int64{20_000, 20_000, whole, 1300}},
		{"codex", "0.177.3", [4]string{"exec_command", "exec_command", "exec_command", "mcp__a__b"}, [4]int64{24_000, 24_000, 24_000, 24_000}},
		{"opencode", "1.15.0", [4]string{"read", "bash", "grep", "a_b"}, [4]int64{whole, 20_000, whole, 20_000}},
		{"kilo", "7.7.9", [4]string{"read", "bash", "grep", "a_b"}, [4]int64{whole, 20_000, whole, 20_000}},
		{"gemini-cli", "", [4]string{"read_file", "run_shell_command", "grep_search", "mcp__a__b"}, [4]int64{whole, 20_000, whole, 20_000}},
		{"qwen-code", "0.24.4", [4]string{"read_file", "run_shell_command", "grep_search", "mcp__a__b"}, [4]int64{20_000, 4500, 20_000, 2400}},
	}
	for _, c := range cases {
		limit := settingsOf(c.source).Cap(5000, c.release)
		for i, kind := range []reader.ToolKind{reader.Read, reader.Shell, reader.Search, reader.Other} {
			large := reader.ToolResult{Tool: c.tools[i], Kind: kind, Bytes: whole, Tokens: whole / 4}
			if left := whole - 4*limit.Cut(large); left != c.left[i] {
				t.Errorf("%s %s leaves %d of %+v, want %d", c.source, c.release, left, large, c.left[i])
			}
			small := reader.ToolResult{Tool: c.tools[i], Kind: kind, Bytes: 18_000, Tokens: 4500}
			if limit.Cut(small) != 0 {
				t.Errorf("%s %s cuts %+v", c.source, c.release, small)
			}
		}
	}
}

func TestACapIsOfferedOnlyWhereItLowersALimit(t *testing.T) {
	for _, source := range agents.Names() {
		if limit := settingsOf(source).Cap(13_000, ""); limit.Cut != nil {
			t.Errorf("%s: %+v", source, limit.Setting)
		}
	}
	for source, release := range map[string]string{"copilot-cli": "", "pi": "", "cline": "", "opencode": "1.14.48"} {
		if limit := settingsOf(source).Cap(5000, release); limit.Cut != nil {
			t.Errorf("%s: %+v", source, limit.Setting)
		}
	}
}

func TestACapTakesNothingFromAResultThatWasSentShorterThanItWasLogged(t *testing.T) {
	if cut := settingsOf("codex").Cap(5000, "").Cut(reader.ToolResult{Kind: reader.Shell, Bytes: 45_000, Tokens: 3000}); cut != 0 {
		t.Errorf("got %d", cut)
	}
}

func TestASubagentSettingHasRealNames(t *testing.T) {
	cases := []struct {
		source string
		types  []string
		want   string
	}{
		{"gemini-cli", []string{"generalist"}, `"generalist": { "modelConfig": { "model": "m" } }`},
		{"kilo", []string{"general"}, `"general": { "model": "p/m" }`},
		{"opencode", []string{"reviewer"}, `"reviewer": { "model": "p/m" }`},
		{"qwen-code", []string{"Explore"}, `"exploreModel": "m"`},
		{"qwen-code", []string{"general-purpose"}, ""},
	}
	for _, c := range cases {
		textFor := func(types ...string) string {
			return settingsOf(c.source).Setting(reader.Change{Kind: reader.SubagentModel, Subagents: types, Provider: "p", Model: "m"}, "").Text
		}
		if got := textFor(c.types...); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s, %q: got %q, want %q", c.source, c.types, got, c.want)
		}
		if got := textFor() + textFor("") + textFor(c.types[0], ""); got != "" {
			t.Errorf("%s, with no name: %q", c.source, got)
		}
	}
}

func TestOnlyModelsThatTheAgentAcceptsAreListed(t *testing.T) {
	cases := []struct{ source, release, provider, used, want string }{
		{"claude-code", "2.1.358", "anthropic", "claude-opus-5-5", "claude-opus-5-5 claude-haiku-5-5"},
		{"claude-code", "2.1.290", "anthropic", "claude-opus-5-5", "claude-opus-5-5 claude-haiku-4-5"},
		{"claude-code", "2.1.358", "anthropic", "glm-4.6", "glm-4.6"},
		{"codex", "0.177.3", "openai", "gpt-5.5 gpt-5.4-mini", "gpt-5.6-terra gpt-5.6-luna gpt-6-luna"},
		{"codex", "0.145.0", "openai", "gpt-5.6-sol gpt-5.6-luna", "gpt-5.6-terra"},
		{"codex", "0.177.3", "azure", "gpt-5.5", ""},
		{"opencode", "1.19.6", "anthropic", "claude-opus-4-8", "claude-opus-4-8 claude-haiku-5-5"},
		{"opencode", "1.2.27", "anthropic", "claude-opus-4-6", "claude-opus-4-6 claude-haiku-4-5"},
		{"opencode", "1.19.6", "gateway", "claude-opus-4-8", "claude-opus-4-8"},
		{"kilo", "7.7.9", "anthropic", "claude-opus-4-8", "claude-opus-4-8 claude-haiku-4-5"},
		{"qwen-code", "0.24.4", "openai", "gpt-5", "gpt-5"},
	}
	for _, c := range cases {
		got := settingsOf(c.source).Models(reader.ModelUse{Provider: c.provider, Models: strings.Fields(c.used)}, c.release)
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestNoPathIsTakenForAPattern(t *testing.T) {
	project := t.TempDir()
	for _, source := range []string{"claude-code", "opencode", "kilo", "qwen-code"} {
		settingFor := func(path string) reader.Setting {
			return settingsOf(source).Setting(reader.Change{Kind: reader.IgnorePath, Project: project, Path: path}, "")
		}
		if setting := settingFor("my build/"); !strings.Contains(setting.Text, "my build/") || !strings.Contains(setting.Note, "not read") {
			t.Errorf("%s: %+v", source, setting)
		}
		for _, path := range []string{"", ".", "./", "/", "/etc/", "../a", "*", "app/[id]/", "a\n!b", "a) b"} {
			if setting := settingFor(path); setting.Text != "" {
				t.Errorf("%s, %q: %s", source, path, setting.Text)
			}
		}
	}
}

func TestAFoldersSettingIsGivenOnlyForTheWaysThatItCloses(t *testing.T) {
	for source, want := range map[string]string{"claude-code": "read search cat", "qwen-code": "read search", "opencode": "read", "kilo": "read"} {
		closed := slices.DeleteFunc([]string{"read", "search", "cat", "rg"}, func(by string) bool {
			return settingsOf(source).Setting(reader.Change{Kind: reader.IgnorePath, Project: t.TempDir(), Path: "dist/", By: by}, "").Text == ""
		})
		if got := strings.Join(closed, " "); got != want {
			t.Errorf("%s closes %q", source, got)
		}
	}
}

func TestEachCapKnowsWhatItsAgentLeavesOfAHugeResultByDefault(t *testing.T) {
	for source, want := range map[string]int64{"claude-code": 2200, "codex": 40_000, "opencode": 51_200, "kilo": 51_200, "gemini-cli": 40_000, "qwen-code": 4500} {
		usual := settingsOf(source).Cap(5000, "").Usual
		if got := usual(reader.ToolResult{Tool: "Bash", Kind: reader.Shell}); got.Left != want || got.Most < 25_000 {
			t.Errorf("%s: got %+v", source, got)
		}
	}
	for source, result := range map[string]reader.ToolResult{
		"claude-code": {Tool: "Bash", Kind: reader.Shell, Failed: true}, "opencode": {Kind: reader.Read}, "gemini-cli": {Kind: reader.Search},
	} {
		if got := settingsOf(source).Cap(5000, "").Usual(result); got != (reader.Limit{}) {
			t.Errorf("%s's cap does not cut %+v, but got %+v", source, result, got)
		}
	}
}
