package inspect

import (
	"slices"
	"sort"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/reader"
)

// Figures is what the ledger knows of one session.
type Figures struct {
	Session report.Session  `json:"session"`
	Prompts []report.Prompt `json:"prompts"`
	Changes report.Changes  `json:"changes"`
	// Compactions are in time order, and Findings has the costliest first.
	Compactions []waste.Compaction `json:"compactions"`
	Findings    []waste.Finding    `json:"findings"`
	Subagents   []report.Session   `json:"subagents"`
	// Outcomes has a row for each outcome and commit, its subagents' work included. Measure leaves it empty.
	Outcomes []report.Row `json:"outcomes,omitempty"`
	// Stops is for the caller to fill in, since the ledger may not have them all yet.
	Stops []Stop `json:"stops,omitzero"`
}

// Stop is one time that burn's brake acted.
type Stop struct {
	Source    string    `json:"source"`
	SessionID string    `json:"sessionId"`
	Time      time.Time `json:"ts"`
	// Refused means that a prompt was not sent. Otherwise one was ended.
	Refused bool   `json:"refused"`
	Reason  string `json:"reason"`
}

// Measure takes a session that was loaded with its details, and its subagents. It takes all of them, whatever the profile's filters.
func Measure(p *profile.Profile, session *ledger.Session, subagents []*ledger.Session, options waste.Options) Figures {
	p = p.Unfiltered()
	profiled := p.Open(session)
	p.Source = append(profile.Loaded{session}, subagents...)
	lister := &report.Lister{}
	p.Scan(lister)
	family := lister.Sessions()
	own := slices.IndexFunc(family, func(s report.Session) bool { return s.ID == session.ID })
	analyser := waste.NewAnalyser(options)
	analyser.Look(profiled)()
	wasted := analyser.Report()
	slices.SortStableFunc(wasted.Compactions, func(a, b waste.Compaction) int { return a.Time.Compare(b.Time) })
	figures := Figures{
		Session: family[own], Prompts: report.Prompts(profiled), Changes: report.Diff(session),
		Compactions: wasted.Compactions, Findings: wasted.Findings,
	}
	figures.Subagents = slices.Delete(family, own, own+1)
	figures.Session.SetChanges(figures.Changes)
	for _, subagent := range subagents {
		at := slices.IndexFunc(figures.Subagents, func(s report.Session) bool { return s.ID == subagent.ID })
		figures.Subagents[at].SetChanges(report.Diff(subagent))
		figures.addTasks(report.Prompts(p.Open(subagent)))
	}
	return figures
}

// addTasks goes by when each began, so that work in the background stays with the prompt that asked for it.
func (f *Figures) addTasks(tasks []report.Prompt) {
	if len(f.Prompts) == 0 {
		return
	}
	for i := range tasks {
		f.Prompts[f.PromptAt(tasks[i].Time)-1].AddSubagent(&tasks[i])
	}
}

// PromptAt gives the number of the prompt that was being answered at a time.
func (f *Figures) PromptAt(t time.Time) int {
	return max(1, sort.Search(len(f.Prompts), func(i int) bool { return f.Prompts[i].Time.After(t) }))
}

// ChangesOf gives what a prompt changed, or nil.
func (f *Figures) ChangesOf(number int) *report.PromptChanges {
	at, found := slices.BinarySearchFunc(f.Changes.Prompts, number, func(p report.PromptChanges, n int) int { return p.Number - n })
	if !found {
		return nil
	}
	return &f.Changes.Prompts[at]
}

// Point is the context that one ordinary turn sent.
type Point struct {
	Tokens          int64
	AfterCompaction bool
}

// Context lists the ordinary turns. The others have contexts of their own.
func (f *Figures) Context() (points []Point, peak int64) {
	for i := range f.Prompts {
		for _, step := range f.Prompts[i].Steps {
			if step.Purpose == reader.Ordinary {
				points = append(points, Point{step.Usage.Context(), step.AfterCompaction})
				peak = max(peak, step.Usage.Context())
			}
		}
	}
	return points, peak
}
