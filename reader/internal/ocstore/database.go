package ocstore

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/sqlitero"
)

// database is the layout of 1.2 and later. One file may hold several
// generations of tables, and one session may be in each.
type database struct {
	*sqlitero.DB
	path        string
	product     Product
	tables      map[string]map[string]bool
	generations []*generation
}

func openDatabase(path string, product Product) (*database, error) {
	db, err := sqlitero.Open(path)
	if err != nil {
		return nil, err
	}
	d := &database{DB: db, path: path, product: product}
	err = db.Read(func(c *sqlitero.Conn) (err error) {
		d.tables, err = c.Columns()
		return err
	})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	d.generations = d.findGenerations()
	return d, nil
}

func (d *database) has(table, columns string) bool {
	return !slices.ContainsFunc(strings.Fields(columns), func(column string) bool { return !d.tables[table][column] })
}

// unknownTables warns of sessions that may be stored where burn does not look.
func (d *database) unknownTables() []reader.Skip {
	if len(d.generations) == 0 {
		return []reader.Skip{{Path: d.path, Reason: "unknown layout: it has none of the session tables that this burn reads"}}
	}
	var skipped []reader.Skip
	for _, table := range slices.Sorted(maps.Keys(d.tables)) {
		known := slices.ContainsFunc(d.generations, func(g *generation) bool { return g.sessions == table || g.messages.Table == table })
		// 1.14 creates session_message, in an early form. 1.15 puts only switches of agent and model there.
		if !known && (table == "message" || strings.HasPrefix(table, "session_v") || table == "session_message" && d.hasMessageRows()) {
			skipped = append(skipped, reader.Skip{Path: d.path, Reason: fmt.Sprintf("unknown layout: this burn cannot read the table %q", table)})
		}
	}
	return skipped
}

// hasMessageRows is true too if session_message cannot be read.
func (d *database) hasMessageRows() bool {
	found := false
	query := "SELECT 1 FROM session_message LIMIT 1"
	if d.has("session_message", "type") {
		query = "SELECT 1 FROM session_message WHERE type IS NULL OR type NOT LIKE '%-switched' LIMIT 1"
	}
	err := d.Read(func(c *sqlitero.Conn) error { return c.Each(query, nil, func(sqlitero.Row) { found = true }) })
	return found || err != nil
}

// strayRows names the messages that belong to no session, and so to no unit.
func (d *database) strayRows() ([]reader.Skip, error) {
	const most = 20
	var skipped []reader.Skip
	err := d.Read(func(c *sqlitero.Conn) (err error) {
		for _, g := range d.generations {
			table := g.messages.Table
			// One query with OR would not use the index.
			query := fmt.Sprintf("SELECT id FROM %[1]s WHERE session_id IS NULL UNION ALL SELECT id FROM %[1]s WHERE session_id <= '' LIMIT %[2]d", table, most)
			err = errors.Join(err, c.Each(query, nil, func(row sqlitero.Row) {
				skipped = append(skipped, reader.Skip{Path: d.path, Reason: fmt.Sprintf("%s %s: it has no session id", table, row.ColumnText(0))})
			}))
		}
		return err
	})
	return skipped, err
}

func (d *database) List(ctx context.Context) ([]reader.Unit, []reader.Skip, error) {
	var units []reader.Unit
	var touched []reader.Millis
	for _, g := range d.generations {
		sessions, err := d.sessionsOf(g)
		if err != nil {
			return nil, nil, err
		}
		for _, id := range slices.Sorted(maps.Keys(sessions)) {
			units = append(units, reader.Unit{Key: g.prefix + id})
			touched = append(touched, sessions[id])
		}
	}
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	const perSnapshot = 32
	for start := 0; start < len(units) && ctx.Err() == nil; start += perSnapshot {
		end := min(start+perSnapshot, len(units))
		group.Go(func() error { return d.stampUnits(units[start:end], touched[start:end]) })
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
		return nil, nil, err
	}
	markActive(units, touched)
	strays, err := d.strayRows()
	return units, append(d.unknownTables(), strays...), err
}

// sessionsOf gives each session's update time. It goes by the messages too,
// since their session's row may be missing.
func (d *database) sessionsOf(g *generation) (map[string]reader.Millis, error) {
	sessions := map[string]reader.Millis{}
	return sessions, d.Read(func(c *sqlitero.Conn) error {
		for id, found := "", true; found; {
			found = false
			err := c.Each("SELECT session_id FROM "+g.messages.Table+" WHERE session_id > ? ORDER BY session_id LIMIT 1", id, func(row sqlitero.Row) {
				next := row.ColumnText(0)
				found = next > id // a damaged index could go round for ever
				id = next
				sessions[id] = 0
			})
			if err != nil {
				return err
			}
		}
		return c.Each("SELECT id, time_updated FROM "+g.sessions, nil, func(row sqlitero.Row) {
			if _, hasMessages := sessions[row.ColumnText(0)]; hasMessages || g.prefix != secondEngine {
				sessions[row.ColumnText(0)] = reader.Millis(row.ColumnInt64(1))
			}
		})
	})
}

// stampUnits leaves a stamp at zero if its rows cannot be read, so that damage
// fails that session alone, when it is read.
func (d *database) stampUnits(units []reader.Unit, touched []reader.Millis) error {
	return d.Read(func(c *sqlitero.Conn) error {
		for i := range units {
			g, id := d.generationOf(units[i].Key)
			_ = c.Each(g.stampQuery, id, func(row sqlitero.Row) {
				units[i].Stamp = jsonrec.Key(row.ColumnText(0), int64(touched[i]))
			})
		}
		return nil
	})
}

func (d *database) generationOf(key string) (*generation, string) {
	for _, g := range d.generations {
		if id, ok := strings.CutPrefix(key, g.prefix); ok {
			return g, id
		}
	}
	return nil, ""
}

func (d *database) UnitsOf(sessionID string) (units []reader.Unit) {
	for _, g := range d.generations {
		units = append(units, reader.Unit{Key: g.prefix + sessionID})
	}
	return units
}

func (d *database) withHistory(key string, use func(*history) error) error {
	g, id := d.generationOf(key)
	return d.Read(func(c *sqlitero.Conn) error {
		rows := &sessionRows{database: d, generation: g, conn: c}
		h, err := rows.history(id)
		if err != nil {
			return err
		}
		return use(h)
	})
}
