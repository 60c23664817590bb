package ledger

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

// Entry is what the ledger appends: a batch, and where and when it was read.
type Entry struct {
	// Number counts this ledger's entries from 1. It is no part of the entry's
	// identity, and is ignored when writing.
	Number        uint64        `json:"number"`
	Source        string        `json:"source"`
	ReaderVersion int           `json:"readerVersion"`
	Host          string        `json:"host"`
	Observed      reader.Millis `json:"observed"`
	reader.Batch
}

// Entries yields the entries numbered above after, oldest first. A session
// record comes with the session's title as it is now.
func (v *View) Entries(after uint64) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for number := after; number < v.status.Entries; number++ {
			entry := &Entry{Number: number + 1}
			v.loadEntry(entry, true)
			if entry.Session != nil {
				entry.Session.Title, _ = v.get(labelsBucket, sessionKey(entry.Source, entry.SessionID))
			}
			if !v.sound() || !yield(entry) {
				return
			}
		}
	}
}

// loadEntry appends the records of entry e.Number to those that e holds.
func (v *View) loadEntry(e *Entry, withDetails bool) (digest reader.Hash) {
	key := entryKey(e.Number)
	v.load(turnsBucket, key, withDigest(&digest, e.codeTurns))
	if withDetails {
		v.load(detailsBucket, key, withDigest(&digest, e.codeDetails))
	}
	return digest
}

func entryKey(number uint64) string { return string(binary.BigEndian.AppendUint64(nil, number)) }

// An entry is stored as three values, so that a report decodes only what it
// needs. Each opens with the digest that identifies the entry in every ledger.
type encodedEntry struct {
	digest                 reader.Hash
	turns, details, claims []byte
}

func (e *Entry) encode() encodedEntry {
	var digest reader.Hash
	claims := claimsOf(&e.Batch)
	encoded := encodedEntry{
		turns:   wire.Encode(withDigest(&digest, e.codeTurns)),
		details: wire.Encode(withDigest(&digest, e.codeDetails)),
		claims:  wire.Encode(withDigest(&digest, claims.code)),
	}
	hash := xxhash.New()
	_, _ = hash.Write(encoded.turns) // hashing cannot fail
	_, _ = hash.Write(encoded.details)
	encoded.digest = reader.Hash(hash.Sum64())
	for _, value := range [][]byte{encoded.turns, encoded.details, encoded.claims} {
		binary.LittleEndian.PutUint64(value, uint64(encoded.digest))
	}
	return encoded
}

func withDigest(digest *reader.Hash, describe func(*wire.Coder)) func(*wire.Coder) {
	return func(c *wire.Coder) {
		wire.Fixed64(c, digest)
		describe(c)
	}
}

func (e *Entry) codeTurns(c *wire.Coder) {
	c.String(&e.Source)
	c.String(&e.SessionID)
	wire.Int(c, &e.ReaderVersion)
	c.String(&e.Host)
	wire.Int(c, &e.Observed)
	wire.Int(c, &e.AsOf)
	records := recordCoder{Coder: c, clock: e.AsOf}
	hasSession := e.Session != nil
	if c.Bool(&hasSession); hasSession {
		if e.Session == nil {
			e.Session = &reader.Session{}
		}
		records.session(e.Session)
	}
	wire.List(c, &e.Turns, records.turn)
	wire.List(c, &e.Compactions, records.compaction)
	wire.List(c, &e.Undone, c.String)
}

func (e *Entry) codeDetails(c *wire.Coder) {
	records := recordCoder{Coder: c, clock: e.AsOf}
	wire.List(c, &e.Prompts, records.prompt)
	wire.List(c, &e.ToolCalls, records.toolCall)
}

// Check rejects an entry that no reader could have made.
func (e *Entry) Check() error {
	const longestName = 1024
	if e.Source == "" || e.SessionID == "" || len(e.Source)+len(e.SessionID) > longestName {
		return errors.New("its source or session id is missing or too long")
	}
	if strings.Contains(e.Source, "\x00") || min(int64(e.ReaderVersion), int64(e.Observed)) < 0 {
		return errors.New("its source, reader version or time is not valid")
	}
	for i := range e.Turns {
		if err := checkTurn(&e.Turns[i]); err != nil {
			return fmt.Errorf("turn %q: %w", e.Turns[i].ID, err)
		}
	}
	for i := range e.Compactions {
		if err := checkCompaction(&e.Compactions[i]); err != nil {
			return fmt.Errorf("compaction %q: %w", e.Compactions[i].ID, err)
		}
	}
	for record := range claimants(&e.Batch) {
		if !unsetOr(record.Origin, reader.Unmarked, reader.Copy) {
			return fmt.Errorf("record %q: its origin is unknown", record.ID)
		}
	}
	return nil
}

func unsetOr[T ~string](value T, valid ...T) bool {
	return value == "" || slices.Contains(valid, value)
}

func checkCompaction(c *reader.CompactionEvent) error {
	if !unsetOr(c.Trigger, reader.Auto, reader.Manual) || !unsetOr(c.Outcome, reader.OK, reader.Failed, reader.Pending) {
		return errors.New("its trigger or outcome is unknown")
	}
	return c.Anchor.Usage.Check()
}

func checkTurn(t *reader.Turn) error {
	switch {
	case t.ID == "" || !t.Time.Plausible():
		return errors.New("its id or time is missing")
	case t.CacheWrite1h < 0 || !(t.RecordedUSD >= 0 && t.RecordedUSD <= math.MaxFloat32):
		return errors.New("a cost or count is out of range")
	case !unsetOr(t.Purpose, reader.Summary, reader.Aside):
		return errors.New("its purpose is unknown")
	}
	return t.Usage.Check()
}
