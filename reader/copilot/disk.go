package copilot

import (
	"path/filepath"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
)

// releases has no system prompt, since the log does. Later logs have the tools too.
var releases = []disk.Measured{
	{From: "1.0.0", Sizes: []disk.Size{ // measured on 1.0.65
		{Tools: 26_399},
	}},
}

func onDisk(env reader.Env) disk.Files {
	const context = "additionalContext"
	events := disk.CommonEvents()
	for own, common := range map[string]string{
		"sessionStart": "SessionStart", "userPromptSubmitted": "UserPromptSubmit", "preToolUse": "PreToolUse", "postToolUse": "PostToolUse",
	} {
		event := events[common]
		event.Needs = []string{context, "modifiedPrompt", "modifiedResult"}
		events[own] = event
		events[common] = event
	}
	return disk.Files{Env: env, Load: load, Releases: releases, SkillWrapping: 95, Events: events, CodeMarks: []disk.Mark{
		{All: []string{"systemMessage:"}, Reason: disk.HooksSystem},
		{All: []string{"onUserPrompt", context}, Reason: disk.AddsToPrompts, OnPrompt: true},
		{All: []string{"onUserPrompt", "modified"}, Reason: disk.AddsToPrompts, OnPrompt: true},
		{All: []string{"ToolUse", context}, Reason: disk.AddsToResults, OnTool: true},
		{All: []string{"ToolUse", "modifiedResult"}, Reason: disk.AddsToResults, OnTool: true},
		{All: []string{"onSessionStart", context}, Reason: disk.AddsAtStart},
	}}
}

func load(l *disk.Look) {
	own := l.Folder("COPILOT_HOME", ".copilot")
	root := l.Root()
	loadFolder(l, own)
	l.Skills("", l.InHome(".agents/skills"))
	for _, dir := range l.From(root) {
		loadFolder(l, disk.In(dir, ".github"))
		l.Importing(nil, disk.In(dir, "AGENTS.md"), disk.In(dir, "CLAUDE.md"))
		l.Instructions(disk.In(dir, "GEMINI.md"))
		l.Instructions(l.Rules(disk.In(dir, ".claude/rules"))...)
		l.Skills("", disk.In(dir, ".agents/skills"), disk.In(dir, ".claude/skills"))
		l.Commands("", disk.In(dir, ".claude/commands"))
		l.Subagents("", disk.In(dir, ".claude/agents"))
	}
	settings := l.Layers(disk.In(own, "config.json"), disk.In(own, "settings.json"),
		disk.In(root, ".github/copilot/settings.json"), disk.In(root, ".github/copilot/settings.local.json"))
	l.Hooks("", settings.Each("hooks")...)
	for _, market := range l.List(disk.In(own, "installed-plugins")) {
		for _, dir := range l.List(market) {
			name := filepath.Base(dir)
			if !settings.Get("enabledPlugins", name+"@"+filepath.Base(market)).Is(false) {
				l.Skills(name, disk.In(dir, "skills"))
				l.Subagents(name, disk.In(dir, "agents"))
				l.PluginHooks(dir, "plugin.json")
			}
		}
	}
	l.LoggedInside(reader.SystemPrompt, reader.InstructionFile, "")
	l.LoggedInside(reader.SystemPrompt, reader.Skills, "")
	l.LoggedInside(reader.BuiltInTools, reader.Subagents, "")
	off := settings.Get("disabledMcpServers").Texts()
	servers := l.Layers(disk.In(own, "mcp-config.json"), disk.In(root, ".mcp.json")).Each("mcpServers")
	l.Servers(servers, func(name string) bool { return slices.Contains(off, name) })
}

// loadFolder takes Copilot's own folder, or a project's .github.
func loadFolder(l *disk.Look, folder string) {
	l.Importing(nil, disk.In(folder, "copilot-instructions.md"))
	for _, path := range l.Below(disk.In(folder, "instructions"), ".instructions.md") {
		if scope := l.Front(path).Get("applyTo").Text(); scope == "**" || scope == "**/*" {
			l.Instructions(path)
		}
	}
	l.Skills("", disk.In(folder, "skills"))
	l.Subagents("", disk.In(folder, "agents"))
	l.Hooks("", l.Layers(l.Below(disk.In(folder, "hooks"), ".json")...).Each("hooks")...)
	l.Plugins(l.List(disk.In(folder, "extensions"))...)
}
