package codex

import (
	"path/filepath"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
	"github.com/burn/burn/reader/internal/release"
)

func onDisk(env reader.Env) disk.Files {
	return disk.Files{
		Env: env, Load: load, Releases: releases, SkillWrapping: 65,
		HidesSkillUse: true, // it reads them with any command of the shell
		Events:        disk.CommonEvents(),
	}
}

const (
	// projectBytes is what a project's instruction files may take between them, by default.
	projectBytes = 32 << 10
	// defersServers is the first release that was seen to leave servers and subagents out until they are searched for.
	defersServers = "0.145.0"
)

func load(l *disk.Look) {
	own := l.Folder("CODEX_HOME", homeFolder)
	dirs := l.From(l.Root())
	folders := []string{own}
	for _, dir := range dirs {
		folders = append(folders, disk.In(dir, homeFolder))
		l.Skills("", disk.In(dir, ".agents/skills"))
	}
	l.Skills("", disk.In(l.Home, ".agents/skills"))
	var settings disk.Layers
	for _, folder := range folders {
		settings = append(settings, l.Settings(disk.In(folder, "config.toml")))
		l.Skills("", disk.In(folder, "skills"))
		l.Hooks("", l.Settings(disk.In(folder, "hooks.json")).Get("hooks"))
	}
	l.Hooks("", settings.Each("hooks")...)

	names := []string{"AGENTS.override.md", "AGENTS.md"}
	l.Instructions(l.First(own, names...))
	names = append(names, settings.Get("project_doc_fallback_filenames").Texts()...)
	room := int64(projectBytes)
	if most := settings.Get("project_doc_max_bytes"); most.IsSet() {
		room = most.Number()
	}
	for _, dir := range dirs {
		room -= l.Capped(l.First(dir, names...), room)
	}
	l.LoggedInside(reader.InstructionFile, reader.InstructionFile, "") // Codex joins them
	loadPlugins(l, own, settings.Each("plugins"))
	if release.Before(l.Release, defersServers) {
		l.Servers(settings.Each("mcp_servers"), nil)
		for _, folder := range folders {
			l.Subagents("", disk.In(folder, "agents"))
		}
	}
}

func loadPlugins(l *disk.Look, own string, switches disk.Layers) {
	for _, id := range switches.Keys() {
		name, market, _ := strings.Cut(id, "@")
		versions := l.List(filepath.Join(own, "plugins", "cache", market, name))
		if len(versions) == 0 || switches.Get(id, "enabled").Is(false) {
			continue
		}
		dir := versions[len(versions)-1]
		l.Skills(name, disk.In(dir, "skills"))
		l.PluginHooks(dir, ".codex-plugin/plugin.json")
	}
}

// releases have no system prompt, since the log does.
var releases = []disk.Measured{
	{From: "0.98.0", Sizes: []disk.Size{
		{Tools: 7_094},
	}},
	{From: "0.120.0", Sizes: []disk.Size{
		{Tools: 18_196},
	}},
	{From: "0.145.0", Sizes: []disk.Size{
		{Models: "gpt-5.6", Tools: 19_483},
		{Tools: 10_260},
		{Agents: "default", Models: "gpt-5.6", Tools: 19_483},
		{Agents: "default", Tools: 9_456},
	}},
	{From: "0.160.0", Sizes: []disk.Size{
		{Models: "gpt-5.6", Tools: 19_483},
		{Tools: 9_092},
		{Agents: "default", Models: "gpt-5.6", Tools: 19_483},
		{Agents: "default", Tools: 8_288},
	}},
	{From: "0.177.3", Sizes: []disk.Size{
		{Models: "gpt-5.6", Tools: 17_080},
		{Tools: 6_399}, // at a terminal; codex exec sends 4,528
		{Agents: "default", Models: "gpt-5.6", Tools: 17_080},
		{Agents: "default", Tools: 4_229},
	}},
}
