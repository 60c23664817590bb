package report

import (
	"cmp"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/reader"
)

// unknown stands for a value that the store did not record.
const unknown = "(unknown)"

// Dimension is something that turns can be grouped by.
type Dimension string

// The dimensions.
const (
	ByModel    Dimension = "model"
	ByProvider Dimension = "provider"
	BySource   Dimension = "source"
	ByProject  Dimension = "project"
	ByAgent    Dimension = "agent"
	ByHost     Dimension = "host"
	ByDay      Dimension = "day"
	ByWeek     Dimension = "week"
	ByMonth    Dimension = "month"
)

// Dimensions lists them all.
func Dimensions() []Dimension {
	return []Dimension{ByModel, ByProvider, BySource, ByProject, ByAgent, ByHost, ByDay, ByWeek, ByMonth}
}

// Group has a value for each dimension that was asked for, and no others.
type Group struct {
	Month string `json:"month,omitempty"`
	// Week is the date of its Monday.
	Week     string `json:"week,omitempty"`
	Day      string `json:"day,omitempty"`
	Host     string `json:"host,omitempty"`
	Source   string `json:"source,omitempty"`
	Project  string `json:"project,omitempty"`
	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	Agent    string `json:"agent,omitempty"`
}

// Value gives the group's value in one dimension.
func (g *Group) Value(by Dimension) string {
	return map[Dimension]string{
		ByModel: g.Model, ByProvider: g.Provider, BySource: g.Source, ByProject: g.Project, ByAgent: g.Agent,
		ByHost: g.Host, ByDay: g.Day, ByWeek: g.Week, ByMonth: g.Month,
	}[by]
}

// In every zone, days begin on a quarter of an hour.
const quarterHour = 15 * 60 * 1000

type grouper struct {
	by       []Dimension
	calendar calendar
}

// together is a quick test that two turns of a session are in the same group by
// every dimension. Turns come in long runs that pass it.
func together(session *ledger.Session, a, b *reader.Turn) bool {
	return a.Time/quarterHour == b.Time/quarterHour && a.Model == b.Model && a.Provider == b.Provider && a.Agent == b.Agent &&
		session.Host(a) == session.Host(b)
}

func (g *grouper) groupOf(session *ledger.Session, turn *reader.Turn) (group Group) {
	for _, by := range g.by {
		switch by {
		case ByModel:
			group.Model = cmp.Or(turn.Model, unknown)
		case ByProvider:
			group.Provider = cmp.Or(turn.Provider, unknown)
		case BySource:
			group.Source = session.Source
		case ByProject:
			group.Project = cmp.Or(session.Project, unknown)
		case ByAgent:
			if group.Agent = cmp.Or(turn.Agent, "main"); turn.Agent == "" && session.ParentID != "" {
				group.Agent = unknown
			}
		case ByHost:
			group.Host = cmp.Or(session.Host(turn), unknown)
		case ByDay:
			group.Day = g.calendar.at(turn.Time).day
		case ByWeek:
			group.Week = g.calendar.at(turn.Time).week
		case ByMonth:
			group.Month = g.calendar.at(turn.Time).day[:len("2006-01")]
		}
	}
	return group
}

// calendar remembers the last date that it worked out, since turns come in runs.
type calendar struct {
	zone      *time.Location
	quarter   reader.Millis
	day, week string
}

func (c *calendar) at(t reader.Millis) *calendar {
	if quarter := t / quarterHour; quarter != c.quarter || c.day == "" {
		year, month, day := t.Time().In(cmp.Or(c.zone, time.UTC)).Date()
		date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
		monday := date.AddDate(0, 0, -(int(date.Weekday())+6)%7)
		c.quarter, c.day, c.week = quarter, date.Format(time.DateOnly), monday.Format(time.DateOnly)
	}
	return c
}
