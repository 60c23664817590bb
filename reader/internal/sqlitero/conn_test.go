package sqlitero

import (
	"path/filepath"
	"testing"

	"github.com/burn/burn/scripts/sqltext"
)

func TestAQueryIsIndexedUnlessItScansOrSorts(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.db")
	if err := sqltext.Exec(path, "CREATE TABLE t (a, b, c); CREATE INDEX ab ON t (a, b)"); err != nil {
		t.Fatal(err)
	}
	db, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	for query, want := range map[string]bool{
		"SELECT c FROM t WHERE a = ? ORDER BY b":                      true,
		"SELECT c FROM t WHERE a = ? ORDER BY c":                      false,
		"SELECT c FROM t WHERE c = ?":                                 false,
		"SELECT u.a FROM t CROSS JOIN t u ON u.c = t.c WHERE t.a = ?": false,
		"SELECT u.c FROM t CROSS JOIN t u ON u.a = t.c WHERE t.a = ?": true,
		"SELECT absent FROM t":                                        false,
	} {
		_ = db.Read(func(c *Conn) error {
			if got := c.IsIndexed(query); got != want {
				t.Errorf("%s: got %v", query, got)
			}
			return nil
		})
	}
}
