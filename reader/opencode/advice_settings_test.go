package opencode_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/burn/burn/reader"
)

func TestSettingsByRelease(t *testing.T) {
	const builtIn = `{"general": {"model": "p/m"}, "explore": {"model": "p/m"}}`
	sonnet := reader.Change{Kind: reader.LongCache, Provider: "anthropic", Model: "sonnet"}
	subagents := reader.Change{Kind: reader.SubagentModel, Subagents: []string{"explore", "general"}, Provider: "p", Model: "m"}
	cases := []struct {
		release string
		change  reader.Change
		want    string
	}{
		{"2.2.5", sonnet, `"providers": {"anthropic": {"settings": {"cache": {"ttl": "1h"}}}}`},
		{"", reader.Change{Kind: reader.ShortCache}, `"providers": {"anthropic": {"settings": {"cache": {"ttl": "5m"}}}}`},
		{"2.2.5", reader.Change{Kind: reader.LongCache, Provider: "openai"}, ""},
		{"1.19.6", sonnet, `"provider": {"anthropic": {"models": {"sonnet": {"options": {"cacheControl": {"type": "ephemeral", "ttl": "1h"}}}}}}`},
		{"1.19.6", reader.Change{Kind: reader.LongCache}, ""},
		{"1.15.0", sonnet, ""},
		{"2.1.2", sonnet, ""},

		{"1.1.65", reader.Change{Kind: reader.DropServer, Server: "wiki"}, `"mcp": {"wiki": {"enabled": false}}`},
		{"1.19.6", reader.Change{Kind: reader.DropServer, Server: "a\"}\\\n\x01é"}, `"mcp": {"a\"}\\\n\u0001é": {"enabled": false}}`},
		{"2.2.5", reader.Change{Kind: reader.DropServer, Server: "wiki"}, `"policies": [{"action": "mcp.use", "resource": "wiki", "effect": "deny"}]`},
		{"", reader.Change{Kind: reader.DropServer, Server: `my_"wiki"*`}, `"policies": [{"action": "mcp.use", "resource": "my?\"wiki\"?", "effect": "deny"}]`},
		{"2.2.5", reader.Change{Kind: reader.DropServer}, ""},
		{"2.1.2", reader.Change{Kind: reader.DropServer, Server: "wiki"}, ""},

		{"1.2.27", subagents, `"agent": ` + builtIn},
		{"", subagents, `"agents": ` + builtIn},
		{"2.2.5", reader.Change{Kind: reader.SubagentModel, Subagents: []string{`a"b`}, Provider: "p", Model: "m"}, `"agents": {"a\"b": {"model": "p/m"}}`},
		{"2.2.5", reader.Change{Kind: reader.SubagentModel, Model: "m"}, ""},
	}
	for _, c := range cases {
		setting := adviser().Setting(c.change, c.release)
		var got, want map[string]any
		parse(t, setting, &got)
		parse(t, reader.Setting{Text: c.want}, &want)
		if !reflect.DeepEqual(got, want) || (c.want == "") != (setting.File == "") {
			t.Errorf("%+v on %q: got %+v, want %s", c.change, c.release, setting, c.want)
		}
	}
}

func TestANameCannotPullInAFile(t *testing.T) {
	for _, release := range []string{"1.19.6", "2.2.5"} {
		setting := adviser().Setting(reader.Change{Kind: reader.DropServer, Server: "{file:notes}"}, release)
		if strings.Contains(setting.Text, "{file:") {
			t.Errorf("%s: %q", release, setting.Text)
		}
	}
}
