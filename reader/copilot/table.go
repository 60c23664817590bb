package copilot

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/internal/sqlitero"
)

const tableName = "assistant_usage_events"

// callTable is the database's row for each call. Older releases have no such table.
type callTable struct {
	root, path string
	// columns opens db, and gives the name of each column by that name. There are none if there is no table.
	columns func() (map[string]string, error)
	db      *sqlitero.DB
}

func open(root string) kit.Store {
	t := &callTable{root: root, path: folder.Beside(root, databaseName)}
	t.columns = sync.OnceValues(t.open)
	return kit.Store{Read: t.read, Amend: t.amend, Close: t.close}
}

func (t *callTable) open() (columns map[string]string, err error) {
	t.db, err = sqlitero.Open(t.path)
	if files.Missing(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	columns = map[string]string{}
	return columns, t.db.Read(func(c *sqlitero.Conn) error {
		return c.Each("SELECT name FROM pragma_table_info(?)", tableName, func(row sqlitero.Row) { columns[row.ColumnText(0)] = row.ColumnText(0) })
	})
}

func (t *callTable) close() error {
	if t.db == nil {
		return nil
	}
	return t.db.Close()
}

func (t *callTable) each(query string, parameter any, visit func(sqlitero.Row)) error {
	columns, err := t.columns()
	if len(columns) == 0 || err != nil {
		return err
	}
	return t.db.Read(func(c *sqlitero.Conn) error { return c.Each(query, parameter, visit) })
}

// amend makes each log's stamp cover its rows, and adds the sessions whose logs have gone.
func (t *callTable) amend(_ context.Context, tree *jsonl.Tree) {
	latest := map[string]reader.Hash{}
	err := t.each("SELECT session_id, sum(id) FROM "+tableName+" GROUP BY session_id", nil, func(row sqlitero.Row) {
		latest[row.ColumnText(0)] = reader.Hash(row.ColumnInt64(1))
	})
	if err != nil {
		tree.Skipped = append(tree.Skipped, files.Skip(t.path, err))
	}
	unlisted := maps.Clone(latest)
	for _, unit := range tree.Units {
		delete(unlisted, idInPath(unit.Key))
	}
	for _, id := range slices.Sorted(maps.Keys(unlisted)) {
		if filepath.Base(t.root) == stateFolder && jsonl.IsUUID(id) && filepath.Base(id) == id {
			tree.Units = append(tree.Units, reader.Unit{Key: filepath.Join(t.root, id, logName)})
		}
	}
	tree.Restamp(func(path string) reader.Hash { return latest[idInPath(path)] })
}
