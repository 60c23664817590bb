// Package sqltext builds the fixtures' databases, which are kept as SQL.
package sqltext

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ncruces/go-sqlite3"
)

// Exec runs statements on the database at path, creating it if need be.
func Exec(path, statements string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE|sqlite3.OPEN_CREATE)
	if err == nil {
		err = errors.Join(conn.Exec("PRAGMA synchronous = OFF;"+statements), conn.Close())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// ExecFile runs the statements in a file.
func ExecFile(path, sqlFile string) error {
	statements, err := os.ReadFile(sqlFile)
	if err != nil {
		return err
	}
	return Exec(path, string(statements))
}
