package pi

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
)

// releases has 0.74.2, which names no release and logs no sizes. The fork names itself, which sorts before it.
var releases = []disk.Measured{
	{From: "0.0.1", Sizes: []disk.Size{
		{System: 2_380, Tools: 2_896},
	}},
}

func onDisk(env reader.Env) disk.Files {
	return disk.Files{Env: env, Load: load, Releases: releases, SkillWrapping: 165, CodeMarks: []disk.Mark{
		{All: []string{`on("before_agent_start"`, "systemPrompt"}, Reason: disk.HooksSystem, OnPrompt: true},
		{All: []string{`on("context_with_system"`}, Reason: disk.HooksSystem},
		{All: []string{`on("context"`}, Reason: disk.HooksMessages},
		{All: []string{`on("context_with_system"`}, Reason: disk.HooksMessages},
		{All: []string{`on("before_provider_request"`}, Reason: disk.HooksRequest},
		{All: []string{"setActiveTools("}, Reason: disk.HooksTools},
		{All: []string{`on("before_agent_start"`, "message:"}, Reason: disk.AddsToPrompts, OnPrompt: true},
		{All: []string{`on("tool_result"`, "content:"}, Reason: disk.AddsToResults},
		{All: []string{`on("tool_`}, OnTool: true},
	}}
}

// load names no servers: the releases that have any log their size.
func load(l *disk.Look) {
	if l.Release == forkName { // whose files are elsewhere
		return
	}
	own := l.Folder("PI_CODING_AGENT_DIR", ".pi/agent")
	local := disk.In(l.Project, ".pi")
	for _, dir := range append([]string{own}, l.From("")...) {
		l.Instructions(l.First(dir, "AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"))
	}
	l.Instructions(cmp.Or(l.First(local, "APPEND_SYSTEM.md"), l.First(own, "APPEND_SYSTEM.md")))
	for _, dir := range append(l.From(l.Root()), l.Home) {
		l.Skills("", disk.In(dir, ".agents/skills"))
	}
	for _, folder := range []string{own, local} {
		l.Skills("", disk.In(folder, "skills"))
		l.Plugins(l.List(disk.In(folder, "extensions"))...)
		settings := l.Settings(disk.In(folder, "settings.json"))
		for _, path := range settings.Get("extensions").Texts() {
			l.Plugins(l.Resolve(folder, path))
		}
		for _, entry := range settings.Get("packages").List() {
			if source := cmp.Or(entry.Text(), entry.Get("source").Text()); source != "" {
				dir := packageFolder(l, folder, source)
				l.Plugins(dir)
				l.Skills(filepath.Base(dir), disk.In(dir, "skills"))
			}
		}
	}
}

// packageFolder says where pi installs a package that the settings in a folder name.
func packageFolder(l *disk.Look, folder, source string) string {
	if spec, found := strings.CutPrefix(source, "npm:"); found {
		return disk.In(folder, "npm/node_modules/"+disk.PackageName(spec))
	}
	address, isGit := strings.CutPrefix(source, "git:")
	if !isGit && !strings.Contains(source, "://") {
		return l.Resolve(folder, source)
	}
	if strings.LastIndexByte(address, '@') > strings.LastIndexByte(address, '/') {
		address = disk.PackageName(address)
	}
	return disk.In(folder, "git/"+cmp.Or(reader.RemoteOf(address), address))
}
