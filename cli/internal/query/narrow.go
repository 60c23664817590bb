package query

import (
	"strings"
	"time"

	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
)

// Narrowed gives the scope of one of an answer's rows.
func (m *Meta) Narrowed(labels profile.Labels, rows []report.Row) Scope {
	scope := m.Scope
	for _, label := range labels {
		others := mapped(rows, func(row report.Row) string { return row.Labels.Get(label.Dimension) })
		typed := Typist(label.Dimension, others)
		switch d := label.Dimension; {
		case d.Kind == profile.Date:
			m.narrowPeriod(&scope, label)
		case d == profile.BySource && labels.Get(profile.BySession) != "": // the session's name says it
		case d == profile.BySession:
			scope = scope.With(d, m.Names.Label(labels, d))
			scope.Subagents = false
			if m.Session != nil && m.Session.ID != label.Value { // a subagent has other numbers
				scope = scope.With(profile.ByPrompt)
			}
		case d.Kind == profile.Path:
			scope = scope.With(d, typed(label.Value, m.ShortPath(label.Value)))
		default:
			scope = scope.With(d, typed(label.Value, m.Names.Label(labels, d)))
		}
	}
	return scope
}

// narrowPeriod keeps a bound of the scope that cuts the row's period short. Rows have their longest period first.
func (m *Meta) narrowPeriod(scope *Scope, label profile.Label) {
	first := strings.Replace(strings.TrimSuffix(label.Value, ":00"), " ", "T", 1)
	last := first
	if label.Dimension == profile.ByWeek {
		monday, _ := time.Parse(time.DateOnly, first) // it was written in this form
		last = monday.AddDate(0, 0, 6).Format(time.DateOnly)
	}
	since, until, _ := scope.bounds(m.Now, m.MonthStart) // the question has been answered
	if own, _ := m.MonthStart.Parse(first, m.Now); since == nil || !own.Since.Before(since.Since) {
		scope.Since = first
	}
	if own, _ := m.MonthStart.Parse(last, m.Now); until == nil || !own.Until.After(until.Until) {
		scope.Until = last
	}
}
