package advice

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
)

// Why a setting is left to the user.
const (
	noSuchServer   = "That file does not define the server: turn it off in the project or plugin that does."
	RaisesOwnLimit = "It would raise a limit that you have set: check first that the model allows it."
	noSuchProject  = "That project's folder is not on this machine."
)

// Agent is one release on one machine, for the length of one question.
type Agent struct {
	reader.Machine
	Release string
	// Files are those that it reads values from and that edits go to: at first, the main ones.
	Files *reader.Files
	// Raising means that a limit is meant to go up.
	Raising bool
}

func (t *Table) agent(machine reader.Machine, version string) *Agent {
	on := &Agent{Machine: machine, Release: version, Files: &reader.Files{}}
	on.Home = cmp.Or(on.Home, "~")
	if on.Getenv == nil {
		on.Getenv = func(string) string { return "" }
	}
	if machine.Value == nil {
		on.Machine.Value = func(string, ...string) any { return nil }
	}
	if t.Locate != nil {
		*on.Files = t.Locate(on)
	}
	return on
}

// Full gives the path that a variable's value stands for, or "".
func (on *Agent) Full(path string) string {
	path = strings.TrimSpace(path)
	if path == "" {
		return ""
	}
	if full, inHome := on.Expand(path); inHome {
		return full
	}
	full, _ := filepath.Abs(path) // it fails only with no working folder
	return cmp.Or(full, path)
}

// Folder is where a variable says, or else in the home folder.
func (on *Agent) Folder(variable, underHome string) string {
	return cmp.Or(on.Full(on.Getenv(variable)), filepath.Join(on.Home, underHome))
}

// System gives an administrator's folder, from its name on each system.
func (on *Agent) System(linux, mac, windowsVariable, windows string) string {
	switch runtime.GOOS {
	case "darwin":
		return filepath.Join(on.Root, "/Library/Application Support", mac)
	case "windows":
		return filepath.Join(on.Getenv(windowsVariable), windows)
	}
	return filepath.Join(on.Root, "/etc", linux)
}

// OneFile is for settings that are all in one.
func OneFile(folder, name string) reader.Files {
	return reader.Files{Folders: []string{folder}, Names: []string{name}, Usual: name}
}

// Value gives what the agent goes by outside any project, or nil.
func (on *Agent) Value(key ...string) any { return on.ValueIn("", key...) }

// ValueIn is Value for a project.
func (on *Agent) ValueIn(project string, key ...string) any {
	for _, path := range slices.Backward(on.Files.Ranked(on.Files.Folders[0], project)) {
		if value := on.Machine.Value(path, key...); value != nil {
			return value
		}
	}
	return nil
}

// Written is Value for the one file that edits go to.
func (on *Agent) Written(key ...string) any { return on.Machine.Value(on.Files.Targets("")[0], key...) }

// Number takes one in quotes too. It is zero for anything else.
func (on *Agent) Number(key ...string) float64 {
	number, _ := strconv.ParseFloat(fmt.Sprint(on.Value(key...)), 64)
	return number
}

// Entry gives a server's name as the file that edits go to spells it. The logs may have _ for other marks.
func (on *Agent) Entry(server, key string) (name string, found bool) {
	entries, _ := on.Written(key).(map[string]any)
	if entries[server] != nil {
		return server, true
	}
	loose := strings.NewReplacer("-", "_", ".", "_", " ", "_").Replace
	names := slices.DeleteFunc(slices.Collect(maps.Keys(entries)), func(name string) bool { return loose(name) != loose(server) })
	if len(names) != 1 {
		return server, false
	}
	return names[0], true
}

// TurnOff disables a server in its entry under a key, and says how to paste that. It is
// for an agent that refuses an entry with no command or URL, so the entry must be there.
func (on *Agent) TurnOff(server, key, how string) reader.Setting {
	name, found := on.Entry(server, key)
	setting := Pasted(Edits("", Set(false, key, name, "enabled")), how)
	if !found {
		return ByHand(setting, noSuchServer)
	}
	return setting
}

// AtMost sets a limit, but keeps a lower one of the user's or, when Raising, a higher one.
func (on *Agent) AtMost(most int64, key ...string) reader.SettingEdit {
	return Set(int64(on.furthest(float64(most), key)), key...)
}

// ShareAtMost is AtMost for a share of a window.
func (on *Agent) ShareAtMost(most float64, key ...string) reader.SettingEdit {
	return Set(on.furthest(most, key), key...)
}

func (on *Agent) furthest(most float64, key []string) float64 {
	switch own := on.Number(key...); {
	case own <= 0:
		return most
	case on.Raising:
		return max(own, most)
	default:
		return min(own, most)
	}
}

// Set gives a key a value.
func Set(value any, key ...string) reader.SettingEdit {
	return reader.SettingEdit{Key: key, Value: value}
}

// Add puts a value in a list.
func Add(value any, key ...string) reader.SettingEdit {
	return reader.SettingEdit{Key: key, Value: value, Add: true}
}

// For narrows edits to a project, which may be "".
func For(project string, edits ...reader.SettingEdit) []reader.SettingEdit {
	for i := range edits {
		edits[i].Project = project
	}
	return edits
}

// Edits is what an agent's function gives its table.
func Edits(note string, edits ...reader.SettingEdit) reader.Setting {
	return reader.Setting{Note: note, Catch: note, Edits: edits}
}

// Pasted adds to a note what only someone who pastes the text must know.
func Pasted(setting reader.Setting, how string) reader.Setting {
	setting.Note += " " + how
	return setting
}

// ByHand leaves a setting to the user, and says why.
func ByHand(setting reader.Setting, why string) reader.Setting {
	setting.ByHand = true
	return Pasted(setting, why)
}

// worded finds each edit's files, and gives the setting its text.
func (on *Agent) worded(draft reader.Setting) reader.Setting {
	var edits []reader.SettingEdit
	for _, edit := range draft.Edits {
		if edit.File == reader.ShellProfile {
			edits = append(edits, edit)
			draft.ByHand = true
			continue
		}
		if edit.Project != "" && !files.IsDir(edit.Project) && !draft.ByHand {
			draft = ByHand(draft, noSuchProject)
		}
		edit.Among = cmp.Or(edit.Among, on.Files)
		for _, edit.Path = range edit.Among.Targets(edit.Project) {
			edit.File = edit.Path
			if rest, inHome := strings.CutPrefix(edit.Path, filepath.Clean(on.Home)+string(filepath.Separator)); inHome {
				edit.File = "~/" + filepath.ToSlash(rest)
			}
			edits = append(edits, edit)
		}
	}
	setting := reader.NewSetting(draft.Note, edits...)
	setting.Catch = draft.Catch
	setting.ByHand = draft.ByHand
	setting.Rivals = draft.Rivals
	setting.Wider = draft.Wider
	return setting
}
