package disk

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
)

// Event is a moment at which a hook's output can reach a request.
type Event struct {
	Reason string
	// Needs has the fields of that output, one of which the hook must mention.
	// With none, whatever it prints is sent.
	Needs            []string
	OnPrompt, OnTool bool
}

// CommonEvents are those of Claude Code, which several agents have taken over.
func CommonEvents() map[string]Event {
	needs := []string{"additionalContext", "updatedMCPToolOutput", "updatedToolOutput"}
	afterTool := Event{Reason: AddsToResults, Needs: needs, OnTool: true}
	return map[string]Event{
		"SessionStart":       {Reason: AddsAtStart},
		"UserPromptSubmit":   {Reason: AddsToPrompts, OnPrompt: true},
		"PreToolUse":         afterTool,
		"PostToolUse":        afterTool,
		"PostToolUseFailure": afterTool,
		"PostToolBatch":      afterTool,
	}
}

// hook is a command that settings name, or a script that is run for where it lies.
type hook struct {
	event, matcher  string
	command, script string
	settings        reader.File
	// plugin is the folder of the plugin that it belongs to, if any.
	plugin string
}

// Hooks takes tables of hooks by event. They belong to the plugin in a folder, unless that is "".
func (l *Look) Hooks(plugin string, tables ...Value) {
	for _, table := range tables {
		for _, event := range table.Keys() {
			for _, group := range table.Get(event).List() {
				for _, entry := range append(group.Get("hooks").List(), group) {
					command := slices.Concat(entry.Get("command").Texts(), entry.Get("args").Texts(), entry.Get("bash").Texts(), entry.Get("url").Texts())
					l.hooks = append(l.hooks, hook{
						event: event, matcher: group.Get("matcher").Text(), command: strings.Join(command, " "), settings: table.File, plugin: plugin,
					})
				}
			}
		}
	}
}

// PluginHooks takes the hooks of the plugin in a folder: those in the usual
// files, and those that its manifest holds or names.
func (l *Look) PluginHooks(dir, manifest string) {
	tables := l.Layers(In(dir, "hooks/hooks.json"), In(dir, "hooks.json"))
	for _, named := range l.Settings(In(dir, manifest)).Get("hooks").List() {
		if path := named.Text(); path != "" {
			named = l.Settings(In(dir, path))
		}
		tables = append(tables, named)
	}
	for _, table := range tables {
		l.Hooks(dir, table, table.Get("hooks"))
		for _, module := range table.Get("modules").Texts() {
			l.Plugins(In(table.Dir(), module))
		}
	}
}

// HookScripts takes the scripts in a folder, which are named after their events.
func (l *Look) HookScripts(dir string) {
	for _, path := range l.List(dir) {
		l.hooks = append(l.hooks, hook{event: stem(path), script: path})
	}
}

func (l *Look) judgeHook(h hook) []reader.Suspect {
	event, matters := l.agent.Events[h.event]
	words := l.wordsOf(h)
	if !matters || len(words) == 0 && h.script == "" || isOwnHook(words) {
		return nil
	}
	suspect := reader.Suspect{Path: h.settings.Path, Changed: h.settings.Changed, OnPrompt: event.OnPrompt}
	if event.OnTool {
		suspect.Tools = toolsOf(h.matcher)
	}
	c := &code{texts: []string{h.command}, paths: map[string]bool{}}
	for _, script := range append(l.scriptsIn(words), h.script) {
		l.addCode(c, script)
		if l.Exists(script) {
			suspect.Path = script // the last, since a launcher comes before what it launches
			suspect.Changed = c.changed
		}
	}
	if len(event.Needs) > 0 && !slices.ContainsFunc(event.Needs, c.has) {
		return nil
	}
	return suspected(suspect, event.Reason)
}

var shellWord = reader.Pattern(`(?:"[^"]*"|'[^']*'|[^\s;|&<>()])+`)

// wordsOf splits a command, and fills in the variables that stand for folders.
func (l *Look) wordsOf(h hook) (words []string) {
	folder := func(variable string) string {
		switch {
		case variable == "HOME":
			return l.Home
		case strings.HasSuffix(variable, "PROJECT_DIR"):
			return l.Project
		case strings.HasSuffix(variable, "PLUGIN_ROOT"), variable == "extensionPath":
			return h.plugin
		case variable == "/":
			return "/"
		}
		return l.Getenv(variable)
	}
	unquote := strings.NewReplacer(`"`, "", "'", "")
	for _, word := range shellWord().FindAllString(h.command, -1) {
		words = append(words, os.Expand(unquote.Replace(word), folder))
	}
	return words
}

// isOwnHook knows burn's hook, whose notes only the user sees.
func isOwnHook(words []string) bool {
	return len(words) > 1 && stem(words[0]) == "burn" && slices.Contains(words, "hook")
}

func (l *Look) scriptsIn(words []string) (scripts []string) {
	for _, word := range words {
		extension := filepath.Ext(word)
		isScript := slices.Contains([]string{".sh", ".bash", ".py", ".rb", ".ps1"}, extension) || extension == "" && strings.Contains(word, "hooks/")
		if (isScript || isModule(word)) && len(filepath.Base(word)) <= longestName {
			scripts = append(scripts, l.Resolve(l.Project, word))
		}
	}
	return scripts
}

// toolsOf reads a matcher such as "Edit|Write". Any other pattern names no tools.
func toolsOf(matcher string) []string {
	matcher = strings.Trim(matcher, "^$()")
	if strings.ContainsAny(matcher, `*.?+[\(`) {
		return nil
	}
	return strings.FieldsFunc(matcher, func(r rune) bool { return r == '|' || r == ',' || r == ' ' })
}
