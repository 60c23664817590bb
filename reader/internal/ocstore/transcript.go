package ocstore

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/observer"
	"github.com/burn/burn/reader/transcript"
)

// Transcripts implements transcript.Reader.
func (r *storeReader) Transcripts(ctx context.Context, store reader.Store, wanted map[string]bool, visit func(*transcript.Transcript)) error {
	if store.Layout == observer.Layout {
		return nil
	}
	layout, err := r.openLayout(store)
	if err != nil {
		return err
	}
	ids := maps.Keys(wanted)
	if e, isExport := layout.(*export); isExport { // there may be as many of these as there are sessions
		ids = slices.Values([]string{e.header.ID})
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for id := range ids {
		if wanted[id] {
			group.Go(func() error { return transcribe(ctx, layout, id, filepath.Dir(store.Path), visit) })
		}
	}
	return errors.Join(group.Wait(), layout.Close())
}

// transcribe reads the older generation of tables first, since it has more of a message that is in two.
func transcribe(ctx context.Context, layout layout, id, data string, visit func(*transcript.Transcript)) error {
	t := &transcriber{Transcript: transcript.Transcript{SessionID: id}, known: map[string]bool{}, replies: map[string]reply{}}
	for _, unit := range layout.UnitsOf(id) {
		if err := layout.withHistory(unit.Key, func(h *history) error { return t.add(ctx, h) }); err != nil {
			return err
		}
	}
	if !t.found {
		return nil
	}
	slices.SortStableFunc(t.Messages, func(a, b transcript.Message) int { return cmp.Compare(a.Time, b.Time) })
	t.deliverQueued()
	t.joinSummaries()
	if dir := filepath.Join(data, "snapshot", filepath.Base(t.projectID)); files.IsDir(dir) {
		t.SnapshotDir = sync.OnceValue(func() string { return snapshotDir(dir, t.Messages) })
	}
	visit(&t.Transcript)
	return nil
}

func (t *transcriber) add(ctx context.Context, h *history) error {
	if err := h.listEntries(); err != nil {
		return err
	}
	t.found = t.found || h.header.found || len(h.entries) > 0
	t.Title = cmp.Or(h.header.Title, t.Title)
	t.ParentID = cmp.Or(h.header.ParentID, t.ParentID)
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
func snapshotDir(dir string, messages []transcript.Message) string {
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
		return dir
	}
	return filepath.Join(dir, names[max(0, slices.IndexFunc(names, holdsASnapshot))])
}
