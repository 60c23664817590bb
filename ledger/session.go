package ledger

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/burn/burn/reader"
)

// Session is a session with the records that count in it, each in time order.
// What it inherited from a session that the ledger also holds is left out.
//
// The names of models, tools and targets have memory of their own. Other strings, such
// as ids, share that of their whole entry, so copy one that is to be kept.
type Session struct {
	*Info
	Turns       []reader.Turn
	Compactions []reader.CompactionEvent
	Facts       []reader.Fact
	Totals      []reader.Total
	// The rest are loaded only when the query asks for details. Tool calls are
	// ordered by their turns, then by index.
	Prompts   []reader.Prompt
	ToolCalls []reader.ToolCall
	Limits    []reader.LimitReading
	Prefix    []reader.PrefixPart
	Verdicts  []reader.Verdict
	// Inherits means that its first turns are left out, since they count in another session.
	Inherits bool

	undone map[string]bool
	host   string
	hosts  map[string]turnHistory // by turn id; nil when all came from host
}

// Starting stands in for a session that no ledger has yet, so that a filter can be tried on it. It has one turn.
func Starting(source, host string, session reader.Session) *Session {
	info := &Info{Source: source, Session: session}
	info.Repo = info.checkout()
	return &Session{Info: info, Turns: make([]reader.Turn, 1), host: host}
}

// sighting is where and when a turn was first read.
type sighting struct {
	observed reader.Millis
	host     string
}

// follows reports whether the entry was read before this sighting. A host's name comes before any code.
func (s sighting) follows(e *Entry) bool {
	return cmp.Or(
		cmp.Compare(one(isCode(e.Host)), one(isCode(s.host))),
		cmp.Compare(e.Observed, s.observed),
		strings.Compare(e.Host, s.host),
	) < 0
}

// Reverted reports whether the user has undone the record's message.
func (s *Session) Reverted(record reader.Identity) bool {
	return s.RevertFrom != 0 && record.Time >= s.RevertFrom || len(s.undone) > 0 && s.undone[record.MessageID()]
}

// FactAt gives the value that held at a time, or "" if none is known.
func (s *Session) FactAt(kind reader.FactKind, at reader.Millis) string {
	later := sort.Search(len(s.Facts), func(i int) bool { return s.Facts[i].Time > at })
	for _, fact := range slices.Backward(s.Facts[:later]) {
		if fact.Kind == kind {
			return fact.Value
		}
	}
	return ""
}

// Host names the machine that first read the turn.
func (s *Session) Host(turn *reader.Turn) string {
	if s.hosts == nil {
		return s.host
	}
	return s.hosts[turn.ID].first.host
}
