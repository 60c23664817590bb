package compare

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
)

// Unit is what one unit of work cost on each side.
type Unit struct {
	// Name is "prompt" or "turn".
	Name      string    `json:"name"`
	BeforeUSD price.USD `json:"beforeUsd"`
	AfterUSD  price.USD `json:"afterUsd"`
	// These count the sessions with such work. A subagent belongs to the session that started it.
	SessionsBefore int `json:"sessionsBefore"`
	SessionsAfter  int `json:"sessionsAfter"`
	// Change is a share of BeforeUSD, and Low to High its 95% interval over
	// sessions. Each is nil if it cannot be worked out.
	Change *float64 `json:"change"`
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
	// Verdict is Cheaper, Dearer or Unclear.
	Verdict string `json:"verdict"`
}

// The verdicts.
const (
	Cheaper = "cheaper"
	Dearer  = "dearer"
	Unclear = "unclear"
)

// LeastSessions on each side give an interval.
const LeastSessions = 3

// work is a session's, on one side.
type work struct{ usd, prompts, turns float64 }

// workBySession has each session's on both sides.
type workBySession map[*ledger.Info]*[2]work

// of gives the analysis of one side.
func (w workBySession) of(side int) profile.Analysis {
	return profile.Each(true, func(session *profile.Session) {
		if w[session.Info] == nil {
			w[session.Info] = &[2]work{}
		}
		spend := session.Spend()
		w[session.Info][side] = work{float64(spend.CostUSD.OrZero()), promptsOf(session), float64(spend.Turns - spend.UnpricedTurns)}
	})
}

// promptsOf counts the typed prompts whose first turn passes, and has a price.
func promptsOf(session *profile.Session) (count float64) {
	prompts := session.Prompts
	for i := range session.Turns {
		turn := &session.Turns[i]
		prompted := false
		for ; len(prompts) > 0 && prompts[0].Time <= turn.Time; prompts = prompts[1:] {
			prompted = prompted || !prompts[0].Injected
		}
		if prompted && session.ParentID == "" && session.Passes(turn) && session.Quotes()[i].USD.Known() {
			count++
		}
	}
	return count
}

// families adds each subagent's work to that of the session at the top, in the order of time.
func (w workBySession) families(families ledger.Families) (sides [2][]work) {
	indexOf := map[[2]string]int{}
	sessions := slices.SortedFunc(maps.Keys(w), func(a, b *ledger.Info) int {
		return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Source, b.Source), cmp.Compare(a.ID, b.ID))
	})
	for _, session := range sessions {
		root := families.Root(session)
		top := [2]string{root.Source, cmp.Or(root.ParentID, root.ID)} // the ledger may lack it
		if _, seen := indexOf[top]; !seen {
			indexOf[top] = len(indexOf)
			sides[before] = append(sides[before], work{})
			sides[after] = append(sides[after], work{})
		}
		for side, own := range w[session] {
			family := &sides[side][indexOf[top]]
			family.usd += own.usd
			family.prompts += own.prompts
			family.turns += own.turns
		}
	}
	return sides
}

// unitsOf gives no verdict on sides that are not alike, since that alone moves a cost.
func unitsOf(sides [2][]work, alike bool) []Unit {
	units := []Unit{
		unit("prompt", sides, func(w work) float64 { return w.prompts }),
		unit("turn", sides, func(w work) float64 { return w.turns }),
	}
	if !alike {
		units[0].Verdict = Unclear
		units[1].Verdict = Unclear
	}
	return units
}

func unit(name string, sides [2][]work, count func(work) float64) Unit {
	earlier := estimate(sides[before], count)
	later := estimate(sides[after], count)
	u := Unit{
		Name: name, BeforeUSD: price.USD(earlier.mean), AfterUSD: price.USD(later.mean),
		SessionsBefore: earlier.sessions, SessionsAfter: later.sessions, Verdict: Unclear,
	}
	if !(earlier.mean > 0 && later.mean > 0) {
		return u
	}
	ratio := later.mean / earlier.mean
	u.Change = new(ratio - 1)
	if min(earlier.sessions, later.sessions) < LeastSessions {
		return u
	}
	spread := math.Exp(margin(earlier, later))
	u.Low = new(ratio/spread - 1)
	u.High = new(ratio*spread - 1)
	switch {
	case *u.High < -rounding:
		u.Verdict = Cheaper
	case *u.Low > rounding:
		u.Verdict = Dearer
	}
	return u
}

// rounding is a change that the order of a sum can cause.
const rounding = 1e-9
