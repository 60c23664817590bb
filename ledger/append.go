package ledger

import (
	"fmt"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

// Tx is one transaction of a [Writer].
type Tx struct {
	view  *View
	added *addedSoFar
	// memory passes from one session that is extended to the next.
	memory memory
}

// Append stores what a reader found, less whatever would change nothing. It
// takes over the entry's slices.
func (t *Tx) Append(e Entry) error {
	if err := e.Check(); err != nil {
		return fmt.Errorf("session %q: %w", e.SessionID, err)
	}
	scrubURLs(&e.Batch, &reader.Batch{})
	info := t.view.info(e.Source, e.SessionID)
	t.setTitle(&e, info)
	// A session's sightings stay in order even if the clock is put back.
	e.Observed = max(e.Observed, info.observed+1)
	e.Session = t.view.partFor(info, e.scope()).changedSession(&e)
	e.dropRepeats()

	var fixes *corrections
	heals := false
	if info.corrected || e.corrects() {
		fixes = t.view.correctionsOf(info)
		heals = fixes.heals(&e)
		e.Withdrawn = slices.DeleteFunc(e.Withdrawn, func(id string) bool { return fixes.withdrawnBy[id] >= e.ReaderVersion })
		fixes.add(&e)
	}
	t.keepChanges(&e, info, fixes)
	if e.Len() > 0 || heals {
		t.store(&e, info)
	}
	return t.view.err
}

// keepChanges drops the entry's records that the session has already.
func (t *Tx) keepChanges(e *Entry, info *Info, fixes *corrections) {
	withDetails := len(e.Prompts)+len(e.ToolCalls)+len(e.Limits)+len(e.Prefix)+len(e.Verdicts) > 0
	stored := newResolved(info, &t.memory)
	for _, ref := range info.entries {
		entry := t.view.loadInto(stored, ref, withDetails)
		// Void records stay in, so that restating one does not count as adding it.
		from, _ := fixes.judge(&entry, ref.digest)
		stored.absorb(&entry, &from, nil)
	}
	t.memory = memory{stored.records.Turns, stored.records.ToolCalls}
	from, void := fixes.judge(e, math.MaxUint64)
	upstream := t.view.upstreamKeys(e, info)
	turnArrives := t.added.arriving(e.Source, turnSalt, upstream)
	met := map[anyKind]arrival{compactionKind: t.added.arriving(e.Source, compactionSalt, upstream)}
	met[turnKind] = func(turn, replaced *reader.Identity) {
		info.turnsRevised = info.turnsRevised || replaced != nil
		turnArrives(turn, replaced)
	}
	for i, k := range kinds {
		k.keepChanges(&stored.revisions[i], &stored.records, &e.Batch, &from, void, met[k])
	}
	e.Undone = slices.DeleteFunc(e.Undone, func(id string) bool { return stored.undone[id] })
}

// changedSession gives the entry's session record, or nil if it would change nothing.
func (i *Info) changedSession(e *Entry) *reader.Session {
	if e.Session == nil || e.Session.Repo > i.Repo || i.learnsScopeFrom(e) {
		return e.Session
	}
	from := sessionPrecedenceOf(e, math.MaxUint64)
	if i.outranks(from) {
		return nil
	}
	offered := *e.Session
	offered.Title = i.Title
	offered.Repo = i.Repo
	if offered == i.Session && from.doubted == i.sessionWon.doubted {
		return nil
	}
	return e.Session
}

// Import stores another ledger's entry as it is, unless this ledger has it.
// Importing a set of entries gives the same result in any order.
func (t *Tx) Import(e Entry) (stored bool, err error) {
	if err := e.Check(); err != nil {
		return false, fmt.Errorf("session %q: %w", e.SessionID, err)
	}
	e.dropRepeats()
	if err := e.checkExtras(); err != nil {
		return false, fmt.Errorf("session %q: %w", e.SessionID, err)
	}
	e.scrub(&reader.Batch{})
	info := t.view.info(e.Source, e.SessionID)
	info.turnsRevised = len(info.entries) > 0 // finding out would mean reading them all
	t.setTitle(&e, info)
	stored = !t.view.holdsUnscrubbed(info, &e) && t.store(&e, info)
	return stored, t.view.err
}

func (t *Tx) store(e *Entry, info *Info) bool {
	encoded := e.encode()
	status := &t.view.status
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
	t.putInfo(info)
	t.added.sessions[uint32(status.Entries)] = sessionName{e.Source, e.SessionID}
	return true
}

func (t *Tx) putInfo(info *Info) {
	key := sessionKey(info.Source, info.ID)
	payload := wire.Encode(info.code)
	if old, found := t.view.get(indexBucket, key); found {
		t.view.status.indexSum -= xxhash.Sum64String(old)
	}
	t.view.status.indexSum += xxhash.Sum64(payload)
	t.put(indexBucket, key, payload)
}

// SetNote stores bookkeeping that is no part of the log, such as a cursor. An
// empty note deletes the key.
func (t *Tx) SetNote(key string, note []byte) {
	if len(note) == 0 {
		t.delete(notesBucket, key)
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
		if err := t.view.pages.Confirm(string(b), key); err != nil {
			return err
		}
		target := t.view.tx.Bucket([]byte(b))
		if b == turnsBucket || b == detailsBucket || b == claimsBucket {
			target.FillPercent = 1 // these only ever grow at the end
		}
		return target.Put([]byte(key), frame{tag: b[0], key: []byte(key), payload: payload}.seal())
	})
}

func (t *Tx) delete(b bucket, key string) {
	if t.view.sealed(b, key) == nil {
		return
	}
	t.view.try(func() error { return t.view.tx.Bucket([]byte(b)).Delete([]byte(key)) })
}
