package ledger

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestASnapshotLetsWritersInAndDoesNotSeeThem(t *testing.T) {
	l := sound(t)
	var entries []Entry
	for s := range 40 {
		// Together they fill several pages.
		entries = append(entries, entry(fmt.Sprintf("session%02d", s), turn(strings.Repeat("x", pageBytes/16), 1)))
	}
	appendAll(t, l, entries...)
	snapshot, err := l.Snapshot(t.Context())
	must(t, err)
	var output int64
	see := func(session *Session) {
		if output == 0 {
			appendAll(t, At(l.path, 0), entry("session39", turn("later", 100))) // it would not wait
		}
		for _, turn := range session.Turns {
			output += turn.Usage.Output
		}
	}
	snapshot.Look(t.Context(), Query{Lifetime: UntilAdded}, func(session *Session) func() {
		return func() { see(session) }
	})
	must(t, snapshot.Err())
	if output != 40 {
		t.Errorf("the snapshot has an output of %d, want 40", output)
	}
}

func TestASnapshotOfALedgerThatHasGoneFails(t *testing.T) {
	l := scratch(t)
	appendAll(t, l, entry("s", turn("a", 1)))
	snapshot, err := l.Snapshot(t.Context())
	must(t, errors.Join(err, os.Remove(l.path)))
	if sessions := snapshot.Load(t.Context(), Query{}); len(sessions) > 0 || snapshot.Err() == nil {
		t.Errorf("got %d sessions and %v", len(sessions), snapshot.Err())
	}
}

func TestAPanicInALookReachesTheCaller(t *testing.T) {
	l := scratch(t)
	appendAll(t, l, entry("s", turn("a", 1)))
	snapshot, err := l.Snapshot(t.Context())
	must(t, err)
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "a planted fault") {
			t.Errorf("got %s", cause)
		}
	}()
	snapshot.Look(t.Context(), Query{}, func(*Session) func() { panic("a planted fault") })
}
