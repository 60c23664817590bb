package ledger

import (
	"fmt"
	"math"
	"slices"

	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

// Tx is one transaction of a [Writer].
type Tx struct {
	view     *View
	arrivals []arrival
}

// Append stores what a reader found, less whatever would change nothing. It
// takes over the entry's slices.
func (t *Tx) Append(e Entry) error {
	if err := e.Check(); err != nil {
		return fmt.Errorf("session %q: %w", e.SessionID, err)
	}
	info := t.view.info(e.Source, e.SessionID)
	t.setTitle(&e, info)
	// A session's sightings stay in order even if the clock is put back.
	e.Observed = max(e.Observed, info.observed+1)
	from := precedenceOf(&e, math.MaxUint64)
	if e.Session != nil && (from.compare(info.sessionWon) < 0 || sameEncoding((*recordCoder).session, e.Session, &info.Session)) {
		e.Session = nil
	}
	state := t.view.resolve(info, len(e.Prompts)+len(e.ToolCalls) > 0, &slabs{})
	arrived := len(t.arrivals)
	e.Turns = state.turns.news(e.Turns, &from, t.arriving(e.Source, turnSalt))
	info.turnsRevised = info.turnsRevised || len(e.Turns) > len(t.arrivals)-arrived
	e.Compactions = state.compactions.news(e.Compactions, &from, t.arriving(e.Source, compactionSalt))
	e.Prompts = state.prompts.news(e.Prompts, &from, nil)
	e.ToolCalls = state.toolCalls.news(e.ToolCalls, &from, nil)
	e.Undone = slices.DeleteFunc(e.Undone, func(id string) bool { return state.undone[id] })
	if e.Len() > 0 {
		t.store(&e, info)
	}
	return t.view.err
}

// Import stores another ledger's entry as it is, unless this ledger has it.
// Importing a set of entries gives the same result in any order.
func (t *Tx) Import(e Entry) (stored bool, err error) {
	if err := e.Check(); err != nil {
		return false, fmt.Errorf("session %q: %w", e.SessionID, err)
	}
	e.Turns, e.Compactions = turnKind.distinct(e.Turns), compactionKind.distinct(e.Compactions)
	e.Prompts, e.ToolCalls = promptKind.distinct(e.Prompts), toolKind.distinct(e.ToolCalls)
	info := t.view.info(e.Source, e.SessionID)
	info.turnsRevised = len(info.entries) > 0 // finding out would mean reading them all
	t.setTitle(&e, info)
	stored = t.store(&e, info)
	return stored, t.view.err
}

func (t *Tx) store(e *Entry, info *Info) bool {
	encoded, status := e.encode(), &t.view.status
	if info.holds(encoded.digest) {
		return false
	}
	status.Entries++
	status.Sessions += uint64(one(len(info.entries) == 0))
	info.add(e, entryRef{status.Entries, encoded.digest})
	key := entryKey(status.Entries)
	t.put(turnsBucket, key, encoded.turns)
	t.put(detailsBucket, key, encoded.details)
	t.put(claimsBucket, key, encoded.claims)
	t.put(indexBucket, sessionKey(e.Source, e.SessionID), wire.Encode(info.code))
	return true
}

// SetNote stores bookkeeping that is no part of the log, such as a cursor. An
// empty note deletes the key.
func (t *Tx) SetNote(key string, note []byte) {
	if len(note) == 0 {
		t.view.try(func() error { return t.view.tx.Bucket([]byte(notesBucket)).Delete([]byte(key)) })
		return
	}
	t.put(notesBucket, key, note)
}

// MarkIngest records that an ingest has run to its end.
func (t *Tx) MarkIngest(at reader.Millis, clean bool) {
	t.view.status.LastIngest = at
	if clean {
		t.view.status.LastCleanIngest = at
	}
}

func (t *Tx) put(b bucket, key string, payload []byte) {
	t.view.try(func() error {
		target := t.view.tx.Bucket([]byte(b))
		if b == turnsBucket || b == detailsBucket || b == claimsBucket {
			target.FillPercent = 1 // these only ever grow at the end
		}
		return target.Put([]byte(key), frame{tag: b[0], key: []byte(key), payload: payload}.seal())
	})
}
