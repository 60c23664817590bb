package setup

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/edit"
	"github.com/burn/burn/reader"
)

//go:embed plugin/tui.js
var pluginSource []byte

//go:embed plugin/brake.js
var brakeSource []byte

const (
	// pluginFile is where OpenCode 2 finds it by itself. OpenCode 1 is told in tui.json.
	pluginFile = "./plugins/burn/tui.js"
	// brakeFile is where both find it by themselves.
	brakeFile = "./plugins/burn-brake.js"
	// commandLine starts the plugin's line that says how to run burn.
	commandLine = "const [program, ...flags] = "
)

// openCodeFile is in the user's own folder, and may end in .jsonc.
func (m *Machine) openCodeFile(name string) string {
	return reader.Highest(m.folder("opencode"), []string{name, name + "c"}, name)
}

func (m *Machine) openCodeParts() []part {
	// OpenCode 2 copies tui.json's list into cli.json, where burn has only to remove its entry.
	copied := inFile(plugin, m.openCodeFile("cli.json"), pluginEntry{m, edit.Path{"plugins"}, pluginFile})
	copied.install = func(text []byte) ([]byte, error) { return text, nil }
	return append(m.observerParts(), []part{
		m.ownPlugin(plugin, pluginFile, pluginSource),
		m.brakePlugin(),
		inFile(plugin, m.openCodeFile("tui.json"), pluginEntry{m, edit.Path{"plugin"}, pluginFile}),
		copied,
		inFile(server, m.openCodeFile("opencode.json"), openCodeServer{m}),
	}...)
}

func (m *Machine) ownPlugin(name, file string, source []byte) part {
	return m.ownFile(name, file, pluginProgram, func(old []byte) []byte { return m.writePlugin(source, old) })
}

// writePlugin keeps the flags that the file has, and gives a new one those of the plugin that is there.
func (m *Machine) writePlugin(source, old []byte) []byte {
	if old == nil {
		old, _ = edit.ReadFile(filepath.Join(m.folder("opencode"), pluginFile)) // its own part reports a failure
	}
	words := m.call("plugin")
	if installed := pluginCall(old); installed != nil {
		words = m.revised(installed)
	}
	command, _ := json.Marshal(slices.Delete(words, 1, 2)) // they are strings
	return bytes.Replace(source, []byte(commandLine+`["burn"]`), append([]byte(commandLine), command...), 1)
}

// pluginCall is nil for someone else's file. The plugin adds the command's name itself.
func pluginCall(text []byte) call {
	_, rest, _ := bytes.Cut(text, []byte(commandLine))
	var words call
	if json.NewDecoder(bytes.NewReader(rest)).Decode(&words) != nil || len(words) == 0 {
		return nil
	}
	return slices.Insert(words, 1, "plugin")
}

func pluginProgram(text []byte) string {
	if words := pluginCall(text); words != nil {
		return words[0]
	}
	return ""
}

// pluginEntry names a file in one of OpenCode's lists of plugins.
type pluginEntry struct {
	*Machine
	list edit.Path
	file string
}

func (e pluginEntry) find(doc *edit.Document) edit.Path {
	for i := doc.Len(e.list) - 1; i >= 0; i-- {
		if e.isAt(doc, i) {
			return e.list.To(i)
		}
	}
	return nil
}

func (e pluginEntry) isAt(doc *edit.Document, i int) bool {
	return doc.Text(e.list.To(i)) == e.file || doc.Text(e.list.To(i, 0)) == e.file // the second has options
}

func (e pluginEntry) install(doc *edit.Document) {
	if e.find(doc) == nil {
		doc.Append(e.list, e.file)
	}
}

func (e pluginEntry) remove(doc *edit.Document) { doc.Delete(e.find(doc)) }

// program stands in for the one that the plugin names.
func (e pluginEntry) program(doc *edit.Document) string {
	if e.find(doc) == nil {
		return ""
	}
	return e.Program
}

func (e pluginEntry) mentionedIn(text string) bool { return strings.Contains(text, e.file) }

type openCodeServer struct{ *Machine }

// path is in OpenCode 1's form, which 2 reads as well, unless the file has 2's.
func (openCodeServer) path(doc *edit.Document) edit.Path {
	first := edit.Path{"mcp", "burn"}
	if doc.Has(edit.Path{"mcp", "servers"}) && !doc.Has(first) {
		return edit.Path{"mcp", "servers", "burn"}
	}
	return first
}

func (s openCodeServer) install(doc *edit.Document) {
	path := s.path(doc)
	if !doc.Has(path) {
		doc.Set(path.To("type"), "local")
		doc.Set(path.To("command"), s.serverCall())
	}
	if s.program(doc) != "" {
		setTexts(doc, path.To("command"), s.revised(doc.Texts(path.To("command"))))
	}
}

func (s openCodeServer) remove(doc *edit.Document) { doc.Delete(s.path(doc)) }

func (s openCodeServer) program(doc *edit.Document) string {
	return s.programOf(doc.Texts(s.path(doc).To("command")), "mcp")
}

func (openCodeServer) mentionedIn(text string) bool { return hasBurnKey(text) }
