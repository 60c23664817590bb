// Package setup installs burn in an agent. A request goes in, and the changes to
// the agent's files come out, to be shown before they are applied.
package setup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/edit"
	"github.com/burn/burn/reader"
)

// Agents names those that burn can be installed in.
var Agents = []string{"claude", "codex", "opencode"}

// What can be installed.
const (
	statusLine = "status line"
	hooks      = "hooks"
	brake      = "brake"
	plugin     = "plugin"
	server     = "MCP server"
)

// Machine says where the agents and burn are.
type Machine struct {
	reader.Machine
	// Project is the working folder.
	Project string
	// Program is burn's full path. Ledger, if set, is for each of its commands to name.
	Program, Ledger string
	// StartedAs is the name or path that burn was started by, which may be a wrapper's.
	StartedAs string
	// Variables are those that locate the stores and the settings, and are set.
	Variables map[string]string
	// Stops is whether the user has set the brake to stop work.
	Stops bool
	// Windows is whether this is Windows, and GitBash whether Claude Code runs commands in that there.
	Windows, GitBash bool

	burns map[string]bool
}

// part is something that burn installs, in one file. Its functions take the
// file's text, which is nil if there is no file.
type part struct {
	name, path string
	// own means that the whole file is burn's.
	own             bool
	install, remove func(text []byte) ([]byte, error)
	// program gives the burn that the installed part runs, or "".
	program func(text []byte) (string, error)
	// mentionedIn looks for the part in a text that cannot be parsed.
	mentionedIn func(text string) bool
}

// installed gives the burn that the part runs now, or "".
func (p *part) installed() (program string, _ error) {
	text, err := edit.ReadFile(p.path)
	if err != nil {
		return "", err
	}
	return p.program(text)
}

func (p *part) isInstalled() bool {
	program, _ := p.installed()
	return program != ""
}

// mayBeInstalled is for a file that cannot be edited. One that cannot even be read is
// taken to have burn if burn has left a backup of it.
func (p *part) mayBeInstalled() bool {
	text, err := edit.ReadFile(p.path)
	if err != nil {
		return edit.Exists(p.path + backupSuffix)
	}
	return p.isInstalled() || p.mentionedIn(strings.ReplaceAll(string(text), "\x00", "")) // as in UTF-16
}

func (m *Machine) parts(agent string) []part {
	switch agent {
	case "claude":
		return m.claudeParts()
	case "codex":
		return m.codexParts()
	}
	return m.openCodeParts()
}

func (m *Machine) reader(agent string) reader.Reader { return agents.All(m.Env).Named(agent) }

// files says where an agent's newest release keeps its settings.
func (m *Machine) files(agent string) *reader.Files {
	return new(m.reader(agent).(reader.LocalAdviser).SettingsFiles(m.Machine, ""))
}

// folder is the user's own.
func (m *Machine) folder(agent string) string { return m.files(agent).Folders[0] }

// change gives the text of the part's file after it.
func (p *part) change(changes *edit.Files, change func([]byte) ([]byte, error)) ([]byte, error) {
	file, err := changes.Open(p.path)
	if err != nil {
		return nil, err
	}
	after, err := change(file.After)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.path, err)
	}
	file.After = after
	file.Own = p.own
	return after, nil
}

// Install gives the changes that are still needed. It adds the MCP server only on request.
func (m *Machine) Install(agent string, withServer bool) (changes edit.Files, _ error) {
	for _, p := range m.parts(agent) {
		if p.name == server && !withServer && !p.isInstalled() {
			continue
		}
		after, err := p.change(&changes, p.install)
		if err != nil {
			return nil, edit.Unchanged(err)
		}
		if program, _ := p.program(after); program == "" && p.name == server {
			return nil, edit.Unchanged(fmt.Errorf("%s has another MCP server named burn; rename it, or leave out --mcp", p.path))
		}
	}
	return changes.Changed(), nil
}

// Remove gives the changes that take all of burn out again, or only its MCP
// server, and says what they leave alone.
func (m *Machine) Remove(agent string, onlyServer bool) (changes edit.Files, left []string, _ error) {
	for _, p := range m.parts(agent) {
		if p.name != server && onlyServer {
			continue
		}
		after, err := p.change(&changes, p.remove)
		if err != nil && p.mayBeInstalled() {
			return nil, nil, edit.Unchanged(err)
		}
		if err != nil {
			left = append(left, fmt.Sprintf("%v; it shows no sign of burn, and is left alone", err))
		} else if program, _ := p.program(after); program != "" {
			left = append(left, fmt.Sprintf("%s runs burn's %s inside a command of your own; take it out by hand", p.path, p.name))
		}
	}
	for _, file := range changes.Changed() {
		dropIfCreated(file)
		preferBackup(file, m.parts(agent))
	}
	return changes.Changed(), slices.Compact(left), nil
}
