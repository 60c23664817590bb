package html

import (
	"cmp"
	"html/template"
	"io"
	"time"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/report"
)

type transcriptPage struct {
	*inspect.Document
	// Name is the stem of the cleaned file's name.
	Name, Title   string
	Facts         []string
	Tiles         []tile
	Context, Cost template.HTML
	// Step is how many turns each slot of the charts stands for.
	Step      int
	Exchanges []*exchange
	// Top has the costliest findings.
	Top []placedFinding
}

// Transcript writes a session's page. Name is its file's name without the extension.
func Transcript(out io.Writer, document *inspect.Document, name string, zone *time.Location) error {
	s := &document.Session
	page := &transcriptPage{
		Document: document, Name: name, Title: cmp.Or(s.Title, "Session transcript"), Tiles: sessionTiles(document),
		Facts:     []string{s.Source, report.ProjectName(s.Project), s.Started.In(zone).Format("2 January 2006, 15:04 MST")},
		Exchanges: exchangesOf(document),
	}
	places := placesOf(page.Exchanges)
	page.Top = placeFindings(document.Findings, places)
	page.Top = page.Top[:min(5, len(page.Top))]
	page.Context, page.Cost, page.Step = turnCharts(document, places)
	return write(out, "transcript", shell{Title: page.Title, Body: page}, zone, "base.css", "transcript.css", "navigate.js", "clean.js")
}

func sessionTiles(document *inspect.Document) []tile {
	s := &document.Session
	_, peak := document.Context()
	tiles := []tile{
		{"Cost", table.Cost(s.Spend), "at API prices"},
		{"Turns", table.Count(s.Turns), "for " + table.Plural(len(document.Prompts), "prompt")},
		{"Peak context", table.Tokens(peak), table.Plural(s.Compactions, "compaction")},
		{"Cache hits", table.Percent(s.Usage.CacheRead, s.Usage.Context()), "of " + table.Tokens(s.Usage.Context()) + " tokens"},
		{"Lines", table.Unknown, "not recorded"},
	}
	if s.Subagents > 0 {
		tiles[0].Note = table.USD(s.WithSubagentsUSD) + " with subagents"
	}
	if s.FilesChanged != nil {
		tiles[4] = tile{"Lines", table.Lines(*s.LinesAdded, *s.LinesRemoved), "net, in " + table.Plural(*s.FilesChanged, "file")}
	}
	return tiles
}
