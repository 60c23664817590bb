// Package disk finds what an agent loads from the disk: instruction files,
// skills, subagents, MCP servers, plugins and hooks. An agent's rules for where
// to look go in. Out come the sizes of what it sends with every call, and what
// can write to a request. It reads text, and runs nothing.
package disk

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/burn/burn/reader"
)

// Files describes those of one agent. It implements reader.DiskReader.
type Files struct {
	Env reader.Env
	// Load tells the look where the agent's files are.
	Load func(*Look)
	// SkillWrapping is the bytes that the agent puts around a skill's name and description.
	SkillWrapping int64
	// HidesSkillUse means that its log may not show that a skill was used.
	HidesSkillUse bool
	// Releases has the oldest first.
	Releases []Measured
	// CodeMarks are for its plugins, and Events for the hooks that run a command.
	CodeMarks []Mark
	Events    map[string]Event
}

// Disk implements reader.DiskReader.
func (f *Files) Disk() reader.Disk { return &visit{agent: f, seen: memory{}} }

type visit struct {
	agent *Files
	seen  memory
}

func (v *visit) Loads(project, release string) ([]reader.Loaded, []reader.Skip) {
	l := v.agent.newLook(project, release, v.seen)
	if v.agent.Load != nil && l.IsDir(l.Project) {
		v.agent.Load(l)
	}
	for i := range l.loaded {
		l.addLinks(&l.loaded[i])
	}
	return l.loaded, l.skipped
}

// Look gathers what one release of an agent loads in one folder.
type Look struct {
	reader.Env
	Project, Release string

	agent   *Files
	seen    memory
	loaded  []reader.Loaded
	skipped []reader.Skip
	// taken has what is loaded already, since an agent sends nothing twice.
	taken map[[2]string]bool
	// Plugins and hooks are read only when suspects are asked for.
	plugins []string
	hooks   []hook
}

func (f *Files) newLook(project, release string, seen memory) *Look {
	return &Look{Env: f.Env, Project: filepath.Clean(project), Release: release, agent: f, seen: seen, taken: map[[2]string]bool{}}
}

// LoggedInside says that the log counts what was loaded of a kind as part of something
// larger. It leaves out what is not within the folder, unless that is "".
func (l *Look) LoggedInside(larger, kind reader.PrefixKind, dir string) {
	for i := range l.loaded {
		if loaded := &l.loaded[i]; loaded.Kind == kind && (dir == "" || Within(dir, loaded.File.Path)) {
			loaded.Inside = larger
		}
	}
}

// isFirst reports whether this is the first thing of its sort and name.
func (l *Look) isFirst(sort, name string) bool {
	key := [2]string{sort, name}
	first := !l.taken[key]
	l.taken[key] = true
	return first
}

// Folder gives the folder that a variable names, or else one in the user's home.
func (l *Look) Folder(variable, inHome string) string {
	if dir := strings.TrimSpace(l.Getenv(variable)); dir != "" {
		return l.Resolve(l.Project, dir)
	}
	return l.InHome(inHome)
}

// Resolve takes a path as a user writes it in a file of the folder dir.
func (l *Look) Resolve(dir, path string) string {
	if full, inHome := l.Expand(path); inHome {
		return full
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return In(dir, path)
}

// In joins a path to a folder. It gives "" if the folder is not known.
func In(dir, path string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, path)
}

// Root is the top of the project's git checkout, or the project's own folder if it is in none.
func (l *Look) Root() string {
	for _, dir := range slices.Backward(l.From("")) {
		if l.Exists(In(dir, ".git")) {
			return dir
		}
	}
	return l.Project
}

// From lists the folders from top down to the project's. If top is not above
// that, they start at the root of the file system.
func (l *Look) From(top string) []string {
	dirs := []string{l.Project}
	for dir := l.Project; dir != top && dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	slices.Reverse(dirs)
	return dirs
}

// Within reports whether a path is dir, or lies inside it.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Slug is the name under which Claude Code and Qwen Code keep a folder's data.
func Slug(dir string) string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, dir)
}
