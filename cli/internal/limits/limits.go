// Package limits works out the state of a plan's windows. The vendor's own
// readings go in; each window's latest figure and its pace come out.
package limits

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
)

// Window is one allowance of a plan.
type Window struct {
	Source string `json:"source"`
	// Name tells a vendor's allowances apart, where it has several.
	Name string `json:"name"`
	// Label is what the vendor shows in place of Name, if anything.
	Label   string `json:"label" csv:"4"`
	Minutes int64  `json:"minutes"`
	// Plan is empty unless the store names it.
	Plan string `json:"plan" csv:"3"`
	// UsedPercent is the vendor's figure as of AsOf. It is nil once the window has reset.
	UsedPercent *float64   `json:"usedPercent"`
	AsOf        time.Time  `json:"asOf"`
	ResetsAt    *time.Time `json:"resetsAt"`
	// RunsOutAt is nil unless the recent pace would use the window up before it resets.
	RunsOutAt *time.Time `json:"runsOutAt"`

	// The rest is about the turns in the window, at API prices. The costliest come first.
	CostUSD       price.USD      `json:"costUsd"`
	Turns         int            `json:"turns"`
	UnpricedTurns int            `json:"unpricedTurns"`
	Sessions      []Session      `json:"sessions"`
	Causes        []report.Share `json:"causes"`
	// Cost is CostUSD with its marks.
	Cost profile.Cost `json:"-"`

	// uses has, for each session, when it was told of this window or of another account's, oldest first.
	uses map[string][]accountUse
	// isLeft means that work has moved to another plan or account, so that it has no pace.
	isLeft bool
}

// Session is one with turns in a window.
type Session struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Turns int    `json:"turns"`
	profile.Cost
}

// sameResponse is how far apart the readings that came together may be.
const sameResponse = time.Minute

// Windows gives one source's windows as they stood at a time: each plan's, the
// shortest first, and of two accounts on one plan the one that was read last.
func Windows(source string, figures []Figure, at time.Time) []Window {
	all := histories(current(figures, at))
	shown := slices.DeleteFunc(slices.Clone(all), func(old *history) bool {
		return slices.ContainsFunc(all, func(h *history) bool { return h.replaces(old) })
	})
	var windows []Window
	for _, h := range shown {
		w := Window{Source: source, Name: h.last.Name, Label: h.last.Label, Minutes: h.last.Minutes, Plan: h.last.Plan, Sessions: []Session{}, Causes: []report.Share{}}
		w.uses = accountUses(h, shown, figures)
		w.isLeft = h.isLeft(shown, w.uses[h.last.Session], at)
		h.describe(&w, at)
		windows = append(windows, w)
	}
	slices.SortStableFunc(windows, func(a, b Window) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Plan, b.Plan), cmp.Compare(a.Minutes, b.Minutes), b.AsOf.Compare(a.AsOf))
	})
	return windows
}

// current leaves out the windows that have reset, unless the last response had them.
func current(figures []Figure, at time.Time) []Figure {
	figures = slices.DeleteFunc(slices.Clone(figures), func(f Figure) bool { return f.At.Time().After(at) })
	if len(figures) == 0 {
		return nil
	}
	slices.SortStableFunc(figures, Figure.Compare)
	newest := figures[len(figures)-1].At.Time()
	return slices.DeleteFunc(figures, func(f Figure) bool { return !f.Holds(at) && newest.Sub(f.At.Time()) > sameResponse })
}

// Model is the word for the models that it counts, or "" if it counts them all.
func (w *Window) Model() string {
	if w.Name == "" || w.Name == w.Source || w.Name == "spend_limit" {
		return ""
	}
	return strings.ToLower(cmp.Or(w.Label, w.Name))
}

func (w *Window) length() time.Duration { return time.Duration(w.Minutes) * time.Minute }

// Opened is when the window began. Without a time of reset, it is taken to slide.
func (w *Window) Opened() time.Time { return cmp.Or(w.ResetsAt, &w.AsOf).Add(-w.length()) }
