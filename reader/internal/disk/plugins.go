package disk

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
)

// Mark is a sign, in a plugin's code, of what the plugin does.
type Mark struct {
	// All must be in the code. They are written without spaces, and with double quotes.
	All []string
	// Reason is empty for a mark that only shows what sets the plugin off.
	Reason string
	// OnPrompt and OnTool say when the marked code runs.
	OnPrompt, OnTool bool
}

// Plugins takes files of JavaScript or TypeScript, and the folders of packages. It ignores other files.
func (l *Look) Plugins(paths ...string) {
	for _, path := range paths {
		if isModule(path) || l.IsDir(path) {
			l.plugins = append(l.plugins, path)
		}
	}
}

// PackageName takes the version off a package's name.
func PackageName(spec string) string {
	if at := strings.LastIndexByte(spec, '@'); at > 0 {
		return spec[:at]
	}
	return spec
}

func isModule(path string) bool {
	return slices.Contains([]string{".js", ".mjs", ".cjs", ".ts", ".mts"}, filepath.Ext(path)) && !strings.HasSuffix(stem(path), ".d")
}

func (l *Look) judgePlugin(path string) (found []reader.Suspect) {
	code := l.codeOf(path)
	suspect := reader.Suspect{Path: path, Changed: code.changed}
	marks := slices.DeleteFunc(slices.Clone(l.agent.CodeMarks), func(mark Mark) bool { return !code.hasAll(mark.All) })
	for _, mark := range marks {
		suspect.OnPrompt = suspect.OnPrompt || mark.OnPrompt
		if mark.OnTool {
			suspect.Tools = code.tools()
		}
	}
	for _, mark := range marks {
		found = append(found, suspected(suspect, mark.Reason)...)
	}
	return found
}

// code is the text of a plugin or a script, with the files that it is made of.
type code struct {
	texts   []string
	changed reader.Millis
	paths   map[string]bool
}

func (l *Look) codeOf(path string) *code {
	c := &code{paths: map[string]bool{}}
	l.addCode(c, path)
	l.walk(path, func(inside string) bool {
		name := filepath.Base(inside)
		isAside := slices.Contains([]string{"test", "tests", "__tests__", "examples", "docs"}, name) || strings.Contains(name, ".test.") || strings.Contains(name, ".spec.")
		if !isAside && isModule(inside) {
			l.addCode(c, inside)
		}
		return !isAside
	})
	return c
}

var (
	localImport = reader.Pattern(`"(\.\.?/[^"]{1,200})"`)
	toolTest    = reader.Pattern(`tool(?:Name)?[!=]==?"([\w-]+)"`)
)

// addCode follows the imports of files nearby, but not those of other packages.
func (l *Look) addCode(c *code, path string) {
	if c.paths[l.target(path)] {
		return
	}
	c.paths[l.target(path)] = true
	text, file, ok := l.read(path, largestCode)
	if !ok {
		return
	}
	text = squeeze(text)
	c.texts = append(c.texts, text)
	c.changed = max(c.changed, file.Changed)
	for _, match := range localImport().FindAllStringSubmatch(text, -1) {
		name := match[1]
		// TypeScript imports its own files as .js.
		imported := l.First(filepath.Dir(path), name, name+".js", name+".ts", strings.TrimSuffix(name, ".js")+".ts", name+"/index.js", name+"/index.ts")
		if isModule(imported) {
			l.addCode(c, imported)
		}
	}
}

// squeeze takes out spaces and the comments that begin a line, and makes all quotes double.
func squeeze(text string) string {
	var kept strings.Builder
	inComment := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if inComment || strings.HasPrefix(line, "/*") {
			var ended bool
			_, line, ended = strings.Cut(line, "*/")
			inComment = !ended
		}
		if !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "# ") {
			kept.WriteString(line)
		}
	}
	return strings.NewReplacer(" ", "", "\t", "", "'", `"`, "`", `"`).Replace(kept.String())
}

func (c *code) has(word string) bool {
	return slices.ContainsFunc(c.texts, func(text string) bool { return strings.Contains(text, word) })
}

func (c *code) hasAll(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !c.has(word) })
}

// tools gives the names that the code compares a tool's with.
func (c *code) tools() (names []string) {
	for _, text := range c.texts {
		for _, match := range toolTest().FindAllStringSubmatch(text, -1) {
			names = append(names, match[1])
		}
	}
	return names
}
