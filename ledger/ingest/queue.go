package ingest

import (
	"context"
	"maps"
	"runtime/debug"
	"slices"
	"time"

	"github.com/burn/burn/ledger"
)

const (
	// A commit is due at this many records, or after this long.
	commitRecords  = 4_000
	commitInterval = 2 * time.Second
	// readersTurn is the least time that the ledger stays free between commits.
	// A writer that reopens at once starves every report.
	readersTurn = 20 * time.Millisecond
)

// queue gathers writes into few transactions.
type queue struct {
	writer  *ledger.Writer
	entries []ledger.Entry
	// notes is by key. An empty one deletes its key.
	notes   map[string][]byte
	records int
	commits int
	finally func(*ledger.Tx)
	flushed time.Time
}

func (q *queue) append(entries []ledger.Entry) {
	for i := range entries {
		q.records += entries[i].Len()
	}
	q.entries = append(q.entries, entries...)
}

func (q *queue) flushIfDue(ctx context.Context) error {
	idle := time.Since(q.flushed)
	if idle < readersTurn || idle < commitInterval && q.records < commitRecords {
		return nil
	}
	return q.flush(ctx)
}

// flush commits even when ctx has ended, provided that the ledger is free.
func (q *queue) flush(ctx context.Context) error {
	err := q.writer.Update(ctx, func(tx *ledger.Tx) error {
		for i, entry := range q.entries {
			q.entries[i] = ledger.Entry{} // its records can go once they are encoded
			if err := tx.Append(entry); err != nil {
				return err
			}
		}
		for _, key := range slices.Sorted(maps.Keys(q.notes)) {
			tx.SetNote(key, q.notes[key])
		}
		if q.finally != nil {
			q.finally(tx)
		}
		return nil
	})
	q.entries = nil
	clear(q.notes)
	q.records = 0
	q.commits++
	q.flushed = time.Now()
	return err
}

// freeMemory is for the steps that follow a large ingest. Each maps much of the
// file, which would come on top of the garbage that the step before has left.
func (q *queue) freeMemory() {
	if q.commits > 1 {
		debug.FreeOSMemory()
	}
}
