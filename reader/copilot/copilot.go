package copilot

import (
	"cmp"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/internal/sqlitero"
)

// Copilot's folder holds:
//
//	session-state/<session>/events.jsonl
//	session-state/<session>/workspace.yaml
//	session-store.db
var folder = kit.Folder{
	Path: ".copilot/" + stateFolder, Depth: 1, IsSession: isLog,
	Companions: func(log string) []string { return []string{workspacePath(log)} },
}

const (
	stateFolder  = "session-state"
	logName      = "events.jsonl"
	databaseName = "session-store.db"
)

// New returns the reader, which also implements reader.Adviser and transcript.Reader.
func New(env reader.Env) reader.Reader {
	stamped := folder
	stamped.Shared = stampDatabase
	return kit.New(kit.Format{
		Agent: func() reader.Agent {
			return search(env).Describe(reader.Agent{Source: "copilot-cli", Aliases: []string{"copilot"}, Version: 2, Items: tools.Items()})
		},
		Advice: &adviceTable, Disk: onDisk(env), Layout: "session events", Roots: roots, List: stamped.List, SessionOf: idInPath, Open: open,
	})
}

func search(env reader.Env) *kit.Search {
	s := &kit.Search{Env: env}
	if dir := s.Variable("COPILOT_HOME"); dir != "" {
		s.Add(dir, stateFolder)
		return s
	}
	s.Add(env.Home, folder.Path)
	// Early releases kept it here, until a later one moves it.
	if state := env.Getenv("XDG_STATE_HOME"); state != "" && files.IsDir(filepath.Join(state, folder.Path)) {
		s.Add(state, folder.Path)
	}
	return s
}

func roots(path string) []string {
	if filepath.Base(path) == databaseName {
		return []string{filepath.Join(filepath.Dir(path), stateFolder)}
	}
	return folder.Roots(path)
}

// stampDatabase adds two: the first is zero just after a write, and the second misses the write-ahead log.
func stampDatabase(root string) reader.Hash {
	database := folder.Beside(root, databaseName)
	return sqlitero.Stamp(database) + jsonl.Stamp(database)
}

// isLog goes by the name inside Copilot's own folder, and elsewhere looks inside.
func isLog(dir, name string) bool {
	path := filepath.Join(dir, name)
	if filepath.Ext(name) != ".jsonl" {
		return false
	}
	return idInPath(path) != "" || kit.Opens(path, func(first *event) bool { return first.Type == "session.start" && first.Data.SessionID != "" })
}

// idInPath gives the session of a log in Copilot's own folder. Early releases gave it no folder of its own.
func idInPath(log string) string {
	named := strings.TrimSuffix(log, ".jsonl")
	if filepath.Base(log) == logName {
		named = filepath.Dir(log)
	}
	if filepath.Base(filepath.Dir(named)) != stateFolder {
		return ""
	}
	return filepath.Base(named)
}

func workspacePath(log string) string { return filepath.Join(filepath.Dir(log), "workspace.yaml") }

// entitle gives no title for a file that is missing or damaged, since it holds only labels.
func (p *parser) entitle() {
	var workspace struct {
		Name, Summary string
		UserNamed     bool `yaml:"user_named"`
	}
	data, _ := files.ReadSmall(workspacePath(p.Path))
	_ = yaml.Unmarshal(data, &workspace)
	p.Title = cmp.Or(workspace.Name, workspace.Summary)
	// Any other name may be the first prompt, which takes that prompt to rule out.
	isCut := strings.HasSuffix(p.Title, "...") || strings.HasSuffix(p.Title, "…")
	switch {
	case workspace.UserNamed:
	case isCut:
		p.DropTitle()
	case p.Openings == nil || p.LostOpening:
		p.Title = ""
	}
}
