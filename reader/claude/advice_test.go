package claude_test

import (
	"reflect"
	"testing"

	"github.com/goccy/go-json"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/claude"
)

func TestOnlyAWindowThatIsAcceptedIsOffered(t *testing.T) {
	cases := map[reader.Tuning]string{
		{Window: 200_000, Threshold: 80_000}:   `"env": { "CLAUDE_CODE_AUTO_COMPACT_WINDOW": "113000" }`,
		{Window: 200_000, Threshold: 60_000}:   "",
		{Window: 200_000, Threshold: 170_000}:  "",
		{Threshold: 980_000}:                   "",
		{Window: 200_000, SummaryModel: "p/m"}: "",
	}
	for tuning, want := range cases {
		if got := claude.New(reader.Env{}).(reader.Adviser).Configure(tuning, "2.1.199").Text; got != want {
			t.Errorf("%+v: got %q, want %q", tuning, got, want)
		}
	}
}

func TestTheWindowIsSetAsNarrowlyAsTheReleaseAllows(t *testing.T) {
	const (
		everyModel = `"env": { "CLAUDE_CODE_AUTO_COMPACT_WINDOW": "113000" }`
		oneModel   = `"modelSettings": { "claude-opus-4-8": { "autoCompactWindow": 113000 } }`
	)
	for release, want := range map[string]string{"2.1.74": "", "2.1.75": everyModel, "2.1.280": everyModel, "2.1.290": oneModel, "": oneModel} {
		got := claude.New(reader.Env{}).(reader.Adviser).Configure(reader.Tuning{Model: "claude-opus-4-8", Threshold: 80_000}, release).Text
		if got != want {
			t.Errorf("%q: got %q, want %q", release, got, want)
		}
	}
}

func TestSettingsByRelease(t *testing.T) {
	const model = `"CLAUDE_CODE_SUBAGENT_MODEL": "haiku"`
	subagents := reader.Change{Kind: reader.SubagentModel, Provider: "anthropic", Model: "haiku"}
	cases := []struct {
		release string
		change  reader.Change
		want    string
	}{
		{"", reader.Change{Kind: reader.LongCache}, `"promptCacheTtl": "1h"`},
		{"2.1.243", reader.Change{Kind: reader.ShortCache}, `"promptCacheTtl": "5m"`},
		{"2.1.221", reader.Change{Kind: reader.LongCache}, `"env": {"ENABLE_PROMPT_CACHING_1H": "1"}`},
		{"2.1.108", reader.Change{Kind: reader.ShortCache}, `"env": {"FORCE_PROMPT_CACHING_5M": "1"}`},
		{"2.1.107", reader.Change{Kind: reader.LongCache}, ""},

		{"2.1.1", reader.Change{Kind: reader.DropServer, Server: "my-wiki"}, `"deniedMcpServers": [{"serverName": "my-wiki"}]`},
		{"", reader.Change{Kind: reader.DropServer, Server: "claude.ai Gmail"}, `"deniedMcpServers": [{"serverName": "claude_ai_Gmail"}], "permissions": {"deny": ["mcp__claude_ai_Gmail"]}`},
		{"", reader.Change{Kind: reader.DropServer, Server: "a\"]\\\n*b"}, `"deniedMcpServers": [{"serverName": "a_____b"}], "permissions": {"deny": ["mcp__a_____b"]}`},
		{"2.1.107", reader.Change{Kind: reader.DropServer, Server: "my_wiki"}, ""},
		{"", reader.Change{Kind: reader.DropServer}, ""},

		{"2.1.250", subagents, `"env": {` + model + `}`},
		{"2.1.251", subagents, ""},
		{"2.1.257", subagents, `"env": {` + model + `, "CLAUDE_CODE_SUBAGENT_MODEL_FORCE": "1"}`},
		{"", subagents, `"env": {` + model + `, "CLAUDE_CODE_SUBAGENT_MODEL_FORCE": "1"}`},
		{"2.1.1", reader.Change{Kind: reader.SubagentModel, Model: "a\"\x01"}, `"env": {"CLAUDE_CODE_SUBAGENT_MODEL": "a\"\u0001"}`},
		{"", reader.Change{Kind: reader.SubagentModel}, ""},
	}
	for _, c := range cases {
		setting := claude.New(reader.Env{}).(reader.Adviser).Setting(c.change, c.release)
		if !reflect.DeepEqual(members(t, setting.Text), members(t, c.want)) || (c.want == "") != (setting.File == "") {
			t.Errorf("%+v on %q: got %+v, want %s", c.change, c.release, setting, c.want)
		}
	}
}

// members reads text as the members of settings.json.
func members(t *testing.T, text string) map[string]any {
	t.Helper()
	var settings map[string]any
	if err := json.Unmarshal([]byte("{"+text+"}"), &settings); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return settings
}
