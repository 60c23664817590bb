package html

import (
	"cmp"
	"errors"
	"html/template"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/sampletable"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/ledger/workers"
	"github.com/burn/burn/reader"
)

// pageData is all that the script knows. assets/report/data.js describes it.
type pageData struct {
	Currency   currency                     `json:"currency"`
	Dimensions []dimension                  `json:"dimensions"`
	Turns      []byte                       `json:"turns"`
	Slices     []byte                       `json:"slices"`
	Sessions   int                          `json:"sessions"`
	Parts      []string                     `json:"parts"`
	Meanings   map[string]map[string]string `json:"meanings"`
	Flags      []string                     `json:"flags"`
	Kept       []string                     `json:"kept"`
	Settings   []mergedFile                 `json:"settings"`
}

type currency struct {
	Symbol   string  `json:"symbol"`
	PerUSD   float64 `json:"perUsd"`
	Decimals int     `json:"decimals"`
}

type dimension struct {
	Name   string  `json:"name"`
	Cuts   bool    `json:"cuts"`
	Labels []label `json:"labels"`
}

type label struct {
	Name   string  `json:"name"`
	Within int32   `json:"within,omitempty"`
	Note   string  `json:"note,omitempty"`
	Typed  string  `json:"typed,omitempty"`
	Since  string  `json:"since,omitempty"`
	Until  string  `json:"until,omitempty"`
	Sketch *sketch `json:"sketch,omitempty"`
}

type sketch struct {
	Started  string   `json:"started"`
	Minutes  int64    `json:"minutes"`
	Facts    []string `json:"facts"`
	Files    []string `json:"files,omitempty"`
	Peak     int64    `json:"peak"`
	Contexts string   `json:"contexts"`
}

// data has its text in the clear, so that a search of the file finds whatever the page can show.
func (p *reportPage) data() (template.JS, error) {
	shown := words.Shown()
	meta := p.withFixedPeriod()
	data := pageData{
		Currency: currency{shown.Symbol(), shown.Of(1), shown.Decimals()}, Sessions: p.Summary.Totals.Sessions,
		Parts: profile.Parts, Meanings: view.ItemMeanings, Settings: mergedFiles(p.Advice.Changes),
		Flags: append([]string{}, meta.Scope.Flags()...), Kept: append([]string{}, p.Flags...),
	}
	var packers workers.Group
	var turnsErr, slicesErr error
	packers.Go(func() { data.Turns, turnsErr = packed(p.Samples.Turns) })
	packers.Go(func() { data.Slices, slicesErr = packed(p.Samples.Slices) })

	sketches := map[query.SessionName]*report.Sketch{}
	for _, s := range p.Sessions {
		sketches[query.SessionName{Source: s.Source, ID: s.ID}] = s
	}
	for _, column := range p.Samples.Labels {
		d := dimension{Name: column.Name, Cuts: column.Level >= profile.OfShare, Labels: make([]label, len(column.All))}
		typed := query.Typist(column.Dimension, column.Values())
		for number := sampletable.Folded + 1; number < len(column.All); number++ {
			own := column.All[number]
			l := p.label(&meta, column, own, sketches)
			if exact := typed(own.Value, l.Name); exact != l.Name {
				l.Typed = exact
			}
			d.Labels[number] = l
		}
		data.Dimensions = append(data.Dimensions, d)
	}
	packers.Wait()
	if err := errors.Join(turnsErr, slicesErr); err != nil {
		return "", err
	}
	text, err := json.Marshal(data) // which escapes <, > and &
	return template.JS(text), err
}

// withFixedPeriod has the page's commands mean the same on a later day.
func (p *reportPage) withFixedPeriod() query.Meta {
	typed := func(at reader.Millis, lastDay int) string {
		t := at.Time().In(p.Now.Location())
		if t.Format(time.TimeOnly) == "00:00:00" {
			return t.AddDate(0, 0, lastDay).Format(time.DateOnly)
		}
		return t.Format(time.RFC3339)
	}
	meta := p.Meta
	if since := p.Profile.Since; since != 0 {
		meta.Scope.Since = typed(since, 0)
	}
	if until := p.Profile.Until; until != 0 {
		meta.Scope.Until = typed(until, -1)
	}
	return meta
}

// notes says what some of the fixed labels mean.
var notes = map[*profile.Dimension]map[string]string{
	profile.ByPart:   view.PartMeanings,
	profile.ByTarget: {profile.None: "not a file or a command"},
	profile.ByBilling: {
		profile.BilledByToken: "paid in cash", profile.BilledInPlan: "inside a plan", profile.BilledUnknown: "the logs do not say",
	},
	profile.ByOutcome: {
		string(reader.Merged): "in the default branch", string(reader.Committed): "in another branch",
		string(reader.Discarded): "its lines are gone", string(reader.UnknownFate): "no repository, or no lines",
	},
}

func (p *reportPage) label(meta *query.Meta, column *sampletable.Labels, own sampletable.Label, sketches map[query.SessionName]*report.Sketch) label {
	d := column.Dimension
	labels := profile.Labels{{Dimension: d, Value: own.Value}}
	if d == profile.BySession {
		source := p.Samples.LabelsOf(profile.BySource).All[own.Within].Value
		return p.sessionLabel(sketches[query.SessionName{Source: source, ID: own.Value}])
	}
	l := label{Name: p.ShortLabel(p.Names.Label(labels, d)), Within: own.Within, Note: notes[d][own.Value]}
	switch {
	case d.Kind == profile.Date:
		scope := meta.Narrowed(labels, nil)
		l.Since = scope.Since
		l.Until = scope.Until
	case d == profile.ByCommit:
		l.Note = p.Samples.Subjects[own.Value]
	case d == profile.ByItem && l.Name != own.Value:
		l.Typed = own.Value
	}
	return l
}

func (p *reportPage) sessionLabel(s *report.Sketch) label {
	drawn := &sketch{
		Started: s.Started.Time().In(p.Now.Location()).Format("2006-01-02 15:04"),
		Minutes: int64(s.LastActive.Time().Sub(s.Started.Time()).Minutes()),
		Peak:    s.PeakContext,
	}
	facts := []string{s.Source, p.Names.Repo(cmp.Or(s.Repo, profile.Unknown)), s.Branch}
	if s.ParentID != "" {
		facts = append(facts, "subagent of "+p.Names.Short(s.Source, s.ParentID))
	}
	drawn.Facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" || fact == profile.Unknown })
	for _, file := range s.Files {
		drawn.Files = append(drawn.Files, baseName(file))
	}
	for _, height := range s.Contexts {
		drawn.Contexts += string(rune('a' + height))
	}
	return label{Name: p.Names.Short(s.Source, s.ID), Note: s.Title, Sketch: drawn}
}
