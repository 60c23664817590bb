// Package ingest runs readers over their stores and appends what is new to a
// ledger. It is the only code that moves cursors, and it commits each cursor
// with the records that it stands for, so a run may stop at any moment.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/reader"
)

// Options shape one run.
type Options struct {
	Readers []reader.Reader
	// Paths are read in place of the readers' homes. Each must hold a store.
	Paths []string
	// Host names this machine in the ledger.
	Host string
	// Full reads everything again, whatever the cursors say.
	Full bool
	// NoTitles keeps titles out of the ledger and erases those it has.
	NoTitles bool
	// Versions, if set, tells what a file was like before its last change.
	Versions Versions
	// Now defaults to time.Now.
	Now func() time.Time
	// Progress, if set, hears how many of a store's changed units have been read.
	Progress func(store reader.Store, done, total int)
	// Rereading, if set, hears of each store that is about to be read from its
	// start because an earlier release of burn was the last to read it.
	Rereading func(store reader.Store)
}

// Result says what a run added, and what it could not read.
type Result struct {
	ledger.Added
	// Skipped lists the damaged records of these stores, old and new.
	Skipped []Problem `json:"skipped"`
	// SkippedFiles lists the instruction files, skills and settings that this run could not size.
	SkippedFiles []Problem `json:"skippedFiles"`
	// Failed lists the stores, or parts of them, that could not be read at all.
	Failed []Problem `json:"failed"`
	Stores []Store   `json:"stores"`
	// Looked lists the paths that were searched for stores.
	Looked []string `json:"looked"`
}

// Problem is something that could not be read.
type Problem struct {
	reader.Skip
	// New is false if an earlier run met the same problem.
	New bool `json:"new"`
}

// Run ingests once. A store that cannot be read does not stop the others and is
// no error: it is in Result.Failed. When ctx ends, Run commits what it has read.
func Run(ctx context.Context, l *ledger.Ledger, options Options) (result Result, err error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	writer, err := l.Writer(ctx)
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, writer.Close()) }()
	if options.NoTitles {
		if err := writer.EraseTitles(ctx); err != nil {
			return Result{}, err
		}
	}
	r := &run{Options: options, ledger: l, repos: repos{}, queue: queue{writer: writer, notes: map[string][]byte{}, flushed: time.Now()}}
	r.disks = map[string]*disk{}
	r.history = history{ask: options.Versions, files: map[reader.File]past{}}
	r.result = Result{Skipped: []Problem{}, SkippedFiles: []Problem{}, Failed: []Problem{}, Stores: []Store{}}
	r.queue.notes[hostPrefix+options.Host] = []byte{1}
	err = r.everyStore(ctx)
	if err == nil {
		r.queue.finally = func(tx *ledger.Tx) { tx.MarkIngest(r.now(), len(r.result.Failed) == 0) }
	}
	if err == nil || errors.Is(err, ctx.Err()) {
		err = cmp.Or(r.queue.flush(ctx), err)
	}
	if err == nil {
		r.queue.freeMemory()
		r.result.Added, err = writer.Added(ctx)
		r.queue.freeMemory()
	}
	slices.SortStableFunc(r.result.Skipped, func(a, b Problem) int { return cmp.Compare(a.Path, b.Path) })
	return r.result, err
}

type run struct {
	Options
	ledger *ledger.Ledger
	queue  queue
	result Result
	repos  repos
	// disks is by source.
	disks        map[string]*disk
	history      history
	skippedFiles []reader.Skip
}

func (r *run) now() reader.Millis { return reader.Millis(r.Now().UnixMilli()) }

func (r *run) everyStore(ctx context.Context) error {
	known, err := loadStates(ctx, r.ledger)
	if err != nil {
		return err
	}
	var places []place
	places, r.result.Looked = find(r.Readers, r.Paths)
	if len(r.Paths) == 0 {
		places = append(places, namedPlaces(r.Readers, known, places, true)...)
	}
	for _, place := range places {
		key := storeKey(place.source(), place.store.Path)
		pass := &pass{run: r, place: place, before: known[key]}
		if err := pass.read(ctx); err != nil {
			return err
		}
	}
	r.forgetSolved(places, known)
	return r.reportSkippedFiles(ctx)
}

// forgetSolved drops the failure of a path that no longer has one, so that it
// is reported as new if it fails again.
func (r *run) forgetSolved(places []place, known map[string]*storeState) {
	for key, state := range known {
		if state.Layout == "" && !includes(places, key) && slices.Contains(r.result.Looked, state.Path) {
			r.queue.notes[key] = nil
		}
	}
}
