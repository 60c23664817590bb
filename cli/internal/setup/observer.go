package setup

import (
	"bytes"
	_ "embed"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/burn/burn/cli/internal/edit"
)

var (
	//go:embed plugin/observer.js
	observerSource []byte
	//go:embed plugin/server.js
	observerEntrySource []byte
)

// The observer sees only the plugins that run after it. OpenCode 2 runs folders
// in the order of their names, and OpenCode 1 starts with the list in its settings.
const (
	observerFolder = "./plugins/000-burn/"
	observerFile   = observerFolder + "observer.js"
	observer       = "observer"
)

func (m *Machine) observerParts() []part {
	parts := []part{m.observerPart(observerFile, observerSource), m.observerPart(observerFolder+"server.js", observerEntrySource)}
	// Of OpenCode 1's files, only the highest with a list counts: a new list above it would turn the user's plugins off.
	var paths []string
	inUse := m.openCodeFile("opencode.json")
	for _, name := range []string{"config.json", "opencode.json", "opencode.jsonc"} {
		path := filepath.Join(filepath.Dir(inUse), name)
		if edit.Read(path).Has(edit.Path{"plugin"}) {
			inUse = path
			paths = append(paths, path)
		}
	}
	for _, path := range slices.Compact(append(paths, inUse)) {
		listed := inFile(observer, path, observerEntry{pluginEntry{m, serverPlugins, observerFile}})
		if path != inUse || len(paths) == 0 && cannotInstall(filepath.Dir(path)) {
			listed.install = listed.remove
		}
		parts = append(parts, listed)
	}
	return parts
}

// cannotInstall reports whether OpenCode 1 has run, and failed to fetch its package for plugins.
// Once it has a plugin, it waits for another try at each start: a minute, without a network.
func cannotInstall(folder string) bool {
	return edit.Exists(filepath.Join(folder, ".gitignore")) && !edit.Exists(filepath.Join(folder, "node_modules"))
}

// observerPart is a file that runs no burn, so this one stands in as its program.
func (m *Machine) observerPart(file string, source []byte) part {
	programIn := func(text []byte) string {
		if bytes.Contains(text, []byte("// burn's observer")) {
			return m.Program
		}
		return ""
	}
	return m.ownFile(observer, file, programIn, func([]byte) []byte { return source })
}

// observerEntry is the first of OpenCode 1's plugins.
type observerEntry struct{ pluginEntry }

var serverPlugins = edit.Path{"plugin"}

// install moves an entry that is there already, with any options that it has.
func (e observerEntry) install(doc *edit.Document) {
	if e.isAt(doc, 0) {
		return
	}
	entry := edit.Spelling(strconv.Quote(e.file))
	if at := e.find(doc); at != nil {
		entry, _ = doc.Spelling(at)
		doc.Delete(at)
	}
	if first, hasFirst := doc.Spelling(e.list.To(0)); hasFirst {
		doc.Set(e.list.To(0), entry+", "+first)
	} else {
		doc.Append(e.list, e.file)
	}
}
