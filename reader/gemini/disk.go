package gemini

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
	"github.com/burn/burn/reader/internal/genai"
)

// releases has only 0.72.0, since the log does not name its release, nor a subagent's type.
var releases = []disk.Measured{
	{From: "0.0.0", Sizes: []disk.Size{
		{Models: "gemini-2", System: 25_115, Tools: 22_563},
		{System: 32_006, Tools: 14_794},
	}},
}

func onDisk(env reader.Env) disk.Files {
	context := []string{"additionalContext"}
	return disk.Files{Env: env, Load: load, Releases: releases, SkillWrapping: 165, Events: map[string]disk.Event{
		"BeforeToolSelection": {Reason: disk.HooksTools},
		"BeforeModel":         {Reason: disk.HooksMessages, Needs: []string{"llm_request"}},
		"SessionStart":        {Reason: disk.AddsAtStart, Needs: context},
		"BeforeAgent":         {Reason: disk.AddsToPrompts, Needs: context, OnPrompt: true},
		"AfterTool":           {Reason: disk.AddsToResults, Needs: context, OnTool: true},
	}}
}

func load(l *disk.Look) {
	home := l.Folder("GEMINI_CLI_HOME", "")
	own := disk.In(home, ".gemini")
	local := disk.In(l.Project, ".gemini")
	settings := l.Layers(disk.In(own, "settings.json"), disk.In(local, "settings.json"))
	genai.Instructions(l, settings, append([]string{own}, l.From(l.Root())...), "GEMINI.md")
	l.LoggedInside(reader.InjectedPrompt, reader.InstructionFile, l.Root())
	if slug := l.Settings(disk.In(own, "projects.json")).Get("projects", l.Project).Text(); slug != "" {
		l.Instructions(filepath.Join(own, "tmp", slug, "memory", "MEMORY.md"))
	}
	l.Skills("", disk.In(own, "skills"), disk.In(home, ".agents/skills"), disk.In(local, "skills"), disk.In(l.Project, ".agents/skills"))
	l.Subagents("", disk.In(own, "agents"), disk.In(local, "agents"))
	if !settings.Get("hooksConfig", "enabled").Is(false) {
		l.Hooks("", settings.Each("hooks")...)
	}
	extensions := genai.Extensions(l, own, "gemini-extension.json", "GEMINI.md")
	switches := l.Settings(disk.In(own, "mcp-server-enablement.json"))
	l.Servers(slices.Concat(extensions, settings).Each("mcpServers"), func(name string) bool {
		return genai.IsListedOff(settings, name) || switches.Get(strings.ToLower(name), "enabled").Is(false)
	})
}
