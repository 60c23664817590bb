package qwen

import (
	"path/filepath"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
	"github.com/burn/burn/reader/internal/genai"
)

var releases = []disk.Measured{
	{From: "0.20.1", Sizes: []disk.Size{
		{System: 30_684, Tools: 33_205},
		{Agents: "general-purpose", System: 7_353, Tools: 84_841},
		{Agents: "Explore", System: 8_545, Tools: 16_338, Lacks: []reader.PrefixKind{reader.MCPTools}},
	}},
	{From: "0.24.4", Sizes: []disk.Size{
		{System: 30_023, Tools: 38_872},
		{Agents: "general-purpose", System: 7_353, Tools: 47_525},
		{Agents: "Explore", System: 8_545, Tools: 16_228, Lacks: []reader.PrefixKind{reader.MCPTools}},
	}},
}

func onDisk(env reader.Env) disk.Files {
	return disk.Files{Env: env, Load: load, Releases: releases, SkillWrapping: 95, Events: disk.CommonEvents()}
}

func load(l *disk.Look) {
	own := l.Folder("QWEN_HOME", ".qwen")
	local := disk.In(l.Project, ".qwen")
	root := l.Root()
	settings := l.Layers(disk.In(own, "settings.json"), disk.In(local, "settings.json"))
	genai.Instructions(l, settings, append([]string{own}, l.From(filepath.Dir(root))...), "QWEN.md", "AGENTS.md")
	l.Importing(nil, disk.In(root, ".qwen/QWEN.local.md"))
	l.Instructions(l.Rules(disk.In(own, "rules"))...)
	l.Instructions(l.Rules(disk.In(root, ".qwen/rules"))...)
	l.Memory(disk.In(own, "memories/MEMORY.md"))
	l.Memory(filepath.Join(own, "projects", disk.Slug(root), "memory", "MEMORY.md"))
	l.Skills("", l.InHome(".agents/skills"), disk.In(l.Project, ".agents/skills"))
	for _, folder := range []string{own, local} {
		l.Skills("", disk.In(folder, "skills"))
		l.Commands("", disk.In(folder, "commands"))
	}
	if !settings.Get("disableAllHooks").Is(true) {
		l.Hooks("", settings.Each("hooks")...)
	}
	extensions := genai.Extensions(l, own, "qwen-extension.json", "QWEN.md")
	l.Servers(slices.Concat(extensions, settings).Each("mcpServers"), func(name string) bool { return genai.IsListedOff(settings, name) })
}
