package ledger

import (
	"slices"
	"testing"

	"github.com/burn/burn/reader"
)

func TestTheBetterRevisionWinsInEitherOrder(t *testing.T) {
	for name, weaken := range map[string]func(worse, better *Entry){
		"unfinished, even if seen later":  func(worse, _ *Entry) { worse.Turns[0].Complete, worse.AsOf = false, noon+1 },
		"lossy, even if seen later":       func(worse, _ *Entry) { worse.Turns[0].Lossy, worse.AsOf = true, noon+1 },
		"from a stale copy of the store":  func(worse, _ *Entry) { worse.AsOf = noon - 1 },
		"from an older reader":            func(worse, better *Entry) { better.ReaderVersion, worse.AsOf = 2, noon+1 },
		"lossy, even from a newer reader": func(worse, _ *Entry) { worse.ReaderVersion, worse.Turns[0].Lossy = 2, true },
	} {
		t.Run(name, func(t *testing.T) {
			worse, better := entry("s", turn("a", 9)), entry("s", turn("a", 5))
			weaken(&worse, &better)
			for _, order := range [][]Entry{{worse, better}, {better, worse}} {
				l := sound(t)
				if added := appendAll(t, l, order...); added.Turns != 1 {
					t.Errorf("added %d turns, want 1", added.Turns)
				}
				expectOutline(t, l, "s: a=5")
			}
		})
	}
}

func TestTheLatestSightingWinsATieEvenIfTheClockWentBack(t *testing.T) {
	l, second := sound(t), entry("s", turn("a", 2))
	second.Observed -= 3_600_000
	appendAll(t, l, entry("s", turn("a", 1)), second)
	expectOutline(t, l, "s: a=2")
}

func TestOnlyNewsIsAppended(t *testing.T) {
	l, e := sound(t), entry("s", turn("a", 1), turn("b", 2), turn("a", 3))
	e.Session, e.Undone = &reader.Session{Project: "/p"}, []string{"b"}
	appendAll(t, l, e)
	if added := appendAll(t, l, e); added != (Added{}) || status(t, l).Entries != 1 {
		t.Errorf("a repeat added %+v and left %d entries", added, status(t, l).Entries)
	}
	expectOutline(t, l, "s: a=3 b=2")
}

func TestRevertsMarkRecordsAndKeepThem(t *testing.T) {
	l, later := sound(t), turn("c", 3)
	later.Time++
	undo := entry("s")
	undo.Undone, undo.Session = []string{"b"}, &reader.Session{RevertFrom: later.Time}
	appendAll(t, l, entry("s", turn("a", 1), turn("b", 2), turn("b#1", 2), later), undo)
	var reverted []string
	must(t, l.View(t.Context(), func(v *View) error {
		for s := range v.Sessions(Query{}) {
			for _, turn := range s.Turns {
				if s.Reverted(turn.Identity) {
					reverted = append(reverted, turn.ID)
				}
			}
		}
		return nil
	}))
	if want := []string{"b", "b#1", "c"}; !slices.Equal(reverted, want) {
		t.Errorf("reverted %v, want %v", reverted, want)
	}
}

func TestAnImpossibleTurnRefusesTheWholeUpdate(t *testing.T) {
	l := sound(t)
	writer, err := l.Writer(t.Context())
	must(t, err)
	err = writer.Update(t.Context(), func(tx *Tx) error {
		must(t, tx.Append(entry("s", turn("a", 1))))
		return tx.Append(entry("s", turn("b", -1)))
	})
	if must(t, writer.Close()); err == nil {
		t.Error("a negative count was accepted")
	}
	expectOutline(t, l, "")
}

func TestACopyThatTurnsOutToBeTheOriginalIsAddedOnce(t *testing.T) {
	own := turn("a", 2)
	own.Key = 7
	echo := own
	echo.Origin, echo.Lossy = reader.Copy, true
	for name, entries := range map[string][]Entry{
		"copy first":     {entry("s", echo), entry("s", own)},
		"original first": {entry("s", own), entry("s", echo)},
		"with a fork":    {entry("fork", echo), entry("s", echo), entry("s", own)},
	} {
		if added := appendAll(t, sound(t), entries...); added.Turns != 1 {
			t.Errorf("%s: added %d turns, want 1", name, added.Turns)
		}
	}
}
