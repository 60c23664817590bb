package genai

import (
	"cmp"
	"slices"
	"strings"

	"github.com/burn/burn/reader/internal/disk"
)

// Instructions takes the files in some folders that have the names in the settings, or else the usual ones.
func Instructions(l *disk.Look, settings disk.Layers, dirs []string, usual ...string) {
	names := settings.Get("context", "fileName").Texts()
	if len(names) == 0 {
		names = usual
	}
	for _, dir := range dirs {
		for _, name := range names {
			l.Importing(nil, disk.In(dir, name))
		}
	}
}

// Extensions takes those in the agent's own folder. It gives their manifests, which may name servers.
func Extensions(l *disk.Look, own, manifestName, instructions string) (manifests disk.Layers) {
	switches := l.Settings(disk.In(own, "extensions/extension-enablement.json"))
	for _, dir := range l.List(disk.In(own, "extensions")) {
		manifest := l.Settings(disk.In(dir, manifestName))
		name := manifest.Get("name").Text()
		if name == "" || isTurnedOff(l.Project, switches.Get(name, "overrides").Texts()) {
			continue
		}
		manifests = append(manifests, manifest)
		l.Importing(nil, disk.In(dir, cmp.Or(manifest.Get("contextFileName").Text(), instructions)))
		l.Skills(name, disk.In(dir, "skills"))
		l.Subagents(name, disk.In(dir, "agents"))
		l.PluginHooks(dir, manifestName)
	}
	return manifests
}

// isTurnedOff goes by the last rule, such as "!/home/dev/*", that covers the project.
func isTurnedOff(project string, rules []string) bool {
	for _, rule := range slices.Backward(rules) {
		if disk.Within(strings.Trim(rule, "!*"), project) {
			return strings.HasPrefix(rule, "!")
		}
	}
	return false
}

// IsListedOff reports whether the settings leave a server out.
func IsListedOff(settings disk.Layers, server string) bool {
	allowed := settings.Get("mcp", "allowed").Texts()
	excluded := settings.Get("mcp", "excluded").Texts()
	return slices.Contains(excluded, server) || len(allowed) > 0 && !slices.Contains(allowed, server)
}
