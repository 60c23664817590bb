package ingest

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

const (
	// maxWorkers bounds memory on large machines, where the disk is the limit.
	maxWorkers = 8
	// cursorsAtOnce bounds memory when a whole large store is read again.
	cursorsAtOnce = 256
)

// job is one unit on its way from its old cursor to the queue.
type job struct {
	unit    reader.Unit
	mark    *mark
	note    string // the stored cursor
	cursor  reader.Cursor
	batches []reader.Batch
	err     error
}

// readUnits parses units in parallel, and queues them from this goroutine alone.
func (p *pass) readUnits(ctx context.Context, scanner reader.Scanner, units []reader.Unit) error {
	stoppable, stop := context.WithCancel(ctx)
	defer stop()
	jobs := make([]*job, len(units))
	for i, unit := range units {
		jobs[i] = &job{unit: unit, mark: p.marks[unit.Key]}
	}
	done := make(chan *job, 16) // room to go on parsing during a commit
	var parseErr error
	go func() {
		defer close(done)
		parseErr = p.parse(stoppable, scanner, jobs, done)
	}()
	var err error
	finished := 0
	for job := range done {
		if err != nil || job.err != nil && ctx.Err() != nil {
			continue
		}
		p.accept(ctx, job)
		finished++
		if p.Progress != nil {
			p.Progress(p.store, finished, len(units))
		}
		if err = p.queue.flushIfDue(ctx); err != nil {
			stop()
		}
	}
	return cmp.Or(err, parseErr, ctx.Err())
}

func (p *pass) parse(ctx context.Context, scanner reader.Scanner, jobs []*job, done chan<- *job) error {
	var workers errgroup.Group
	workers.SetLimit(min(runtime.GOMAXPROCS(0), maxWorkers))
	defer workers.Wait() //nolint:errcheck // each job has its own error
	for chunk := range slices.Chunk(jobs, cursorsAtOnce) {
		if err := p.loadCursors(ctx, chunk); err != nil {
			return err
		}
		for i, job := range chunk {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			chunk[i] = nil // or its records would outlive their commit
			workers.Go(func() error {
				job.batches, job.cursor, job.err = readSafely(ctx, scanner, job)
				done <- job
				return nil
			})
		}
	}
	return nil
}

func (p *pass) loadCursors(ctx context.Context, jobs []*job) error {
	if !slices.ContainsFunc(jobs, func(j *job) bool { return j.mark != nil }) {
		return nil
	}
	return p.ledger.View(ctx, func(view *ledger.View) error {
		for _, job := range jobs {
			job.note = view.Note(cursorPrefix + p.prefix + job.unit.Key)
			switch cursor := decodeNote(job.note, codeCursor); {
			case cursor == nil:
			case p.resumable(job.mark):
				job.cursor = *cursor
				job.cursor.Skipped = slices.Clone(job.mark.skipped)
			default:
				job.cursor = rewound(*cursor)
			}
		}
		return nil
	})
}

// readSafely keeps a reader's bug, or its driver's, to the unit that set it off.
func readSafely(ctx context.Context, scanner reader.Scanner, j *job) (batches []reader.Batch, next reader.Cursor, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("reading %s failed: %v", j.unit.Key, cause)
		}
	}()
	return scanner.Read(ctx, j.unit, j.cursor)
}

// accept queues a unit's records together with its cursor.
func (p *pass) accept(ctx context.Context, j *job) {
	entries, err := p.entries(ctx, j)
	if err != nil {
		p.state.fail(p.store.Path, err)
		return
	}
	p.queue.append(entries)
	p.unsettled = p.unsettled || j.cursor.Unsettled
	next := &mark{
		stamp: j.unit.Stamp, settings: p.state.settings, again: j.unit.Active || j.cursor.Unsettled || j.cursor.Watching,
		skipped: j.cursor.Skipped, unfinished: len(j.cursor.Open),
	}
	if note := wire.Encode(next.code); j.mark == nil || string(note) != string(wire.Encode(j.mark.code)) {
		p.queue.notes[markPrefix+p.prefix+j.unit.Key] = note
	}
	if note := wire.Encode(func(c *wire.Coder) { codeCursor(&j.cursor, c) }); string(note) != j.note {
		p.queue.notes[cursorPrefix+p.prefix+j.unit.Key] = note
	}
	p.marks[j.unit.Key] = next
}

func (p *pass) entries(ctx context.Context, j *job) ([]ledger.Entry, error) {
	if j.err != nil {
		return nil, j.err
	}
	var entries []ledger.Entry
	for _, batch := range j.batches {
		if batch.Session != nil {
			batch.Session.Repo = p.repos.of(batch.Session.Project)
			p.addFromDisk(ctx, &batch)
			if p.NoTitles {
				batch.Session.Title = ""
			}
		}
		entry := ledger.Entry{Source: p.state.Source, ReaderVersion: p.state.settings.version, Host: p.Host, Observed: p.now(), Batch: batch}
		if err := entry.Check(); err != nil {
			return nil, fmt.Errorf("session %.80q: %w", batch.SessionID, err)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}
