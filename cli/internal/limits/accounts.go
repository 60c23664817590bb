package limits

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/burn/burn/reader"
)

// accountUse says whether a session was on a window's own account at a time.
type accountUse struct {
	at    reader.Millis
	isOwn bool
}

// isRival reports whether a window is another account's, and like this one.
func (h *history) isRival(other *history) bool {
	return h != other && h.last.Name == other.last.Name && h.last.Minutes == other.last.Minutes
}

func accountUses(own *history, shown []*history, figures []Figure) map[string][]accountUse {
	uses := map[string][]accountUse{}
	for _, h := range shown {
		if h != own && !own.isRival(h) {
			continue
		}
		for _, f := range h.figures {
			uses[f.Session] = append(uses[f.Session], accountUse{f.At, h == own})
		}
	}
	// Another plan's windows may have other lengths, or have reset since.
	for _, f := range figures {
		if !samePlan(f.Plan, own.last.Plan) {
			uses[f.Session] = append(uses[f.Session], accountUse{f.At, false})
		}
	}
	for _, ofSession := range uses {
		slices.SortStableFunc(ofSession, func(a, b accountUse) int { return cmp.Compare(a.at, b.at) })
	}
	return uses
}

// isLeft reports whether, since the window was last used, its session has gone
// to another account, or another account has come into use.
func (h *history) isLeft(shown []*history, ofLastSession []accountUse, at time.Time) bool {
	wentOn := func(t accountUse) bool { return t.at > h.last.At && !t.at.Time().After(at) }
	cameAfter := func(other *history) bool { return h.isRival(other) && other.figures[0].At > h.last.At }
	return slices.ContainsFunc(ofLastSession, wentOn) || slices.ContainsFunc(shown, cameAfter)
}

// MayCount is false for a turn that is known to have used another plan or account.
// The reading that follows a turn came with it. A subagent that was told nothing goes with its parent.
func (w *Window) MayCount(session, parent, plan string, turn reader.Millis) bool {
	for _, id := range []string{session, parent} {
		if uses := w.uses[id]; len(uses) > 0 && id != "" {
			next := sort.Search(len(uses)-1, func(i int) bool { return uses[i].at >= turn })
			return uses[next].isOwn
		}
	}
	return samePlan(w.Plan, plan)
}
