package html

import (
	"html/template"
	"io"
	"strings"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/words"
)

// reportPage has what is about the whole period. The page's script draws all that a click can narrow.
type reportPage struct {
	*query.Report
	*view.Screen
	Filters []string
	// Data is for the script. It is empty if no turns match.
	Data template.JS
}

// Report writes the page of a period.
func Report(out io.Writer, report *query.Report, screen *view.Screen) (err error) {
	page := &reportPage{Report: report, Screen: screen}
	for _, d := range profile.Dimensions() {
		if screen.Scope.Has(d) {
			page.Filters = append(page.Filters, d.Name+" "+strings.Join(screen.Scope.Filters[d], ","))
		}
	}
	names := []string{"report.html", "advice.html", "period.html", "base.css", "report.css"}
	if !report.Summary.Totals.Empty() {
		names = append(names, "report/*.js")
		if page.Data, err = page.data(); err != nil {
			return err
		}
	}
	return write(out, shell{Title: "burn report · " + report.Period, Body: page}, screen.Now.Location(), names...)
}

// Tiles are for a reader without scripts, and the script keeps those that it cannot work out.
func (p *reportPage) Tiles() []tile {
	totals := &p.Summary.Totals
	tiles := []tile{costTile("Spent", totals.Spend)}
	if p.Compared() {
		note := "from " + cost(p.Change.Before.Spend) + " before"
		if p.Change.Before.UnpricedTurns+p.Change.After.UnpricedTurns > 0 {
			note += ", in the turns with a price"
		}
		tiles = append(tiles, tile{"Change", words.Change(p.Change.After.USD() - p.Change.Before.USD()), note})
	}
	if advice := &p.Advice; len(advice.Changes) > 0 {
		note := "estimated, " + words.Percent(advice.TogetherUSD, advice.USD()) + " of it"
		tiles = append(tiles, tile{"Could have saved", words.About(advice.TogetherUSD), note})
	}
	return append(tiles, tile{"Turns", words.Count(totals.Turns), "in " + words.Plural(totals.Sessions, "session")}, cacheTile(totals.Usage))
}

// Marks explains the "+" after an amount.
func (p *reportPage) Marks() []string {
	var unpriced []string
	for _, row := range p.Summary.Rows {
		if row.UnpricedTurns > 0 {
			unpriced = append(unpriced, row.Labels.Get(profile.ByModel))
		}
	}
	return unpricedNotes(p.Summary.Totals.Spend, unpriced)
}
