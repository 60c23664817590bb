//go:build linux && e2e

package cli_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/ncruces/go-sqlite3"
)

// The largest row that has been reported from a real store, nearly all of it diffs.
func TestARowOf459MBIsReadUnderA512MBCap(t *testing.T) {
	const head, tail = `{"role":"user","summary":{"diffs":[`, `{}]},"time":{"created":1796126400000}}`
	diff := append(append([]byte(`{"file":"a","additions":1,"after":"`), bytes.Repeat([]byte(`some code\n`), 300_000)...), `"},`...)
	const diffs = 153

	h := generated(t, 2)
	conn, err := sqlite3.OpenFlags(h.database(), sqlite3.OPEN_READWRITE)
	succeed(t, err)
	insert, _, err := conn.Prepare(`INSERT INTO message VALUES ('msg_huge', (SELECT id FROM session), 1, 1, zeroblob(?))`)
	succeed(t, err)
	succeed(t, errors.Join(insert.BindInt(1, len(head)+diffs*len(diff)+len(tail)), insert.Exec(), insert.Close()))
	blob, err := conn.OpenBlob("main", "message", "data", conn.LastInsertRowID(), true)
	succeed(t, err)
	write := func(piece []byte) {
		_, err := blob.Write(piece)
		succeed(t, err)
	}
	write([]byte(head))
	for range diffs {
		write(diff)
	}
	write([]byte(tail))
	succeed(t, errors.Join(blob.Close(), conn.Close()))

	ingest := h.command("ulimit -d 524288; exec burn ingest --quiet")
	if output, err := ingest.CombinedOutput(); err != nil || len(output) > 0 {
		t.Fatalf("%v: %s", err, output)
	}
	h.finish()
}
