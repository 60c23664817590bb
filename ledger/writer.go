package ledger

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	bolt "go.etcd.io/bbolt"

	"github.com/burn/burn/ledger/internal/boltcheck"
)

// Writer is the right to append, which one process has at a time. It does not
// keep readers out between its updates.
type Writer struct {
	ledger *Ledger
	lock   *flock.Flock
	// unfinished is whether the last commit left entries whose keys are not indexed.
	unfinished bool
	// round is stored with each commit.
	round round
	added addedSoFar
}

// Writer waits for other writers, then creates the ledger or checks the next
// slice of it. Each update checks the pages that it touches, so that no write
// spreads or hides damage. It brings a ledger of an earlier burn up to date.
func (l *Ledger) Writer(ctx context.Context) (*Writer, error) {
	lock, err := l.lockOutWriters(ctx)
	if err != nil {
		return nil, l.failure(err)
	}
	w := &Writer{ledger: l, lock: lock}
	if err := w.prepare(ctx); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return w, nil
}

func (w *Writer) prepare(ctx context.Context) error {
	l := w.ledger
	_, exists, err := l.locate()
	if err == nil && !exists {
		err = create(l.path)
	}
	if err != nil {
		return l.failure(err)
	}
	var status Status
	err = l.view(ctx, wholeLeaves, func(v *View) error {
		status = v.status
		v.checkLayout()
		w.round = v.checkSlice(l.leastSlice, time.Now())
		return nil
	})
	if err == nil && status.format != formatVersion {
		err = w.Update(ctx, (*Tx).upgrade)
	}
	if err == nil && !status.titlesAreMasked() {
		err = w.maskTitles(ctx)
	}
	return err
}

// Update commits all that write does, or none of it.
func (w *Writer) Update(ctx context.Context, write func(*Tx) error) error {
	w.ledger.turn.Lock()
	defer w.ledger.turn.Unlock()
	tx := Tx{added: &w.added}
	err := w.ledger.transact(ctx, true, wholeLeaves, func(v *View) error {
		if w.added.sessions == nil {
			w.added = addedSoFar{madeOwn: keySet{}, doubtful: map[string][]possibleCopy{}, sessions: map[uint32]sessionName{}, earlier: v.status.Entries}
		}
		tx.view = v
		v.status.round = w.round
		err := write(&tx)
		tx.putHead()
		return err
	})
	w.unfinished = err == nil && !tx.view.status.keysIndexed()
	return err
}

// Close lets the next writer in.
func (w *Writer) Close() error {
	return errors.Join(w.finish(context.Background()), w.lock.Close())
}

// finish indexes the keys of the new entries. The last commit then adds no
// entries, so nothing is lost if its header is damaged and bbolt silently falls
// back on the one before.
func (w *Writer) finish(ctx context.Context) error {
	if !w.unfinished {
		return nil
	}
	return w.Update(ctx, (*Tx).indexKeys)
}

func (l *Ledger) lockOutWriters(ctx context.Context) (*flock.Flock, error) {
	path, _, err := l.locate()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path+".lock", flock.SetPermissions(0o600))
	return lock, l.poll(ctx, lock.TryLock)
}

// create publishes an empty ledger only once it is whole, so that a crash
// leaves either that or nothing.
func create(path string) error {
	draft := path + ".new"
	if err := os.Remove(draft); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	db, err := bolt.Open(draft, 0o600, nil)
	if err == nil {
		err = errors.Join(db.Update(layOut), db.Close())
	}
	if err != nil {
		_ = os.Remove(draft) // the next attempt removes it otherwise
		return err
	}
	return publish(draft, path)
}

func layOut(raw *bolt.Tx) error {
	for _, b := range buckets {
		if _, err := raw.CreateBucket([]byte(b)); err != nil {
			return err
		}
	}
	tx := &Tx{view: &View{tx: raw, pages: &boltcheck.Check{}}}
	tx.view.status.markTitlesMasked()
	tx.putFormat()
	tx.putHead()
	return tx.view.err
}

func publish(draft, path string) error {
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	_ = dir.Sync() // Windows and some file systems cannot sync a folder
	return dir.Close()
}
