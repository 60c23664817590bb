package ocstore

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// tree is the layout of 1.0 and 1.1: one JSON file for each record, at
// session/<project>/<session>, message/<session>/<message> and
// part/<message>/<part>.
type tree struct {
	root string
	// sessionFiles has the path of each session's own record.
	sessionFiles map[string]string
	worktrees    sync.Map // by project id
}

func (*tree) Close() error { return nil }

func (t *tree) List(ctx context.Context) ([]reader.Unit, []reader.Skip, error) {
	ids, err := files.Names(filepath.Join(t.root, "message"))
	if err != nil {
		return nil, nil, err
	}
	ids = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(ids, maps.Keys(t.sessionFiles)))))
	units := make([]reader.Unit, len(ids))
	touched := make([]reader.Millis, len(ids))
	for i, id := range ids {
		// A failed stat leaves zeros; reading the unit will name the cause.
		session, _ := files.Stat(t.sessionFiles[id])
		messages, _ := files.Stat(filepath.Join(t.root, "message", id))
		units[i] = reader.Unit{Key: id, Stamp: session.Stamp + messages.Stamp}
		touched[i] = max(session.Modified, messages.Modified)
	}
	markActive(units, touched)
	return units, nil, ctx.Err()
}

func openTree(root string) (*tree, error) {
	t := &tree{root: root, sessionFiles: map[string]string{}}
	projects, err := files.Names(filepath.Join(t.root, "session"))
	slices.Sort(projects)
	for i := 0; i < len(projects) && err == nil; i++ {
		dir := filepath.Join(t.root, "session", projects[i])
		var names []string
		names, err = files.Names(dir)
		for _, name := range onlyJSON(names) {
			t.sessionFiles[strings.TrimSuffix(name, ".json")] = filepath.Join(dir, name)
		}
	}
	return t, err
}

func (t *tree) UnitsOf(sessionID string) []reader.Unit {
	if !filepath.IsLocal(sessionID) {
		return nil
	}
	return []reader.Unit{{Key: sessionID}}
}

func (t *tree) withHistory(id string, use func(*history) error) error {
	walk := treeWalks.Get().(*treeWalk)
	defer treeWalks.Put(walk)
	h := &history{id: id, age: jsonFiles, stamp: walk.stamp, read: walk.read, name: walk.name}
	h.readAll = func(load loader) error { return walk.readAll(h, load) }
	if path := t.sessionFiles[id]; path != "" {
		_, err := walk.load(files.Folder{}, path, func(data []byte) (err error) {
			h.header, err = decodeHeader(data)
			return err
		})
		if err != nil && !files.Missing(err) {
			h.skipped = append(h.skipped, files.Skip(path, err))
		}
		h.header.worktree = t.worktree(h.header.ProjectID)
	}
	var err error
	walk.root = t.root
	if walk.messages, err = files.OpenFolder(filepath.Join(t.root, "message", id)); files.Missing(err) {
		return use(h)
	} else if err != nil {
		return err
	}
	defer walk.messages.Close()
	if walk.parts, walk.partsErr = files.OpenFolder(filepath.Join(t.root, "part")); walk.partsErr == nil {
		defer walk.parts.Close()
	}
	names, err := walk.messages.Names()
	if err != nil {
		return err
	}
	for _, name := range onlyJSON(names) {
		h.entries = append(h.entries, entry{id: strings.TrimSuffix(name, ".json")})
	}
	return use(h)
}

// worktree is empty if the project's file is unreadable; the session's own
// folder then stands in.
func (t *tree) worktree(projectID string) string {
	if known, ok := t.worktrees.Load(projectID); ok {
		return known.(string)
	}
	var project struct {
		Worktree string `json:"worktree"`
	}
	data, _ := files.ReadSmall(filepath.Join(t.root, "project", filepath.Base(projectID)+".json"))
	_ = jsonrec.Decode(data, &project)
	t.worktrees.Store(projectID, project.Worktree)
	return project.Worktree
}

func onlyJSON(names []string) []string {
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, ".json") })
	slices.Sort(names)
	return names
}
