package ledger

import (
	"cmp"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
)

// Session is a session with the records that count in it, each in time order.
// What it inherited from a session that the ledger also holds is left out.
type Session struct {
	*Info
	Turns       []reader.Turn
	Compactions []reader.CompactionEvent
	// Prompts and ToolCalls are loaded only when the query asks for details.
	// Tool calls are ordered by their turns, then by index.
	Prompts   []reader.Prompt
	ToolCalls []reader.ToolCall

	undone map[string]bool
	host   string
	hosts  map[string]sighting // by turn id; nil when all came from host
}

// sighting is where and when a turn was first read.
type sighting struct {
	observed reader.Millis
	host     string
}

// follows reports whether the entry was read before this sighting.
func (s sighting) follows(e *Entry) bool {
	return cmp.Or(cmp.Compare(e.Observed, s.observed), strings.Compare(e.Host, s.host)) < 0
}

// Reverted reports whether the user has undone the record's message.
func (s *Session) Reverted(record reader.Identity) bool {
	return s.RevertFrom != 0 && record.Time >= s.RevertFrom || len(s.undone) > 0 && s.undone[record.MessageID()]
}

// Host names the machine that first read the turn.
func (s *Session) Host(turn *reader.Turn) string {
	if s.hosts == nil {
		return s.host
	}
	return s.hosts[turn.ID].host
}

// resolved is the state of a session once all its entries are folded together.
type resolved struct {
	Session
	turns       latest[reader.Turn]
	compactions latest[reader.CompactionEvent]
	prompts     latest[reader.Prompt]
	toolCalls   latest[reader.ToolCall]
}

func (v *View) resolve(info *Info, withDetails bool, memory *slabs) *resolved {
	r := &resolved{Session: Session{Info: info}}
	r.turns.kind, r.compactions.kind, r.prompts.kind, r.toolCalls.kind = &turnKind, &compactionKind, &promptKind, &toolKind
	r.turns.records, r.toolCalls.records = memory.turns.rest(), memory.toolCalls.rest()
	r.turns.unrevised = !info.turnsRevised
	severalHosts := false
	for i, ref := range info.entries {
		entry := Entry{Number: ref.number}
		entry.Turns, entry.Compactions, entry.Prompts, entry.ToolCalls = r.turns.records, r.compactions.records, r.prompts.records, r.toolCalls.records
		if digest := v.loadEntry(&entry, withDetails); digest != ref.digest {
			v.fail("entry %d is not the one that was written", ref.number)
		}
		severalHosts = severalHosts || i > 0 && entry.Host != r.host
		r.host = entry.Host
		r.absorb(&entry, precedenceOf(&entry, ref.digest))
	}
	if severalHosts {
		r.hosts = v.firstSightings(info)
	}
	return r
}

func (r *resolved) absorb(e *Entry, from precedence) {
	r.turns.absorb(e.Turns, &from)
	r.compactions.absorb(e.Compactions, &from)
	r.prompts.absorb(e.Prompts, &from)
	r.toolCalls.absorb(e.ToolCalls, &from)
	for _, id := range e.Undone {
		if r.undone == nil {
			r.undone = map[string]bool{}
		}
		r.undone[id] = true
	}
}

func (r *resolved) session(memory *slabs) *Session {
	s := r.Session
	s.Turns, s.ToolCalls = memory.turns.keep(r.turns.records), memory.toolCalls.keep(r.toolCalls.records)
	s.Compactions, s.Prompts = r.compactions.records, r.prompts.records
	return &s
}

func (v *View) firstSightings(info *Info) map[string]sighting {
	first := map[string]sighting{}
	for _, ref := range info.entries {
		entry := Entry{Number: ref.number}
		v.loadEntry(&entry, false)
		for i := range entry.Turns {
			if known, seen := first[entry.Turns[i].ID]; !seen || known.follows(&entry) {
				first[entry.Turns[i].ID] = sighting{entry.Observed, entry.Host}
			}
		}
	}
	return first
}

func (s *Session) sort() {
	turnKind.sort(s.Turns)
	compactionKind.sort(s.Compactions)
	promptKind.sort(s.Prompts)
	if s.callsFollowTurns() {
		return
	}
	turnTimes := make(map[string]reader.Millis, len(s.Turns))
	for i := range s.Turns {
		turnTimes[s.Turns[i].ID] = s.Turns[i].Time
	}
	sortUnlessSorted(s.ToolCalls, func(a, b *reader.ToolCall) int {
		if a.TurnID == b.TurnID {
			return cmp.Or(cmp.Compare(a.Index, b.Index), strings.Compare(a.ID, b.ID))
		}
		return cmp.Or(cmp.Compare(cmp.Or(turnTimes[a.TurnID], a.Time), cmp.Or(turnTimes[b.TurnID], b.Time)), strings.Compare(a.TurnID, b.TurnID))
	})
}

// callsFollowTurns is a quick test that the tool calls are in order already.
func (s *Session) callsFollowTurns() bool {
	turns := s.Turns
	for i := range s.ToolCalls {
		call := &s.ToolCalls[i]
		for len(turns) > 0 && turns[0].ID != call.TurnID {
			turns = turns[1:]
		}
		if len(turns) == 0 || i > 0 && s.ToolCalls[i-1].TurnID == call.TurnID && s.ToolCalls[i-1].Index >= call.Index {
			return false
		}
	}
	return true
}

func (k *kind[T]) sort(records []T) {
	sortUnlessSorted(records, func(a, b *T) int {
		i, j := k.identity(a), k.identity(b)
		if i.Time != j.Time {
			return cmp.Compare(i.Time, j.Time)
		}
		return strings.Compare(i.ID, j.ID)
	})
}

// sortUnlessSorted spares the usual case from copying large records about.
func sortUnlessSorted[T any](records []T, compare func(a, b *T) int) {
	for i := 1; i < len(records); i++ {
		if compare(&records[i-1], &records[i]) > 0 {
			slices.SortFunc(records, func(a, b T) int { return compare(&a, &b) })
			return
		}
	}
}
