// Package occonfig builds the settings that OpenCode shares with Kilo, its fork.
package occonfig

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
)

// defaultResultBytes is where a result is cut by default.
const defaultResultBytes = 50 * 1024

// Locate gives the files of a product, such as "opencode".
func Locate(on *advice.Agent, product string) reader.Files {
	usual := product + ".json"
	both := func(folder string) []string {
		return []string{filepath.Join(folder, usual), filepath.Join(folder, usual+"c")}
	}
	variable := strings.ToUpper(product) + "_CONFIG"
	found := reader.Files{
		Folders: []string{filepath.Join(on.Folder("XDG_CONFIG_HOME", ".config"), product)}, Names: both(""), Usual: usual,
		InProject: append(both(""), both("."+product)...), UsualInProject: usual,
	}
	if file := on.Full(on.Getenv(variable)); file != "" {
		found.Under = []string{file}
	}
	if folder := on.Full(on.Getenv(variable + "_DIR")); folder != "" {
		found.Over = both(folder)
	}
	found.Over = slices.Concat(found.Over, []string{"$" + variable + "_CONTENT"}, both(on.System(product, product, "ProgramData", product)))
	return found
}

// Edits refuses a name with a brace, since {env:NAME} and {file:PATH} are replaced wherever they stand in the settings.
func Edits(note string, edits ...reader.SettingEdit) reader.Setting {
	for _, edit := range edits {
		text, _ := edit.Value.(string)
		if strings.Contains(strings.Join(edit.Key, "")+text, "{") {
			return reader.Setting{}
		}
	}
	return advice.Edits(note, edits...)
}

// Cap leaves out reads and searches, which have limits of their own.
func Cap(tokens int64, on *advice.Agent) reader.Cap {
	left := func(result reader.ToolResult, limit int64) int64 {
		if result.Kind == reader.Shell || result.Kind == reader.Other {
			return limit
		}
		return 0
	}
	const note = "It covers shell output and MCP results, but not file reads or searches."
	return on.CapBytes(tokens, defaultResultBytes, left, note, "tool_output", "max_bytes")
}

// DropServer turns a server off in its own entry.
func DropServer(want reader.Change, on *advice.Agent) reader.Setting {
	var note string
	name, found := on.Entry(want.Server, "mcp")
	if !found && strings.Contains(name, "_") {
		note = "The server's own name may have a dot or a space where this has _."
	}
	return Edits(note, advice.For(want.Project, advice.Set(false, "mcp", name, "enabled"))...)
}

// SubagentModel gives each type of subagent the model, under the key that holds its entry.
func SubagentModel(want reader.Change, keyOf func(name string) string) reader.Setting {
	if want.Provider == "" || !advice.AllNamed(want.Subagents) {
		return reader.Setting{}
	}
	var edits []reader.SettingEdit
	for _, name := range want.Subagents {
		edits = append(edits, advice.Set(want.Provider+"/"+want.Model, keyOf(name), name, "model"))
	}
	return Edits("If a subagent's own file names a model, that one wins: change it there.", edits...)
}

// IgnorePath is for Kilo and OpenCode 1, whose rules start at the top of the checkout, or else of the disk.
func IgnorePath(want reader.Change, on *advice.Agent) reader.Setting {
	top := want.Project
	for _, err := os.Lstat(filepath.Join(top, ".git")); err != nil && filepath.Dir(top) != top; {
		top = filepath.Dir(top)
		_, err = os.Lstat(filepath.Join(top, ".git"))
	}
	below, _ := filepath.Rel(top, want.Project) // both are full paths
	pattern := strings.TrimPrefix(filepath.ToSlash(below)+"/", "./") + Pattern(want.Path)
	setting := KeepOut(want, advice.Set("deny", "permission", "read", pattern))
	for _, key := range [][]string{{"permission"}, {"permission", "read"}} {
		if rule, isForAll := on.ValueIn(want.Project, key...).(string); isForAll && setting.Edits != nil {
			setting = advice.ByHand(setting, `It would replace your rule for all reads: keep that beside it, as "*": `+reader.Spell(rule)+".")
		}
	}
	return setting
}

// Pattern matches a file, or all that is in a folder.
func Pattern(path string) string {
	if strings.HasSuffix(path, "/") {
		return path + "*"
	}
	return path
}

// KeepOut adds to a rule against reads the line that keeps searches out.
func KeepOut(want reader.Change, rule reader.SettingEdit) reader.Setting {
	if !advice.Closes(want, "read") { // a search is known to be in the folder only if it starts there
		return reader.Setting{}
	}
	rule.Project = want.Project
	note := "The agent can then not read " + want.Path + ", even when you ask. Searches pass it by unless they start there, and so does your own rg. Shell commands can still read it."
	return Edits(note, rule, advice.Ignored(".ignore", want))
}
