//go:build linux

package setup

import (
	"strings"
	"testing"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/edit"
)

func TestTheObserverGoesFirstInTheListThatCounts(t *testing.T) {
	const folder, list = ".config/opencode/", "{\n  \"plugin\": [\n    // Mine.\n    \"a\",\n    [\"b\", {}]\n  ]\n}\n"
	for name, c := range map[string]struct {
		files map[string]string
		inUse string
	}{
		"one file":                   {map[string]string{folder + "opencode.json": list}, "opencode.json"},
		"a higher one without":       {map[string]string{folder + "opencode.json": list, folder + "opencode.jsonc": "{}"}, "opencode.json"},
		"a higher one with":          {map[string]string{folder + "opencode.json": `{"plugin": ["c"]}`, folder + "opencode.jsonc": list}, "opencode.jsonc"},
		"the name of early releases": {map[string]string{folder + "config.json": list, folder + "opencode.json": "{}"}, "config.json"},
	} {
		h := newHome(t, c.files)
		h.apply(h.Install("opencode", false))
		if again, err := h.Install("opencode", false); err != nil || len(again) > 0 {
			t.Errorf("%s: a second run gives %v, %v", name, again, err)
		}
		for file, before := range c.files {
			doc := edit.Read(h.path(file))
			if isFirst := doc.Index(serverPlugins, observerFile) == 0 && doc.Len(serverPlugins) == 3; isFirst != (file == folder+c.inUse) || !isFirst && h.text(file) != before {
				t.Errorf("%s: %s is now %s", name, file, h.text(file))
			}
		}
		if suspects, _ := agents.All(h.Env).Suspects("opencode", h.Project, ""); len(suspects) > 0 {
			t.Errorf("%s: burn suspects %v", name, suspects)
		}
		h.remove("opencode")
		for file, before := range c.files {
			if h.text(file) != before || edit.Exists(h.path(folder+observerFolder)) {
				t.Errorf("%s: after removal, %s is %s", name, file, h.text(file))
			}
		}
	}
}

func TestSetupMovesTheObserverBackToTheFront(t *testing.T) {
	for _, entry := range []string{`"` + observerFile + `"`, `["` + observerFile + `", {"x": 1}]`} {
		h := newHome(t, map[string]string{openCodeConfig: `{"plugin": ["a", ` + entry + `]}`})
		h.apply(h.Install("opencode", false))
		if text := h.text(openCodeConfig); !strings.Contains(text, `[`+entry+`, "a"]`) {
			t.Errorf("got %s", text)
		}
	}
}

func TestOpenCode1IsNotMadeToWaitForAPackage(t *testing.T) {
	for file, want := range map[string]bool{"package.json": false, "node_modules/a": true} {
		h := newHome(t, map[string]string{".config/opencode/.gitignore": "", ".config/opencode/" + file: ""})
		h.apply(h.Install("opencode", false))
		if edit.Exists(h.path(openCodeConfig)) != want {
			t.Errorf("with %s, listing the observer should be %v", file, want)
		}
	}
}
