package ocstore

import (
	"errors"

	"github.com/burn/burn/reader/internal/sqlitero"
)

// sweep reads a whole session with one query for its messages and one for their
// parts. That takes SQLite a third less time than two queries for each message.
type sweep struct {
	*sessionRows
	messageRow, partRow sqlitero.Row
	// atPart is whether partRow is at a part that has not been taken.
	atPart bool
}

var errOutOfStep = errors.New("the index of its messages is damaged")

func (s *sessionRows) readAll(h *history, load loader) error {
	if s.partQuery == "" || !s.canSweep(s.conn) {
		return h.readEach(load, s.read)
	}
	return s.conn.Query(s.allMessagesQuery, h.id, func(messages sqlitero.Row) error {
		return s.conn.Query(s.allPartsQuery, h.id, func(parts sqlitero.Row) error {
			w := &sweep{sessionRows: s, messageRow: messages, partRow: parts, atPart: parts.Step()}
			return h.readEach(load, w.readNext)
		})
	})
}

// canSweep is false without the indexes of later releases. Sorting would hold
// all of a session's rows in memory.
func (g *generation) canSweep(conn *sqlitero.Conn) bool {
	g.planned.Do(func() { g.indexed = conn.IsIndexed(g.allPartsQuery) })
	return g.indexed
}

// readNext must be given the entries in the order of their listing.
func (w *sweep) readNext(e *entry, to sink) error {
	if !w.messageRow.Step() || w.messageRow.ColumnInt64(0) != e.place {
		return errOutOfStep
	}
	intact := w.takeMessage(e, w.messageRow, to)
	for w.atPart && w.partRow.ColumnInt64(4) == e.place {
		if intact {
			w.takePart(e, w.partRow, to)
		}
		w.atPart = w.partRow.Step()
	}
	return nil
}
