package ledger

import (
	"cmp"
	"slices"

	"github.com/burn/burn/reader"
)

// resolved is the state of a session once all its entries are folded together.
type resolved struct {
	Session
	records   reader.Batch
	revisions [len(kinds)]revisions
}

// memory is what a session's most numerous records are decoded into.
type memory struct {
	turns     []reader.Turn
	toolCalls []reader.ToolCall
}

func newResolved(info *Info, into *memory) *resolved {
	r := &resolved{Session: Session{Info: info}, records: reader.Batch{Turns: into.turns[:0], ToolCalls: into.toolCalls[:0]}}
	r.revisions[0].unrevised = !info.turnsRevised
	return r
}

func (v *View) resolve(info *Info, withDetails bool, into *memory) *resolved {
	var fixes *corrections
	entries := info.entries
	if info.corrected {
		fixes = v.correctionsOf(info)
		entries = fixes.overruledLast(entries)
	}
	r := newResolved(info, into)
	severalHosts, anyRedacted := false, false
	for i, ref := range entries {
		entry := v.loadInto(r, ref, withDetails)
		severalHosts = severalHosts || i > 0 && entry.Host != r.host
		anyRedacted = anyRedacted || isCode(entry.Host)
		r.host = entry.Host
		from, void := fixes.judge(&entry, ref.digest)
		r.absorb(&entry, &from, void)
	}
	if !severalHosts {
		return r
	}
	plain := *info
	if anyRedacted {
		plain.entries = v.withoutRedactedCopies(info.entries)
	}
	if len(plain.entries) < len(info.entries) {
		r = v.resolve(&plain, withDetails, into)
		r.Info = info
		return r
	}
	r.hosts = v.turnHistories(info)
	return r
}

// loadInto decodes an entry's records onto the ends of those that r has, ready for absorb.
func (v *View) loadInto(r *resolved, ref entryRef, withDetails bool) Entry {
	entry := Entry{Number: ref.number, Batch: r.records}
	if v.loadEntry(&entry, withDetails) != ref.digest {
		v.fail("entry %d is not the one that was written", ref.number)
	}
	return entry
}

func (r *resolved) absorb(e *Entry, from *precedence, void *voided) {
	for i, k := range kinds {
		k.absorb(&r.revisions[i], &r.records, &e.Batch, from, void)
	}
	for _, id := range e.Undone {
		if r.undone == nil {
			r.undone = map[string]bool{}
		}
		r.undone[id] = true
	}
}

func (r *resolved) session() *Session {
	s := r.Session
	s.Turns = r.records.Turns
	s.Compactions = r.records.Compactions
	s.Facts = r.records.Facts
	s.Prompts = r.records.Prompts
	s.ToolCalls = r.records.ToolCalls
	s.Limits = r.records.Limits
	s.Prefix = r.records.Prefix
	s.Verdicts = r.records.Verdicts
	s.Totals = slices.DeleteFunc(r.records.Totals, r.isCountedAfterAll)
	for i := 0; s.launchedAs != "" && i < len(s.Turns); i++ {
		s.Turns[i].Agent = cmp.Or(s.Turns[i].Agent, s.launchedAs)
	}
	return &s
}

// isCountedAfterAll reports whether a total stands for a reply that had no
// counts when it was read, and that another reading found them for.
func (r *resolved) isCountedAfterAll(total reader.Total) bool {
	if total.Usage.Total() > 0 {
		return false
	}
	turns := latest[reader.Turn]{turnKind, &r.revisions[0], r.records.Turns}
	_, counted := turns.find(&reader.Turn{Identity: total.Identity})
	return counted
}
