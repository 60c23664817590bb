package view

import (
	"strings"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/words"
)

// Digest is the home screen as Markdown. Only its tables hold text from the stores.
func Digest(page *Screen, o *query.Overview) {
	totals := &o.Summary.Totals
	page.Line("## Agent spend: %s", lowerFirst(o.Period))
	page.Gap()
	if totals.Empty() {
		page.Line("%s", strings.TrimSpace("No turns. "+omission(o)))
		return
	}
	if o.Moved {
		page.Line(movedRemark)
		page.Gap()
	}
	sessions := max(totals.Sessions, o.Summary.Unitemised.Sessions)
	page.Line("- **%s** for %s in %s", words.Cost(totals.Cost), words.Turns(&totals.Spend), words.Plural(sessions, "session"))
	for _, remark := range []string{whoPaid(o.Billings), againstBefore(o), sparkline(page, o.Days)} {
		if remark != "" {
			page.Line("- %s", remark)
		}
	}
	if c := o.Calendar; c != nil && c.ForecastUSD > 0 {
		page.Line("- %s: %s so far, heading for about %s", page.monthName(), words.Cost(c.Month.Cost), words.About(c.ForecastUSD))
	}
	for _, t := range []table.Table{reposTable(page, o), causesTable(page, o), costliestTable(page, o.Sessions), changesTable(&o.Advice)} {
		if len(t.Rows) > 0 {
			page.Gap()
			page.Markdown(t)
		}
	}
	page.Gap()
	page.Line("%s", strings.TrimSpace(words.Prices()+" "+omission(o)))
}

func lowerFirst(text string) string { return strings.ToLower(text[:1]) + text[1:] }
