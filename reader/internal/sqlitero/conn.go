package sqlitero

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/burn/burn/reader/internal/jsonrec"
)

// Conn is a connection with its prepared statements.
type Conn struct {
	raw        *sqlite3.Conn
	file       *readAhead
	statements map[string]*sqlite3.Stmt
}

// Row is the current row of a query.
type Row = *sqlite3.Stmt

// Read runs use inside one snapshot. It may be called from several goroutines.
func (db *DB) Read(use func(*Conn) error) (err error) {
	conn, err := db.borrow()
	if err != nil {
		return err
	}
	defer func() {
		// The driver panics when a damaged file exhausts its memory.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("reading it failed: %v", cause)
		}
		db.giveBack(conn, err)
	}()
	conn.file.forget()
	if err := conn.Each("BEGIN", nil, nil); err != nil {
		return err
	}
	if err := use(conn); err != nil {
		return err
	}
	if db.frozen != 0 {
		if now, _ := stampOf(db.path); now != db.frozen {
			return errChanged
		}
	}
	return conn.Each("COMMIT", nil, nil)
}

func (db *DB) borrow() (*Conn, error) {
	db.mutex.Lock()
	defer db.mutex.Unlock()
	if last := len(db.idle) - 1; last >= 0 {
		conn := db.idle[last]
		db.idle = db.idle[:last]
		return conn, nil
	}
	registerVFS()
	raw, err := sqlite3.OpenFlags(db.uri, sqlite3.OPEN_READONLY|sqlite3.OPEN_URI)
	if err != nil {
		return nil, err
	}
	conn := &Conn{raw: raw, file: readAheadOf(raw), statements: map[string]*sqlite3.Stmt{}}
	if err := raw.BusyTimeout(lockWait); err != nil {
		return nil, errors.Join(err, conn.close())
	}
	return conn, nil
}

func (db *DB) giveBack(conn *Conn, failure error) {
	if failure != nil {
		_ = conn.close() // which ends its snapshot; the first error is the one to report
		return
	}
	db.mutex.Lock()
	defer db.mutex.Unlock()
	db.idle = append(db.idle, conn)
}

func (c *Conn) close() error {
	for _, statement := range c.statements {
		_ = statement.Close() // it only repeats its last error
	}
	return c.raw.Close()
}

// Each calls visit with every row of a query. Its one parameter, if it has one,
// is a string or an int64.
func (c *Conn) Each(query string, parameter any, visit func(Row)) error {
	return c.Query(query, parameter, func(row Row) error {
		for row.Step() {
			if visit != nil {
				visit(row)
			}
		}
		return nil
	})
}

// Query is Each for a caller that steps through the rows itself.
func (c *Conn) Query(query string, parameter any, use func(Row) error) (err error) {
	statement := c.statements[query]
	if statement == nil {
		if statement, _, err = c.raw.Prepare(query); err != nil {
			return err
		}
		c.statements[query] = statement
	}
	switch value := parameter.(type) {
	case string:
		err = statement.BindText(1, value)
	case int64:
		err = statement.BindInt64(1, value)
	}
	if err == nil {
		err = use(statement)
	}
	return cmp.Or(statement.Reset(), err) // a step that failed is the cause of the rest
}

// IsIndexed reports whether indexes give a query its rows, in their order, so
// that it neither reads a whole table nor holds rows in order to sort them.
func (c *Conn) IsIndexed(query string) bool {
	indexed := true
	err := c.Each("EXPLAIN QUERY PLAN "+query, nil, func(row Row) {
		step := row.ColumnText(3)
		indexed = indexed && strings.HasPrefix(step, "SEARCH") && !strings.Contains(step, "AUTOMATIC")
	})
	return indexed && err == nil
}

// JSONColumn is a column that may hold hundreds of megabytes.
type JSONColumn struct{ Table, Name string }

// Select gives the two result columns that Load needs. It leaves out a large
// value, so that SQLite never holds it in memory.
func (j JSONColumn) Select() string {
	return fmt.Sprintf("%[1]s.rowid, CASE WHEN octet_length(%[1]s.%[2]s) > %[3]d THEN 0 ELSE %[1]s.%[2]s END", j.Table, j.Name, jsonrec.MaxWhole)
}

// Load reads the value whose two result columns start at first, without its
// oversized fields. The bytes are valid until the row moves.
func (j JSONColumn) Load(row Row, first int) ([]byte, error) {
	if row.ColumnType(first+1) != sqlite3.INTEGER {
		return row.ColumnRawBlob(first + 1), nil
	}
	blob, err := row.Conn().OpenBlob("main", j.Table, j.Name, row.ColumnInt64(first), false)
	if err != nil {
		return nil, err
	}
	defer blob.Close() //nolint:errcheck // it was only read
	return jsonrec.Shrink(blob)
}

// Columns gives the set of every table's columns. It reads only the schema.
func (c *Conn) Columns() (map[string]map[string]bool, error) {
	tables := map[string]map[string]bool{}
	const query = `SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.sql NOT LIKE 'CREATE VIRTUAL%'`
	err := c.Each(query, nil, func(row Row) {
		table := row.ColumnText(0)
		if tables[table] == nil {
			tables[table] = map[string]bool{}
		}
		tables[table][row.ColumnText(1)] = true
	})
	return tables, err
}
