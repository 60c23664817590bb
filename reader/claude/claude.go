package claude

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

const (
	provider = "anthropic"
	// desktopFolder holds a Claude Code folder for each Claude Desktop session.
	desktopFolder = "local-agent-mode-sessions"
)

// New returns the reader, which also implements reader.Adviser and transcript.Reader.
func New(env reader.Env) reader.Reader {
	return kit.New(kit.Format{
		Agent: func() reader.Agent {
			return reader.Agent{Source: "claude-code", Aliases: []string{"claude"}, Version: 3, Items: tools.Items(), Hook: hook(env), Homes: withMoved(homes(env))}
		},
		Advice: &adviceTable, Disk: onDisk(env), Layout: "session logs", Roots: roots, List: list,
		SessionOf: idInName, Read: read,
	})
}

// configDirs takes a list, unless a folder has that name.
func configDirs(getenv func(string) string) []string {
	given := getenv("CLAUDE_CONFIG_DIR")
	if files.IsDir(given) {
		return []string{given}
	}
	return strings.Split(given, ",")
}

func homes(env reader.Env) []string {
	var homes []string
	for _, dir := range configDirs(env.Getenv) {
		dir = strings.TrimSpace(dir)
		if dir != "" {
			homes = append(homes, filepath.Join(dir, "projects"))
		}
	}
	if len(homes) > 0 || env.Home == "" {
		return homes
	}
	config := env.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(config) {
		config = filepath.Join(env.Home, ".config")
	}
	homes = []string{filepath.Join(env.Home, ".claude", "projects"), filepath.Join(config, "claude", "projects")}
	for _, data := range desktopData(env) {
		if desktop := filepath.Join(data, "Claude", desktopFolder); files.IsDir(desktop) && !slices.Contains(homes, desktop) {
			homes = append(homes, desktop)
		}
	}
	return homes
}

// withMoved adds the folder that a home's settings send the logs to. The earlier logs stay where they were.
func withMoved(homes []string) []string {
	for _, home := range homes {
		settings, _ := files.ReadSmall(filepath.Join(filepath.Dir(home), "settings.json")) // most have none
		moved := filepath.Join(jsonrec.TextAt(settings, "env.CLAUDE_CONFIG_DIR"), "projects")
		if filepath.IsAbs(moved) && !slices.Contains(homes, moved) {
			homes = append(homes, moved)
		}
	}
	return homes
}

// desktopData lists the folders in which Claude Desktop may have its own, on any system.
func desktopData(env reader.Env) []string {
	home := env.Home
	folders := []string{
		filepath.Join(home, "Library", "Application Support"),
		filepath.Join(home, ".config"),
		cmp.Or(env.Getenv("APPDATA"), filepath.Join(home, "AppData", "Roaming")),
	}
	// An app from the Microsoft Store has a roaming folder inside its package's.
	packages := filepath.Join(cmp.Or(env.Getenv("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local")), "Packages")
	names, _ := files.Names(packages) // unreadable is as good as absent
	slices.Sort(names)
	for _, name := range names {
		if strings.Contains(name, "Claude") {
			folders = append(folders, filepath.Join(packages, name, "LocalCache", "Roaming"))
		}
	}
	return folders
}

// roots takes a home folder, Claude Code's folder, any folder of logs inside
// that, or one log.
func roots(path string) []string {
	patterns := []string{"projects", ".claude/projects", ".config/claude/projects"}
	if filepath.Base(path) == desktopFolder {
		patterns = []string{"*/.claude/projects", "*/*/.claude/projects", "*/*/*/.claude/projects", "*/*/*/*/.claude/projects"}
	}
	var found []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(os.DirFS(path), pattern) // fails only on a malformed pattern
		for _, match := range matches {
			found = append(found, filepath.Join(path, match))
		}
	}
	if len(found) == 0 {
		return []string{path}
	}
	return found
}

func read(ctx context.Context, file *kit.File) error {
	file.Log.ID = logID(file.Path)
	if filepath.Base(file.Path) == callsName {
		return readCalls(ctx, file)
	}
	p := newParser(ctx, file)
	defer parsers.Put(p)
	file.Context = p.companions()
	if err := file.Lines(ctx, &p.logState, p.visit); err != nil {
		return err
	}
	if p.Lacking != "" {
		file.Watch(jsonl.Stamp(p.sibling(p.Lacking)) != p.LackingStamp)
	}
	p.settleSummaries()
	p.main().finish()
	for _, subagent := range p.Inline {
		p.stepOf(subagent).finish()
	}
	return nil
}
