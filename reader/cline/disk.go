package cline

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
)

// releases has no system prompt, since the log does.
var releases = []disk.Measured{
	{From: "3.0.0", Sizes: []disk.Size{ // measured on 3.0.76
		{Tools: 8_379},
	}},
}

func onDisk(env reader.Env) disk.Files {
	context := []string{"contextModification", `"context"`}
	return disk.Files{
		Env: env, Load: load, Releases: releases,
		Events: map[string]disk.Event{
			"TaskStart":        {Reason: disk.AddsAtStart, Needs: context},
			"UserPromptSubmit": {Reason: disk.AddsToPrompts, Needs: context, OnPrompt: true},
			"PreToolUse":       {Reason: disk.AddsToResults, Needs: context},
			"PostToolUse":      {Reason: disk.AddsToResults, Needs: context},
		},
		CodeMarks: []disk.Mark{
			{All: []string{"registerRule("}, Reason: disk.HooksSystem},
			{All: []string{"beforeModel", "tools"}, Reason: disk.HooksTools},
			{All: []string{"beforeModel", "messages"}, Reason: disk.HooksMessages},
			{All: []string{"registerMessageBuilder("}, Reason: disk.HooksMessages},
			{All: []string{"appendContext"}, Reason: disk.AddsToResults, OnTool: true},
		},
	}
}

// load leaves out skills, of which Cline sends only the names.
func load(l *disk.Look) {
	own := l.Folder("CLINE_DIR", ".cline")
	documents := l.InHome("Documents/Cline")
	local := disk.In(l.Project, ".cline")
	rules := disk.In(l.Project, ".clinerules") // a file or a folder
	l.Instructions(l.InHome(".agents/AGENTS.md"), disk.In(l.Project, "AGENTS.md"), rules)
	loadRules(l, disk.In(documents, "Rules"), disk.In(own, "rules"), disk.In(local, "rules"), rules)
	for _, dir := range []string{disk.In(own, "hooks"), disk.In(documents, "Hooks"), disk.In(local, "hooks"), disk.In(rules, "hooks")} {
		l.HookScripts(dir)
	}
	for _, dir := range []string{disk.In(own, "plugins"), disk.In(documents, "Plugins"), disk.In(local, "plugins")} {
		loadPlugins(l, dir)
	}
	data := cmp.Or(l.Getenv("CLINE_DATA_DIR"), disk.In(own, "data"))
	servers := cmp.Or(l.Getenv("CLINE_MCP_SETTINGS_PATH"), disk.In(data, "settings/cline_mcp_settings.json"))
	l.Servers(l.Layers(servers).Each("mcpServers"), nil)
}

// loadRules takes only the first of the rules that share a name.
func loadRules(l *disk.Look, dirs ...string) {
	taken := map[string]bool{}
	for _, dir := range dirs {
		for _, path := range l.List(dir) {
			name := strings.ToLower(filepath.Base(path))
			isText := slices.Contains([]string{".md", ".markdown", ".txt"}, filepath.Ext(name))
			if isText && !taken[name] && !l.Front(path).Get("disabled").Is(true) {
				l.Instructions(path)
			}
			taken[name] = true
		}
	}
}

// loadPlugins finds the installed packages by their manifests, which lie at several depths.
func loadPlugins(l *disk.Look, dir string) {
	installed := disk.In(dir, "_installed")
	l.Plugins(slices.DeleteFunc(slices.Clone(l.List(dir)), func(path string) bool { return path == installed })...)
	for _, manifest := range l.Below(installed, "package.json") {
		l.Plugins(filepath.Dir(manifest))
	}
}
