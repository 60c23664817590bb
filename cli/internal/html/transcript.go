package html

import (
	"cmp"
	"io"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/words"
)

type transcriptPage struct {
	Main *conversation
	// Name is the stem of the cleaned file's name.
	Name string
	// Folder is the last name in the project's path.
	Folder, Started string
	Tiles           []tile
	Notes           []string
	Charts          *turnCharts
	// Top has the costliest findings.
	Top []placedFinding
	// Subagents has every one, at any depth.
	Subagents []*conversation
}

// Transcript writes a session's page. Name is its file's name without the extension.
func Transcript(out io.Writer, document *inspect.Document, name string, zone *time.Location) error {
	s := &document.Session
	page := &transcriptPage{
		Name: name, Tiles: sessionTiles(document), Notes: priceNotes(document),
		Folder: baseName(cmp.Or(s.Project, profile.Unknown)), Started: s.Started.In(zone).Format("2 January 2006, 15:04 MST"),
	}
	page.Main = page.conversationOf(document, "")
	for _, subagent := range page.Subagents {
		subagent.placeFindings()
	}
	findings := page.Main.placeFindings()
	page.Top = findings[:min(5, len(findings))]
	page.Charts = chartTurns(document, page.Main.places())
	return write(out, shell{Title: cmp.Or(s.Title, "Session transcript"), Body: page}, zone,
		"transcript.html", "conversation.html", "base.css", "transcript.css", "navigate.js", "search.js", "echoes.js", "clean.js", "save.js")
}

func sessionTiles(document *inspect.Document) []tile {
	s := &document.Session
	_, peak := document.Context()
	peakText := words.Tokens(peak)
	if peak == 0 {
		peakText = words.Unknown
	}
	own := costTile("Cost", s.Spend)
	if s.Subagents > 0 {
		own.Note = cost(s.WithSubagents()) + " with subagents"
	}
	lines := tile{"Lines", words.Unknown, "its edits left no counts"}
	if s.FilesChanged != nil {
		lines = tile{"Lines", words.Lines(*s.LinesAdded, *s.LinesRemoved), "net, in " + words.Plural(*s.FilesChanged, "file")}
	}
	return []tile{
		own,
		{"Turns", words.Count(s.Turns), "for " + words.Plural(len(document.Prompts), "prompt")},
		{"Peak context", peakText, words.Plural(s.Compactions, "compaction")},
		cacheTile(s.Usage),
		lines,
	}
}

func priceNotes(document *inspect.Document) []string {
	var models []string
	for i := range document.Prompts {
		for _, step := range document.Prompts[i].Steps {
			if !step.CostUSD.Known() {
				models = append(models, cmp.Or(step.Model, "an unnamed model"))
			}
		}
	}
	slices.Sort(models)
	s := &document.Session
	unitemised := profile.Cost{UnitemisedUSD: s.UnitemisedUSD, UnpricedTotals: s.UnpricedTotals, UncountedCalls: s.UncountedCalls}
	return append(unpricedNotes(s.Spend, slices.Compact(models)), words.Marks(unitemised)...)
}
