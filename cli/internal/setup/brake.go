package setup

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/edit"
	"github.com/burn/burn/cli/internal/live"
)

// brakeHook is burn's hook on the event that follows each call to the model.
type brakeHook struct {
	hookList
	event string
}

func (b brakeHook) install(doc *edit.Document) {
	if b.event != live.ToolsRan || !b.claudeIsOld() {
		b.add(doc, b.event)
	}
}

func (b brakeHook) program(doc *edit.Document) string {
	for _, found := range b.find(doc) {
		if found.path[1] == b.event {
			return found.call[0]
		}
	}
	return ""
}

// lacksBrake reports whether setting an agent up again would add it.
func (m *Machine) lacksBrake(agent string) bool {
	return slices.ContainsFunc(m.parts(agent), func(p part) bool {
		if p.name != brake || p.isInstalled() {
			return false
		}
		var changes edit.Files
		_, err := p.change(&changes, p.install)
		return err == nil && len(changes.Changed()) > 0
	})
}

// BrakeLimit says what the brake cannot do in an agent, or what it costs there, or is "".
func (m *Machine) BrakeLimit(agent string) string {
	switch {
	case agent == "codex" && m.Stops:
		return "Codex cannot be stopped in the middle of a prompt, so there the brake gives a notice"
	case agent == "claude" && m.claudeIsOld():
		return "the brake needs Claude Code 2.1.140 or later; update it, send a prompt, and run `burn setup claude` again"
	case agent == "opencode" && m.Stops && cannotInstall(m.files(agent).Folders[0]):
		return "OpenCode 1 has not reached npm here, and with the brake's plugin it waits for another try at each start"
	}
	return ""
}

// brakePlugin is left out where it would only hold up OpenCode's start. The notice comes from the other plugin.
func (m *Machine) brakePlugin() part {
	p := m.ownPlugin(brake, brakeFile, brakeSource)
	if !m.Stops && cannotInstall(m.folder("opencode")) {
		p.install = p.remove
	}
	return p
}

// claudeIsOld goes by the latest log. Up to 2.1.80 at least, Claude Code
// ignores all of a settings file that names an event which it does not know.
func (m *Machine) claudeIsOld() bool {
	var latest string
	var written time.Time
	for _, folder := range m.files("claude").Folders {
		logs, _ := fs.Glob(os.DirFS(folder), "projects/*/*.jsonl") // fails only on a malformed pattern
		for _, name := range logs {
			path := filepath.Join(folder, name)
			if info, err := os.Stat(path); err == nil && info.ModTime().After(written) {
				latest, written = path, info.ModTime()
			}
		}
	}
	release := make([]int, 3)
	_, err := fmt.Sscanf(m.reader("claude").Agent().Hook.Release(latest), "%d.%d.%d", &release[0], &release[1], &release[2])
	return err == nil && slices.Compare(release, []int{2, 1, 140}) < 0
}
