package codex_test

import (
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/codex"
)

func settingOf(want reader.Change, release string) reader.Setting {
	return codex.New(reader.Env{}).(reader.Adviser).Setting(want, release)
}

func parseTOML(t *testing.T, text string, into any) {
	t.Helper()
	if err := toml.Unmarshal([]byte(text), into); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
}

func TestOnlyAThresholdThatIsObeyedIsOffered(t *testing.T) {
	cases := map[reader.Tuning]string{
		{Threshold: 80_000}:                      "model_auto_compact_token_limit = 80000",
		{Window: 258_400, Threshold: 244_800}:    "model_auto_compact_token_limit = 244800",
		{Window: 258_400, Threshold: 250_000}:    "",
		{Window: 258_400}:                        "",
		{Threshold: 80_000, SummaryModel: "p/m"}: "",
	}
	for tuning, want := range cases {
		got := codex.New(reader.Env{}).(reader.Adviser).Configure(tuning, "0.177.3").Text
		parseTOML(t, got, new(map[string]any))
		if got != want {
			t.Errorf("%+v: got %q, want %q", tuning, got, want)
		}
	}
}

func TestSettingsByRelease(t *testing.T) {
	subagentsOn := func(model string) reader.Change {
		return reader.Change{Kind: reader.SubagentModel, Provider: "openai", Model: model}
	}
	cases := []struct {
		release    string
		change     reader.Change
		want, note string
	}{
		{"", reader.Change{Kind: reader.LongCache}, "", ""},
		{"", reader.Change{Kind: reader.ShortCache}, "", ""},
		{"0.98.0", reader.Change{Kind: reader.DropServer, Server: "wiki"}, "[mcp_servers.wiki]\nenabled = false", "header twice"},
		{"", reader.Change{Kind: reader.DropServer, Server: "codex_apps"}, "", ""},
		{"", reader.Change{Kind: reader.DropServer}, "", ""},
		{"", subagentsOn("gpt-6-luna"), "[agents]\ndefault_subagent_model = \"gpt-6-luna\"", ""},
		{"0.145.0", subagentsOn("gpt-5.6-terra"), "[agents]\ndefault_subagent_model = \"gpt-5.6-terra\"", ""},
		{"0.144.0", subagentsOn("gpt-5.6-terra"), "", ""},
		{"0.145.0", subagentsOn("gpt-5.6-luna"), "", ""},
		{"0.177.3", subagentsOn("gpt-5.4-mini"), "", ""},
	}
	for _, c := range cases {
		got := settingOf(c.change, c.release)
		parseTOML(t, got.Text, new(map[string]any))
		if got.Text != c.want || !strings.Contains(got.Note, c.note) {
			t.Errorf("%+v on %q: got %+v, want %q", c.change, c.release, got, c.want)
		}
	}
}

func TestNamesAreQuotedForTOML(t *testing.T) {
	for _, name := range []string{"a.b", "a b", `a"]\`, "a\nnotify = ['x']", "\a\x1b\x7f", "é😀"} {
		var config struct {
			Servers map[string]struct{ Enabled *bool } `toml:"mcp_servers"`
		}
		text := settingOf(reader.Change{Kind: reader.DropServer, Server: name}, "").Text
		parseTOML(t, text, &config)
		enabled := config.Servers[name].Enabled
		if enabled == nil || *enabled {
			t.Errorf("%q: %s", name, text)
		}
	}
}
