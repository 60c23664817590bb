package ledger

import (
	"fmt"
	"slices"
	"testing"
)

func TestRecordsLastAsLongAsIsAsked(t *testing.T) {
	l, _, _ := populated(t)
	snapshot, err := l.Snapshot(t.Context())
	must(t, err)
	records := func(s *Session) string { return fmt.Sprint(s.Turns, s.ToolCalls) }
	var want []string
	for _, s := range snapshot.Load(t.Context(), everything) {
		want = append(want, records(s))
	}
	for _, lifetime := range []Lifetime{UntilAdded, DuringLook} {
		var got []string
		snapshot.Look(t.Context(), Query{Details: everything.Details, Lifetime: lifetime}, func(s *Session) func() {
			seen := records(s)
			return func() {
				if lifetime == UntilAdded {
					seen = records(s)
				}
				got = append(got, seen)
			}
		})
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("with lifetime %d, the sessions differ: %v", lifetime, snapshot.Err())
		}
	}
}

func TestSessionsStayValidWithoutReuse(t *testing.T) {
	l, _, _ := populated(t)
	var kept []*Session
	var lastIDs []string
	must(t, l.View(t.Context(), func(v *View) error {
		for s := range v.Sessions(everything) {
			kept, lastIDs = append(kept, s), append(lastIDs, s.Turns[len(s.Turns)-1].ID)
		}
		return nil
	}))
	for i, s := range kept {
		if got := s.Turns[len(s.Turns)-1].ID; got != lastIDs[i] {
			t.Errorf("%s ends with %s, and did end with %s", s.ID, got, lastIDs[i])
		}
	}
}
