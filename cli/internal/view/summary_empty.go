package view

import (
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/words"
)

// longestEmptyRun is how many empty periods in a row each get a line.
const longestEmptyRun = 14

// timeStep is how a dimension of time is written, and how it advances.
type timeStep struct {
	by     *profile.Dimension
	layout string
	next   func(time.Time) time.Time
}

// timeSteps has the shortest first.
var timeSteps = []timeStep{
	{profile.ByHour, "2006-01-02 15:00", func(t time.Time) time.Time { return t.Add(time.Hour) }},
	{profile.ByDay, time.DateOnly, func(t time.Time) time.Time { return t.AddDate(0, 0, 1) }},
	{profile.ByWeek, time.DateOnly, func(t time.Time) time.Time { return t.AddDate(0, 0, 7) }},
	{profile.ByMonth, "2006-01", func(t time.Time) time.Time { return t.AddDate(0, 1, 0) }},
}

// emptyPeriods finds the periods that a series skips. Its times are what the
// clock on the wall said, held as UTC, so that every day is as long as the next.
type emptyPeriods struct {
	timeStep
	// due is the first period that has had no line, and end the time up to which lines go. Either may be zero.
	due, end time.Time
}

func newEmptyPeriods(page *Screen, by []*profile.Dimension) *emptyPeriods {
	at := slices.IndexFunc(timeSteps, func(step timeStep) bool { return slices.Contains(by, step.by) })
	if at < 0 {
		return &emptyPeriods{}
	}
	e := &emptyPeriods{timeStep: timeSteps[at]}
	wall := func(t time.Time) time.Time {
		_, offset := t.In(page.Now.Location()).Zone()
		return t.UTC().Add(time.Duration(offset) * time.Second)
	}
	filter := page.Profile
	if filter.Since != 0 {
		e.due = e.startOf(wall(filter.Since.Time()))
		e.end = wall(page.Now)
	}
	if filter.Until != 0 {
		e.end = wall(slices.MinFunc([]time.Time{page.Now, filter.Until.Time()}, time.Time.Compare))
	}
	return e
}

func (e *emptyPeriods) startOf(t time.Time) time.Time {
	if e.by == profile.ByWeek {
		t = period.Week(t, 0).Since
	}
	start, _ := time.Parse(e.layout, t.Format(e.layout))
	return start
}

// before labels the lines that go before a row with this value.
func (e *emptyPeriods) before(value string) []string {
	start, err := time.Parse(e.layout, value)
	if e.next == nil || err != nil {
		return nil
	}
	lines := e.upTo(start)
	e.due = e.next(start)
	return lines
}

// upTo labels each empty period before a time, or a long run of them as one.
func (e *emptyPeriods) upTo(end time.Time) (lines []string) {
	count := 0
	for start := e.due; !start.IsZero() && start.Before(end); start = e.next(start) {
		count++
		if count <= longestEmptyRun {
			lines = append(lines, start.Format(e.layout))
		}
	}
	if count > longestEmptyRun {
		return []string{"(" + words.Plural(count, e.by.Name) + ")"}
	}
	return lines
}
