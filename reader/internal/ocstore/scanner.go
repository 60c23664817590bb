package ocstore

import (
	"context"
	"maps"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/sqlitero"
)

type scanner struct {
	layout
	product Product
}

func (s *scanner) Read(ctx context.Context, unit reader.Unit, cursor reader.Cursor) (batches []reader.Batch, next reader.Cursor, err error) {
	err = s.withHistory(unit.Key, func(h *history) error {
		h.product = s.product
		h.active = unit.Active
		if h.age == exported { // an older export may have been saved over a newer one
			cursor = reader.Cursor{}
		}
		if err := h.loadChanged(ctx, cursor); err != nil {
			return err
		}
		batch := h.records()
		var lost []string
		next, batch.Undone, lost = h.advance(cursor)
		if len(lost) > 0 {
			h.allowForLoss(&batch, lost)
		}
		batches = []reader.Batch{batch}
		return nil
	})
	return batches, next, err
}

// loadChanged reads the new and changed messages, and their neighbours as far as
// the nearest anchor on each side. A compaction depends on nothing
// beyond the anchors on either side of it.
func (h *history) loadChanged(ctx context.Context, cursor reader.Cursor) error {
	decoder := decoders.Get().(*decoder)
	defer decoders.Put(decoder)
	load := func(e *entry, read reading) error { return decoder.load(ctx, h, e, read) }
	if len(cursor.SeenMessageIDs) == 0 && h.readAll != nil {
		err := h.readAll(load)
		h.sort()
		return err
	}
	if err := h.listEntries(); err != nil {
		return err
	}
	seen := make(map[string]reader.Seen, len(cursor.SeenMessageIDs))
	for _, message := range cursor.SeenMessageIDs {
		seen[message.ID] = message
	}
	for i := range h.entries {
		e := &h.entries[i]
		unchanged, err := h.unchanged(e, seen[e.id])
		if err == nil && !unchanged {
			err = load(e, h.read)
		}
		if err != nil {
			return err
		}
	}
	h.sort()
	for _, step := range []int{-1, +1} {
		if err := h.widen(load, step); err != nil {
			return err
		}
	}
	return nil
}

func (h *history) unchanged(e *entry, seen reader.Seen) (_ bool, err error) {
	if seen.ID == "" {
		return false, nil
	}
	e.time = seen.Time
	e.stamp, err = h.stamp(e)
	return h.cursorStamp(e) == seen.Stamp, err
}

// cursorStamp covers the part of the header that a message's records depend on.
func (h *history) cursorStamp(e *entry) reader.Hash {
	return e.stamp + reader.Hash(h.header.Time.Created)
}

// widen extends every run of loaded messages, in one direction, to an anchor
// that was not loaded before.
func (h *history) widen(load loader, step int) error {
	order := slices.All(h.entries)
	if step < 0 {
		order = slices.Backward(h.entries)
	}
	widening := false
	for i := range order {
		switch e := &h.entries[i]; {
		case e.message != nil:
			widening = !e.message.bound
		case widening:
			if err := load(e, h.read); err != nil {
				return err
			}
			e.message.bound = e.message.anchors()
			widening = !e.message.bound
		}
	}
	return nil
}

// allowForLoss keeps what was learnt from messages that have since gone.
func (h *history) allowForLoss(batch *reader.Batch, lost []string) {
	for i := range batch.Compactions {
		batch.Compactions[i].Lossy = true
	}
	if slices.Contains(lost, h.header.Revert.MessageID) {
		batch.Session = nil
	}
}

// advance gives the next cursor, and the ids of the messages that have gone:
// undone by a revert, or else lost.
func (h *history) advance(cursor reader.Cursor) (next reader.Cursor, undone, lost []string) {
	missing := make(map[string]bool, len(cursor.SeenMessageIDs))
	for _, message := range cursor.SeenMessageIDs {
		missing[message.ID] = true
	}
	for _, id := range cursor.Open {
		missing[id] = true
	}
	next.Skipped = h.skipped
	next.SeenMessageIDs = make([]reader.Seen, 0, len(h.entries))
	grew := false
	for i := range h.entries {
		e := &h.entries[i]
		grew = grew || !missing[e.id]
		delete(missing, e.id)
		if e.message == nil || e.message.settled() {
			next.SeenMessageIDs = append(next.SeenMessageIDs, reader.Seen{ID: e.id, Time: e.time, Stamp: h.cursorStamp(e)})
		} else {
			next.Open = append(next.Open, e.id)
		}
	}
	next.Watching = len(next.Open) > 0 || len(next.Skipped) > 0
	gone := slices.Sorted(maps.Keys(missing))
	// It is the next prompt that deletes reverted messages. Without one, this is
	// an older copy of the store or a session being deleted.
	if grew {
		return next, gone, nil
	}
	next.Open = append(next.Open, gone...)
	return next, nil, gone
}

// SubagentsOf implements reader.SessionScanner, for a database. It goes by their
// own rows, since OpenCode 2 names a subagent in its parent only once it has ended.
func (s *scanner) SubagentsOf(sessionID string, since reader.Millis) (ids []string) {
	d, isDatabase := s.layout.(*database)
	if !isDatabase {
		return nil
	}
	for _, g := range d.generations {
		_ = d.Read(func(c *sqlitero.Conn) error { // an ingest names what cannot be read
			return c.Each("SELECT id, time_updated FROM "+g.sessions+" WHERE parent_id = ?", sessionID, func(row sqlitero.Row) {
				if reader.Millis(row.ColumnInt64(1)) >= since {
					ids = append(ids, row.ColumnText(0))
				}
			})
		})
	}
	return ids
}
