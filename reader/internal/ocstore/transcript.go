package ocstore

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/transcript"
)

// Transcript implements transcript.Reader. Where a message is in two
// generations of tables, the older one has more of it.
func (r *storeReader) Transcript(ctx context.Context, store reader.Store, sessionID string) (_ *transcript.Transcript, err error) {
	layout, err := r.openLayout(store)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, layout.Close()) }()
	keys, err := layout.unitsOf(sessionID)
	if err != nil {
		return nil, err
	}
	t := &transcriber{known: map[string]bool{}}
	for _, key := range keys {
		if err := layout.withHistory(key, func(h *history) error { return t.add(ctx, h) }); err != nil {
			return nil, err
		}
	}
	if !t.found {
		return nil, transcript.ErrNotFound
	}
	slices.SortStableFunc(t.Messages, func(a, b transcript.Message) int { return cmp.Compare(a.Time, b.Time) })
	t.joinSummaries()
	t.SnapshotDir = snapshotDir(filepath.Dir(store.Path), t.projectID, t.Messages)
	return &t.Transcript, nil
}

func (t *transcriber) add(ctx context.Context, h *history) error {
	if err := h.listEntries(); err != nil {
		return err
	}
	t.found = t.found || h.header.found || len(h.entries) > 0
	t.Title = cmp.Or(h.header.Title, t.Title)
	t.projectID = cmp.Or(h.header.ProjectID, t.projectID)
	t.Skipped = append(t.Skipped, h.skipped...)
	t.project = h.header.project()
	t.rows = h.rows
	for i := range h.entries {
		e := &h.entries[i]
		if t.known[e.id] {
			continue
		}
		t.current = transcript.Message{ID: e.id}
		t.rowType = e.rowType
		if err := cmp.Or(ctx.Err(), h.read(e, t)); err != nil {
			return err
		}
		if t.current.Role != "" {
			t.known[e.id] = true
			t.Messages = append(t.Messages, t.current)
		}
	}
	return nil
}

// joinSummaries folds each summary message of 1.x into the compaction before it.
func (t *transcriber) joinSummaries() {
	joined := t.Messages[:0]
	for _, message := range t.Messages {
		last := len(joined) - 1
		if message.Agent == "compaction" && last >= 0 && joined[last].Role == transcript.Compaction && joined[last].Model == "" && len(joined[last].Parts) == 0 {
			joined[last].Parts = message.Parts
			joined[last].Model = message.Model
			joined[last].Error = message.Error
		} else {
			joined = append(joined, message)
		}
	}
	t.Messages = joined
}

// snapshotDir finds the repository of a project's snapshots. Later releases
// keep one for each working folder, a level further down.
func snapshotDir(data, projectID string, messages []transcript.Message) string {
	dir := filepath.Join(data, "snapshot", filepath.Base(projectID))
	if files.IsDir(filepath.Join(dir, "objects")) {
		return dir
	}
	names, _ := files.Names(dir) // without it there is just no patch to show
	slices.Sort(names)
	holdsASnapshot := func(name string) bool {
		return slices.ContainsFunc(messages, func(m transcript.Message) bool {
			tree := m.SnapshotAfter
			if len(tree) < 3 {
				return false
			}
			_, err := files.Stat(filepath.Join(dir, name, "objects", tree[:2], tree[2:]))
			return err == nil
		})
	}
	if len(names) == 0 {
		return ""
	}
	return filepath.Join(dir, names[max(0, slices.IndexFunc(names, holdsASnapshot))])
}
