package ocstore

import (
	"errors"

	"github.com/burn/burn/reader/internal/sqlitero"
)

// Where the sweep's queries have what the others lack.
const (
	messageDataColumn = 4
	partOwnerColumn   = 4
)

// sweep reads a whole session with one query for its messages and one for their
// parts. That takes SQLite a third less time than two queries for each message.
func (s *sessionRows) sweep(h *history, load loader) error {
	return s.conn.Query(s.allPartsQuery, h.id, func(part sqlitero.Row) error {
		atPart := part.Step()
		return s.conn.Query(s.allMessagesQuery, h.id, func(message sqlitero.Row) (err error) {
			read := func(e *entry, to sink) error {
				intact := s.takeMessage(e, message, messageDataColumn, to)
				for ; atPart && part.ColumnInt64(partOwnerColumn) == e.place; atPart = part.Step() {
					if intact {
						s.takePart(e, part, to)
					}
				}
				return nil
			}
			for err == nil && message.Step() {
				h.entries = append(h.entries, entryAt(message))
				err = load(&h.entries[len(h.entries)-1], read)
			}
			if err == nil && atPart {
				return errors.New("the index of its messages is damaged")
			}
			return err
		})
	})
}

// canSweep is false without the indexes of later releases. Sorting would hold
// all of a session's rows in memory.
func (g *generation) canSweep(conn *sqlitero.Conn) bool {
	g.planned.Do(func() { g.indexed = g.allPartsQuery != "" && conn.IsIndexed(g.allPartsQuery) })
	return g.indexed
}
