package view

import (
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
)

// labeller writes the labels of some rows as the first cells of a table.
type labeller struct {
	page *Screen
	by   []*profile.Dimension
	rows []report.Row
	// texts has each row's title, prompt or subject, where rows are sessions, prompts or commits.
	texts []string
	// read, if set, gives fuller texts from the stores.
	read func(*query.Meta, []report.Row) []string
}

// newLabeller has only the texts that are in the ledger.
func newLabeller(page *Screen, by []*profile.Dimension, rows []report.Row) *labeller {
	l := &labeller{page: page, by: by, rows: rows}
	switch {
	case slices.Contains(by, profile.ByPrompt):
		oneSession := page.Session != nil && !page.Scope.Subagents
		if !oneSession && !slices.Contains(by, profile.BySession) {
			l.by = slices.Insert(slices.Clone(by), slices.Index(by, profile.ByPrompt), profile.BySession)
		}
		l.texts = make([]string, len(rows))
		l.read = (*query.Meta).PromptTexts
	case slices.Contains(by, profile.ByCommit):
		for i := range rows {
			l.texts = append(l.texts, rows[i].Subject)
		}
	case slices.Contains(by, profile.BySession):
		for _, row := range rows {
			l.texts = append(l.texts, page.Names.Title(query.SessionOf(row)))
		}
		l.read = (*query.Meta).RowTitles
	}
	return l
}

func (l *labeller) readingStores() *labeller {
	if l.read != nil {
		l.texts = l.read(&l.page.Meta, l.rows)
	}
	return l
}

func (l *labeller) columns() (columns []table.Column) {
	for _, d := range l.by {
		columns = append(columns, table.Column{
			Title:   strings.ToUpper(d.Name[:1]) + d.Name[1:],
			Right:   d.Kind == profile.Number,
			Shrinks: d.Kind != profile.Date && d.Kind != profile.Number && d != profile.BySession && d.Level != profile.OfShare,
			KeepEnd: d.Kind == profile.Folder || d.Kind == profile.Path || d == profile.ByModel,
		})
		if d.Kind == profile.Path {
			columns[len(columns)-1].Least = leastPath
		}
	}
	if l.texts != nil {
		columns = append(columns, table.Column{Shrinks: true, Least: leastTitle * 2 / 3})
	}
	return columns
}

func (l *labeller) cells(row int) (cells []string) {
	for _, d := range l.by {
		cells = append(cells, l.page.ShortLabel(l.page.Names.Label(l.rows[row].Labels, d)))
	}
	if l.texts != nil {
		cells = append(cells, l.texts[row])
	}
	return cells
}

// only gives the cells of a row that has one word in place of its labels.
func (l *labeller) only(word string) []string {
	cells := make([]string, max(1, len(l.columns())))
	cells[0] = word
	return cells
}

// leastPath is how much of a path is kept before other columns are dropped.
const leastPath = 40

// ShortLabel shortens a path, also that of an instruction file.
func (s *Screen) ShortLabel(label string) string {
	if path, isFile := strings.CutPrefix(label, "file:"); isFile {
		return "file:" + s.ShortPath(path)
	}
	return s.ShortPath(label)
}
