// Package sqlitero reads a SQLite database that another program may be writing.
// It never writes or checkpoints, and holds a snapshot only while a caller is
// inside Read, so the owner's checkpoints are not held up.
package sqlitero

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
)

// Magic opens every SQLite file.
const Magic = "SQLite format 3\x00"

const (
	lockWait = 5 * time.Second
	// largestCopy bounds the temporary copy that a read-only folder can call for.
	largestCopy = 4 << 30
)

// DB lends out connections to one database.
type DB struct {
	path, uri string
	// frozen is the stamp that an immutable database must keep.
	frozen  reader.Hash
	scratch string

	mutex sync.Mutex
	idle  []*Conn
}

// Stamp changes when the database or its write-ahead log does. It is zero just
// after a write, when a second one might not move the clock that files use.
func Stamp(path string) reader.Hash {
	const clockTick = 50 * time.Millisecond
	stamp, modified := stampOf(path)
	if time.Since(modified.Time()).Abs() < clockTick {
		return 0
	}
	return stamp
}

func stampOf(path string) (reader.Hash, reader.Millis) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // the log lies beside the real file
	}
	main, err := files.Stat(path)
	if err != nil {
		return 0, 0
	}
	// Merely opening a database can leave an empty log behind.
	if log, err := files.Stat(path + "-wal"); err == nil && log.Size > 0 {
		return main.Stamp + log.Stamp, max(main.Modified, log.Modified)
	}
	return main.Stamp, main.Modified
}

// Open checks that the database can be read.
func Open(path string) (*DB, error) {
	file, _, err := files.Open(path) // for a plainer error than SQLite's
	if err != nil {
		return nil, err
	}
	_ = file.Close()
	db := &DB{path: path, uri: uri(path)}
	if err = db.probe(); errors.Is(err, sqlite3.CANTOPEN) || errors.Is(err, sqlite3.READONLY) || errors.Is(err, sqlite3.IOERR) {
		err = db.openWithoutSidecars()
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (db *DB) probe() error {
	return db.Read(func(c *Conn) error { return c.Each("SELECT count(*) FROM sqlite_master", nil, nil) })
}

// openWithoutSidecars reads from a folder where SQLite cannot make the index of
// the log. Calling the file immutable would hide a log's rows, so with a log it
// reads a copy of both.
func (db *DB) openWithoutSidecars() error {
	before, _ := stampOf(db.path)
	if log, err := files.Stat(db.path + "-wal"); err != nil || log.Size == 0 {
		db.uri += "&immutable=1"
		db.frozen = before
		return db.probe()
	}
	var err error
	if db.scratch, err = os.MkdirTemp("", "burn-"); err != nil {
		return err
	}
	copied := filepath.Join(db.scratch, "copy.db")
	if err := errors.Join(copyFile(db.path, copied), copyFile(db.path+"-wal", copied+"-wal")); err != nil {
		return fmt.Errorf("its folder is read-only, and it could not be copied: %v", err) //nolint:errorlint // the copy's path is not the store's
	}
	if after, _ := stampOf(db.path); after != before {
		return errChanged
	}
	db.uri = uri(copied)
	return db.probe()
}

var errChanged = errors.New("it changed while being read from a read-only folder; the next run will try again")

func uri(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return uriOn(runtime.GOOS, path)
}

// uriOn takes an absolute path of the given system. The driver hands the URI's
// path to the system as it is, so a drive letter must not have a slash before it.
func uriOn(system, path string) string {
	if system == "windows" {
		path = strings.ReplaceAll(path, `\`, "/")
	}
	escaped := (&url.URL{Path: path}).EscapedPath()
	if strings.HasPrefix(escaped, "//") { // a share, whose server is not the URI's host
		escaped = "//" + escaped
	}
	return "file:" + escaped + "?mode=ro&vfs=" + vfsName
}

func copyFile(from, to string) error {
	source, info, err := files.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if info.Size > largestCopy {
		return errors.New("it is over 4 GiB")
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// Close must follow the last Read.
func (db *DB) Close() error {
	var errs []error
	for _, conn := range db.idle {
		errs = append(errs, conn.close())
	}
	db.idle = nil
	if db.scratch != "" {
		errs = append(errs, os.RemoveAll(db.scratch))
	}
	return errors.Join(errs...)
}
