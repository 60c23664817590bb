package ledger

import "testing"

func TestReusingMemoryChangesNoAnswer(t *testing.T) {
	l, _, want := populated(t)
	reusing := everything
	reusing.Reuse = true
	if got, err := outline(t.Context(), l, reusing); err != nil || got != want {
		t.Errorf("the sessions differ: %v", err)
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
