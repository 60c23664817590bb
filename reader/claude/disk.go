package claude

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
	"github.com/burn/burn/reader/internal/release"
)

func onDisk(env reader.Env) disk.Files {
	return disk.Files{Env: env, Load: load, Releases: releases, SkillWrapping: 5, Events: disk.CommonEvents(), CodeMarks: []disk.Mark{
		{All: []string{`"prompt.section"`}, Reason: disk.HooksSystem},
		{All: []string{`"prompt.context"`}, Reason: disk.HooksSystem},
		{All: []string{`"tool.describe"`}, Reason: disk.HooksTools},
		{All: []string{`"tool.list"`}, Reason: disk.HooksTools},
		{All: []string{`"prompt.attachment"`}, Reason: disk.AddsToPrompts},
	}}
}

func load(l *disk.Look) {
	own := l.Folder("CLAUDE_CONFIG_DIR", ".claude")
	if strings.Contains(own, ",") && !l.IsDir(own) { // a list may name other machines' folders
		return
	}
	settings := l.Layers(disk.In(own, "settings.json"), disk.In(l.Project, ".claude/settings.json"), disk.In(l.Project, ".claude/settings.local.json"))
	loadInstructions(l, own)
	if !settings.Get("autoMemoryEnabled").Is(false) {
		l.Memory(filepath.Join(own, "projects", disk.Slug(l.Root()), "memory", "MEMORY.md"))
	}
	loadListings(l, "", own)
	for _, dir := range l.From(l.Root()) {
		loadListings(l, "", disk.In(dir, ".claude"))
	}
	runsHooks := !settings.Get("disableAllHooks").Is(true)
	if runsHooks {
		l.Hooks("", settings.Each("hooks")...)
	}
	installed := l.Settings(disk.In(own, "plugins/installed_plugins.json")).Get("plugins")
	for _, id := range installed.Keys() {
		if settings.Get("enabledPlugins", id).Is(true) {
			name, _, _ := strings.Cut(id, "@")
			loadPlugin(l, name, installed.Get(id), runsHooks)
		}
	}
	if release.Before(l.Release, defersServers) {
		loadServers(l)
	}
}

const (
	// defersServers is the first release to send only the names of a server's tools, which it logs.
	defersServers = "2.1.69"
	// readsAgentsFile is the first that was seen to read AGENTS.md.
	readsAgentsFile = "2.1.300"
)

// state is the file in which Claude Code keeps servers, and what the user has approved.
func state(l *disk.Look) disk.Value {
	return l.Settings(disk.In(l.Folder("CLAUDE_CONFIG_DIR", ""), ".claude.json"))
}

func loadInstructions(l *disk.Look, own string) {
	for _, managed := range []string{"/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`} {
		l.Importing(nil, disk.In(managed, "CLAUDE.md"))
	}
	l.Importing(nil, disk.In(own, "CLAUDE.md"))
	l.Importing(nil, l.Rules(disk.In(own, "rules"))...)
	allowed := func(path string) bool {
		return disk.Within(l.Project, path) || state(l).Get("projects", filepath.ToSlash(l.Root()), "hasClaudeMdExternalIncludesApproved").Is(true)
	}
	hasOwnFile := false
	for _, dir := range l.From("") {
		l.Importing(allowed, disk.In(dir, "CLAUDE.md"), disk.In(dir, ".claude/CLAUDE.md"), disk.In(dir, "CLAUDE.local.md"))
		l.Importing(allowed, l.Rules(disk.In(dir, ".claude/rules"))...)
		hasOwnFile = hasOwnFile || dir != l.Home && l.First(dir, "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md") != ""
	}
	if hasOwnFile || release.Before(l.Release, readsAgentsFile) {
		return
	}
	for _, dir := range l.From("") {
		l.Importing(allowed, disk.In(dir, "AGENTS.md"), disk.In(dir, ".claude/AGENTS.md"))
	}
}

func loadListings(l *disk.Look, plugin, dir string) {
	l.Skills(plugin, disk.In(dir, "skills"))
	l.Commands(plugin, disk.In(dir, "commands"))
	l.Subagents(plugin, disk.In(dir, "agents"))
}

func loadPlugin(l *disk.Look, name string, copies disk.Value, runsHooks bool) {
	for _, installed := range copies.List() {
		dir := installed.Get("installPath").Text()
		if project := installed.Get("projectPath").Text(); project != "" && !disk.Within(project, l.Project) {
			continue
		}
		loadListings(l, name, dir)
		if runsHooks {
			l.PluginHooks(dir, ".claude-plugin/plugin.json")
		}
		return
	}
}

func loadServers(l *disk.Look) {
	user := state(l)
	project := user.Get("projects", filepath.ToSlash(l.Root()))
	off := slices.Concat(project.Get("disabledMcpServers").Texts(), project.Get("disabledMcpjsonServers").Texts())
	layers := disk.Layers{l.Settings(disk.In(l.Project, ".mcp.json")), user, project}
	l.Servers(layers.Each("mcpServers"), func(name string) bool { return slices.Contains(off, name) })
}
