// Package view writes answers as text for a terminal: tables, and the sentences around them.
package view

import (
	"fmt"
	"time"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// Screen is a page on which one answer is shown.
type Screen struct {
	*table.Page
	query.Meta
	// Limit is how many rows to show; zero means all.
	Limit int
	// Flags are those that a suggested command needs besides its filters, such as --ledger.
	Flags []string
}

// UsualRows is how many a table shows unasked, where there may be many.
const UsualRows = 20

// titlesOf gives the title of each row's session, or else its first prompt, or else its project.
func titlesOf[T any](s *Screen, rows []T, session func(*T) (source, id string)) []string {
	names := make([]query.SessionName, len(rows))
	for i := range rows {
		names[i].Source, names[i].ID = session(&rows[i])
	}
	return s.Titles(names)
}

func sessionOfRow(row *report.Session) (source, id string) { return row.Source, row.ID }

// when writes a time for a table, in the report's zone. Outside this year, the
// year takes the place of the hour.
func (s *Screen) when(t time.Time) string {
	t = t.In(s.Now.Location())
	if t.Year() != s.Now.Year() {
		return t.Format("Jan 02, 2006")
	}
	return t.Format("Jan 02 15:04")
}

// Limited gives the first so many rows, or all if the limit is zero.
func Limited[T any](rows []T, limit int) []T {
	if limit > 0 && limit < len(rows) {
		return rows[:limit]
	}
	return rows
}

// date writes the day of a time, in the report's zone.
func (s *Screen) date(t time.Time) string { return t.In(s.Now.Location()).Format(time.DateOnly) }

// block prints a table and a gap after it, unless it has no rows.
func (s *Screen) block(t table.Table) {
	if len(t.Rows) > 0 {
		s.Table(t)
		s.Gap()
	}
}

// section starts one after a gap, and reports true, unless its size is zero.
func (s *Screen) section(title string, size int) bool {
	if size > 0 {
		s.Gap()
		s.Heading("%s", title)
	}
	return size > 0
}

// sayEach prints a paragraph for each text that is not empty.
func (s *Screen) sayEach(texts ...string) {
	for _, text := range texts {
		if text != "" {
			s.Say("%s", text)
		}
	}
}

// sayMarks explains the "+" after a cost.
func sayMarks(page *Screen, cost profile.Cost) { page.sayEach(words.Marks(cost)...) }

// phrases collects those that apply.
type phrases []string

func (p *phrases) add(applies bool, format string, args ...any) {
	if applies {
		*p = append(*p, fmt.Sprintf(format, args...))
	}
}
