package copilot

import (
	"cmp"
	"fmt"
	"sort"
	"strconv"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/internal/sqlitero"
)

// callRow is a call as the table has it.
type callRow struct {
	id               int64
	turn             reader.Turn
	agentID, project string
}

// rowsQuery lacks its last two columns, which came in later releases. A time may be in SQLite's own form.
const rowsQuery = `SELECT id, strftime('%Y-%m-%dT%H:%M:%fZ', created_at), agent_id, initiator, model,
	input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, reasoning_tokens, (SELECT cwd FROM sessions WHERE id = ?1), `

// rowLag is how long after its event a row may be dated.
const rowLag = 500

// rowsOf gives the calls of a log's session. The log is worth reading without them.
func (t *callTable) rowsOf(file *kit.File) (rows []callRow) {
	columns, _ := t.columns() // each gives the error
	optional := cmp.Or(columns["total_nano_aiu"], "0") + ", " + cmp.Or(columns["reasoning_effort"], "''")
	query := rowsQuery + optional + " FROM " + tableName + " WHERE session_id = ?1 ORDER BY id"
	err := t.each(query, idInPath(file.Path), func(row sqlitero.Row) {
		call, err := callOf(row)
		if err != nil {
			file.Skip(reader.Skip{Path: t.path, Reason: fmt.Sprintf("%s %d: %v", tableName, row.ColumnInt64(0), err)})
			return
		}
		rows = append(rows, call)
	})
	if err != nil {
		file.Skip(files.Skip(t.path, err))
		file.Watch(false)
		file.StartOver()
	}
	return rows
}

func callOf(row sqlitero.Row) (callRow, error) {
	count := func(column int) jsonrec.Count {
		return jsonrec.Count{N: row.ColumnInt64(column), Present: true, Valid: true}
	}
	u := usage{Model: row.ColumnText(4), Input: count(5), Output: count(6), CacheRead: count(7), CacheWrite: count(8), Reasoning: count(9)}
	u.Bill.NanoCredits = float64(row.ColumnInt64(11))
	u.Effort = row.ColumnText(12)
	at, err := jsonl.Time(row.ColumnText(1), 0)
	// As a copy, it yields to its event wherever the ledger has that.
	turn := reader.Turn{Identity: reader.Identity{ID: "row-" + strconv.FormatInt(row.ColumnInt64(0), 10), Time: at, Origin: reader.Copy}}
	if row.ColumnText(3) == "compaction" {
		turn.Purpose = reader.Summary
	}
	err = cmp.Or(err, u.charge(&turn))
	return callRow{id: row.ColumnInt64(0), turn: turn, agentID: row.ColumnText(2), project: row.ColumnText(10)}, err
}

// rowsBetween gives those after one time and up to another. The table is in order of time.
func (p *parser) rowsBetween(after, until reader.Millis) []callRow {
	from := sort.Search(len(p.rows), func(i int) bool { return p.rows[i].turn.Time > after })
	rows := p.rows[from:]
	return rows[:sort.Search(len(rows), func(i int) bool { return rows[i].turn.Time > until })]
}

// pair finds the row of a message. It is written just before, and has the same count of output.
func (p *parser) pair(c *kit.Conversation, output jsonrec.Count, at reader.Millis) *callRow {
	const longestWait = 60_000
	agentID := ""
	if c.ID != p.ID {
		agentID = c.ID
	}
	var found *callRow
	near := p.rowsBetween(at-longestWait, at+rowLag)
	for i := range near {
		row := &near[i]
		usage := row.turn.Usage
		isFree := row.id > p.Paired[c.ID] && row.agentID == agentID && row.turn.Purpose == reader.Ordinary
		if isFree && output.Valid && usage.Output+usage.Reasoning == output.N && (found == nil || row.turn.Time <= at) {
			found = row
		}
	}
	if found != nil {
		kit.Put(&p.Paired, c.ID, found.id)
	}
	return found
}

// note remembers a call in the log, so that its row is not counted too.
func (p *parser) note(c *kit.Conversation, turn *reader.Turn) {
	p.calls[turn.Key] = true
	if _, known := p.firsts[turn.Model]; !known {
		p.firsts[turn.Model] = *turn
	}
	row := p.rowByKey[turn.Key]
	if row == nil || turn.Origin == reader.Copy {
		return
	}
	turn.Origin = reader.Own // a fork's copy has no row
	if row.turn.Time < turn.Time {
		c.Withdraw(row.turn.ID) // version 1 may have stored it first
	}
}

// addRow counts a call that is in the table but not in the log.
func (p *parser) addRow(row *callRow) {
	turn := &row.turn
	if p.calls[turn.Key] {
		return
	}
	p.NeedWhole() // its event may have come in an earlier pass
	if first := p.firsts[turn.Model]; first.Time <= turn.Time {
		turn.Provider = cmp.Or(first.Provider, turn.Provider)
	}
	c := &p.Conversation
	if p.ID == "" {
		p.Begin(idInPath(p.Path), reader.Session{Project: row.project, Created: turn.Time})
		c.Secondary = true
	}
	if row.agentID != "" {
		c = p.Subagent(row.agentID, turn.Time)
		c.Secondary = c.Secondary || c.Session.Created == turn.Time // it is known only from its rows
	}
	c.Bill(turn)
	if turn.Time <= p.RewoundAt {
		c.Out.Undone = append(c.Out.Undone, turn.ID)
	}
}
