package ocstore

import (
	"fmt"
	"strings"
	"sync"

	"github.com/burn/burn/reader/internal/sqlitero"
)

// The prefixes of unit keys. The second engine of late 1.x releases and
// OpenCode 2 share a table but not cursors: the upgrade empties that table,
// which must not be taken for a revert.
const (
	firstEngine  = "1:"
	secondEngine = "e:"
	openCode2    = "2:"
)

// generation is one set of tables, with the queries that read it. They name
// their columns, and no table that holds credentials.
type generation struct {
	prefix   string
	sessions string
	messages sqlitero.JSONColumn
	parts    sqlitero.JSONColumn
	revert   sqlitero.JSONColumn

	stampQuery, headerQuery, listQuery, messageQuery string
	partStampQuery, partQuery                        string // empty without a table of parts

	// ofSession ends a query for a session's messages, in order.
	ofSession string
	// These add the data to listQuery, and the rowid of the message to partQuery.
	allMessagesQuery, allPartsQuery string
	planned                         sync.Once
	indexed                         bool
}

const (
	sessionColumns = "id time_created time_updated"
	messageColumns = "id session_id time_created time_updated data"
	// Masking keeps the sum from overflowing.
	revisionSum = "sum(time_updated & 0xffffffff)"
)

func (d *database) findGenerations() []*generation {
	var found []*generation
	hasSessions := d.has("session", sessionColumns)
	if hasSessions && d.has("message", messageColumns) {
		g := d.newGeneration(firstEngine, "session", "message", "''", "time_created", "id")
		found = append(found, d.withParts(g, "part", "id"))
	}
	if !d.has("session_message", messageColumns+" type seq") {
		return found
	}
	if d.has("session_v2", sessionColumns) {
		g := d.newGeneration(openCode2, "session_v2", "session_message", "type", "seq")
		return append(found, d.withParts(g, "session_part", "ordinal"))
	}
	if hasSessions {
		found = append(found, d.newGeneration(secondEngine, "session", "session_message", "type", "seq"))
	}
	return found
}

func (d *database) newGeneration(prefix, sessions, messages, rowType string, order ...string) *generation {
	g := &generation{
		prefix: prefix, sessions: sessions,
		messages: sqlitero.JSONColumn{Table: messages, Name: "data"},
		revert:   sqlitero.JSONColumn{Table: sessions, Name: "revert"},
	}
	g.ofSession = fmt.Sprintf("WHERE %[1]s.session_id = ? ORDER BY %[1]s.%[2]s, %[1]s.rowid", messages, strings.Join(order, ", "+messages+"."))
	listed := "id, time_created, time_updated, " + rowType
	g.listQuery = fmt.Sprintf("SELECT %s, rowid FROM %s %s", listed, messages, g.ofSession)
	g.messageQuery = fmt.Sprintf("SELECT %s FROM %s WHERE rowid = ?", g.messages.Select(), messages)
	g.allMessagesQuery = fmt.Sprintf("SELECT %s, %s FROM %s %s", listed, g.messages.Select(), messages, g.ofSession)
	g.stampQuery = d.selectStamp(g)
	g.headerQuery = d.selectHeader(g)
	return g
}

func (d *database) withParts(g *generation, table, order string) *generation {
	if d.has(table, "message_id time_updated data "+order) {
		g.parts = sqlitero.JSONColumn{Table: table, Name: "data"}
		g.partStampQuery = fmt.Sprintf("SELECT time_updated FROM %s WHERE message_id = ?", table)
		columns := fmt.Sprintf("%[1]s.time_updated, %[2]s, %[1]s.%[3]s", table, g.parts.Select(), order)
		g.partQuery = fmt.Sprintf("SELECT %s FROM %s WHERE message_id = ? ORDER BY %s", columns, table, order)
		g.allPartsQuery = fmt.Sprintf("SELECT %[1]s, %[2]s.rowid FROM %[2]s CROSS JOIN %[3]s ON %[3]s.message_id = %[2]s.id %[4]s, %[3]s.%[5]s",
			columns, g.messages.Table, table, g.ofSession, order)
	}
	return g
}

// selectStamp counts rows to see deletions, and sums their update times to see
// rewrites. The event sequence, where there is one, rises with every write;
// OpenCode 2 keeps it for all sessions, which spares visiting their large rows.
func (d *database) selectStamp(g *generation) string {
	sequence := "NULL"
	if d.has("event_sequence", "aggregate_id seq") {
		sequence = "(SELECT seq FROM event_sequence WHERE aggregate_id = ?1)"
	}
	ofRows := func(aggregate string) string {
		return fmt.Sprintf("(SELECT %s FROM %s WHERE session_id = ?1)", aggregate, g.messages.Table)
	}
	if g.prefix == openCode2 {
		return fmt.Sprintf("SELECT concat(%s, ' ', coalesce(%s, %s))", ofRows("count(*)"), sequence, ofRows(revisionSum))
	}
	return fmt.Sprintf("SELECT concat(%s, ' ', %s)", ofRows("concat(count(*), ' ', "+revisionSum+")"), sequence)
}

// selectHeader gives NULL for each column that this release does not have.
func (d *database) selectHeader(g *generation) string {
	revert, worktree := "NULL, NULL", "NULL"
	if d.has(g.sessions, "revert") {
		revert = g.revert.Select()
	}
	if d.has(g.sessions, "project_id") && d.has("project", "id worktree") {
		worktree = "(SELECT worktree FROM project WHERE id = " + g.sessions + ".project_id)"
	}
	columns := strings.Fields(`project_id parent_id directory title version time_created time_updated fork_session_id
		cost tokens_input tokens_output tokens_reasoning tokens_cache_read tokens_cache_write`)
	for i, column := range columns {
		if !d.has(g.sessions, column) {
			columns[i] = "NULL"
		}
	}
	return fmt.Sprintf("SELECT %s, %s, %s FROM %s WHERE id = ?", strings.Join(columns, ", "), worktree, revert, g.sessions)
}
