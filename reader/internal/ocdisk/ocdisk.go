// Package ocdisk knows which files OpenCode loads, and Kilo, its fork.
package ocdisk

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
	"github.com/burn/burn/reader/internal/release"
)

// Product is one of the two.
type Product struct {
	// Name is that of its folders, and starts its variables' names.
	Name string
	// SettingsNames are those of its files of settings, the lowest rank first.
	SettingsNames []string
	// Folders are those that it looks for in a project and in the home.
	Folders []string
	// RuleFiles matches further instruction files in the home and in the project, if it has any.
	RuleFiles string
	// Second is the first release to work as OpenCode 2 does, if any does.
	Second   string
	Releases []disk.Measured
}

// Files describes the product's files on a machine.
func (p Product) Files(env reader.Env) disk.Files {
	return disk.Files{Env: env, Load: p.load, Releases: p.Releases, SkillWrapping: 165, CodeMarks: []disk.Mark{
		{All: []string{"experimental.chat.system.transform"}, Reason: disk.HooksSystem},
		{All: []string{`"tool.definition"`}, Reason: disk.HooksTools},
		{All: []string{`"chat.message"`, "message.system="}, Reason: disk.HooksSystem},
		{All: []string{"experimental.chat.messages.transform"}, Reason: disk.HooksMessages},
		{All: []string{`"chat.message"`, ".parts.push("}, Reason: disk.AddsToPrompts},
		{All: []string{`"chat.message"`, ".parts.unshift("}, Reason: disk.AddsToPrompts},
		{All: []string{`"tool.execute.after"`, ".output+="}, Reason: disk.AddsToResults},
		{All: []string{`"chat.message"`}, OnPrompt: true},
		{All: []string{`"tool.execute.`}, OnTool: true},
		// OpenCode 2.
		{All: []string{`hook("context"`, "system"}, Reason: disk.HooksSystem},
		{All: []string{`hook("context"`, "tools"}, Reason: disk.HooksTools},
		{All: []string{`hook("context"`, "messages"}, Reason: disk.HooksMessages},
		{All: []string{`hook("http.request"`, "newRequest("}, Reason: disk.HooksRequest},
		{All: []string{`hook("prompt"`}, OnPrompt: true},
		{All: []string{`hook("execute.`}, OnTool: true},
	}}
}

// look is a look at one product's files.
type look struct {
	*disk.Look
	Product
	global string
	// dirs are the project's folder and those above it that count.
	dirs     []string
	isSecond bool
}

func (p Product) load(on *disk.Look) {
	l := &look{Look: on, Product: p, global: disk.In(on.Folder("XDG_CONFIG_HOME", ".config"), p.Name), dirs: on.From(on.Root())}
	l.isSecond = p.Second != "" && release.Within(l.Release, p.Second, "")
	if l.isSecond && disk.Within(l.Home, l.Project) {
		l.dirs = l.From(l.Home)
	}
	if l.isSecond {
		l.global = cmp.Or(l.variable("CONFIG_DIR"), l.global)
	}
	folders := l.folders()
	settings := l.settings(folders)
	l.loadInstructions(settings)
	l.loadSkills()
	for _, folder := range folders {
		l.Skills("", disk.In(folder, "skills"), disk.In(folder, "skill"))
		l.Subagents("", disk.In(folder, "agents"), disk.In(folder, "agent"))
		l.Plugins(slices.DeleteFunc(slices.Clone(l.List(disk.In(folder, "plugins"))), isObserver)...)
		l.Plugins(l.List(disk.In(folder, "plugin"))...)
	}
	for _, agents := range slices.Concat(settings.Each("agent"), settings.Each("agents")) {
		for _, name := range agents.Keys() {
			l.Subagent("", name, agents.Get(name))
		}
	}
	for _, list := range slices.Concat(settings.Each("plugin"), settings.Each("plugins")) {
		l.loadPlugins(list)
	}
	if !l.isSecond { // which logs the little that it sends of a server
		l.Servers(settings.Each("mcp"), func(name string) bool {
			return !settings.Get("mcp", name, "type").IsSet() || settings.Get("tools", name+"*").Is(false) || settings.Get("tools", name+"_*").Is(false)
		})
	}
}

func (l *look) variable(name string) string { return l.Getenv(strings.ToUpper(l.Name) + "_" + name) }

func (l *look) disables(what string) bool {
	value := strings.ToLower(l.variable("DISABLE_" + what))
	return value == "true" || value == "1"
}

func (l *look) folders() []string {
	folders := []string{l.global}
	for _, dir := range slices.Concat([]string{l.Home}, l.dirs) {
		for _, name := range l.Folders {
			folders = append(folders, disk.In(dir, name))
		}
	}
	if !l.isSecond { // which reads it in place of the usual one
		folders = append(folders, l.variable("CONFIG_DIR"))
	}
	return folders
}

func (l *look) settings(folders []string) (settings disk.Layers) {
	if !l.isSecond {
		settings = l.Layers(disk.In(l.global, "config.json"))
	}
	for i, dir := range slices.Concat(folders[:1], l.dirs, folders[1:]) {
		for _, name := range l.SettingsNames {
			settings = append(settings, l.Layers(disk.In(dir, name))...)
		}
		if i == 0 {
			settings = append(settings, l.Layers(l.variable("CONFIG"))...)
		}
	}
	return settings
}

func (l *look) loadInstructions(settings disk.Layers) {
	names := []string{"AGENTS.md"}
	global := l.First(l.global, names...)
	if !l.isSecond && !l.disables("CLAUDE_CODE") && !l.disables("CLAUDE_CODE_PROMPT") {
		names = append(names, "CLAUDE.md", "CONTEXT.md")
		global = cmp.Or(global, l.First(l.Home, ".claude/CLAUDE.md"))
	}
	l.Instructions(global)
	for _, name := range names {
		found := l.upwards(name)
		l.Instructions(found...)
		if len(found) > 0 {
			break
		}
	}
	for _, dir := range []string{l.Home, l.Project} {
		if l.RuleFiles != "" {
			l.Instructions(l.Glob(disk.In(dir, l.RuleFiles))...)
		}
	}
	for _, list := range settings.Each("instructions") {
		for _, pattern := range list.Texts() {
			l.Named(list, l.upwards(pattern))
		}
	}
}

// upwards gives what a pattern matches in the project's folder and in those above it.
func (l *look) upwards(pattern string) (paths []string) {
	for _, dir := range l.dirs {
		paths = append(paths, l.Glob(l.Resolve(dir, pattern))...)
	}
	return paths
}

// loadSkills takes those that are meant for any agent, or for Claude Code.
func (l *look) loadSkills() {
	if l.disables("EXTERNAL_SKILLS") {
		return
	}
	for _, dir := range slices.Concat([]string{l.Home}, l.dirs) {
		l.Skills("", disk.In(dir, ".agents/skills"))
		if !l.disables("CLAUDE_CODE") && !l.disables("CLAUDE_CODE_SKILLS") {
			l.Skills("", disk.In(dir, ".claude/skills"))
		}
	}
}

// loadPlugins takes a list of paths and packages. An entry may have options beside its name.
func (l *look) loadPlugins(list disk.Value) {
	for _, entry := range list.List() {
		for _, spec := range slices.Concat(entry.Texts(), entry.Get("package").Texts()) {
			path := strings.TrimPrefix(spec, "file://")
			switch {
			case isObserver(filepath.Dir(path)):
			case filepath.IsAbs(path) || strings.HasPrefix(path, ".") || strings.HasPrefix(path, "~"):
				l.Plugins(l.Resolve(list.Dir(), path))
			default:
				l.Plugins(l.installed(spec))
			}
		}
	}
}

// isObserver spots the folder of burn's own plugin, which has the hooks of a suspect and writes nothing.
func isObserver(folder string) bool { return filepath.Base(folder) == "000-burn" }

// installed gives the folder of a package, which each generation of releases has kept elsewhere.
func (l *look) installed(spec string) string {
	cache := disk.In(l.Folder("XDG_CACHE_HOME", ".cache"), l.Name)
	name := disk.PackageName(spec)
	if name == spec {
		spec += "@latest"
	}
	roots := []string{cache, disk.In(cache, "packages/"+name), disk.In(cache, "packages/"+spec)}
	if l.isSecond {
		roots = append(roots, l.Glob(disk.In(cache, "npm/"+name+"@*/*"))...)
	}
	for _, root := range slices.Backward(roots) {
		if dir := disk.In(root, "node_modules/"+name); l.IsDir(dir) {
			return dir
		}
	}
	return ""
}
