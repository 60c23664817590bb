package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// Sheet is an answer that is browsed: a table whose rows can be sorted and opened, or else some text.
type Sheet struct {
	table.Table
	// Groups has the labels of each row, and Open gives a row's scope. Both are nil where rows are single turns.
	Groups []report.Row
	Open   func(row int) query.Scope
	// Orders are the ways to sort the rows, which come in the first.
	Orders []Order
	// Start is the row to select first.
	Start int
	// Texts, if set, reads the titles or prompts of some groups from the stores, for the cells of TextColumn.
	Texts      func(meta *query.Meta, groups []report.Row) []string
	TextColumn int
	// Prose writes what stands in place of the table, if that has no rows.
	Prose func(*table.Page)
	// Title may be empty.
	Title   string
	Remarks []string
	// Command prints the same figures. Piped means that it does so only into a pipe.
	Command []string
	Piped   bool
}

// Order compares two rows by their places in the sheet.
type Order struct {
	Name    string
	Compare func(i, j int) int
}

// asGiven names the order in which the rows come.
func asGiven(name string) Order { return Order{name, cmp.Compare[int]} }

func largestFirst[T any, N cmp.Ordered](name string, rows []T, figure func(*T) N) Order {
	return Order{name, func(i, j int) int { return cmp.Compare(figure(&rows[j]), figure(&rows[i])) }}
}

func saying(text string) func(*table.Page) {
	return func(page *table.Page) { page.Say("%s", text) }
}

// SummarySheet has the table of `burn summary`, with every row.
func SummarySheet(page *Screen, summary *report.Summary, by *profile.Dimension) *Sheet {
	total := &summary.Totals.Spend
	rows := withoutCrumbs(summary.Rows, total)
	arguments := slices.Concat([]string{"summary", "--by", by.Name}, page.Scope.Flags())
	if by.Many && len(rows) > UsualRows {
		arguments = append(arguments, "--limit", "0")
	}
	sheet := &Sheet{
		Groups: rows, Orders: summaryOrders(page, rows, by), Prose: saying("No turns match."),
		Open:    func(row int) query.Scope { return page.Narrowed(rows[row].Labels, summary.Rows) },
		Command: page.arguments(arguments), Remarks: slices.Concat(page.Notes, words.Marks(total.Cost)),
	}
	labels := newLabeller(page, []*profile.Dimension{by}, rows)
	sheet.Texts = labels.read
	sheet.TextColumn = len(labels.columns()) - 1
	sheet.Columns = append(labels.columns(), spendColumns(total)...)
	for i := range rows {
		sheet.Add(append(labels.cells(i), spendCells(&rows[i].Spend, total)...)...)
	}
	sheet.Total = append(labels.only("Total"), spendCells(total, total)...)
	if by.Kind == profile.Date {
		sheet.Start = len(rows) - 1
	}
	return sheet
}

func summaryOrders(page *Screen, rows []report.Row, by *profile.Dimension) []Order {
	byLabel := Order{by.Name, func(i, j int) int { return rows[i].Labels.Compare(rows[j].Labels) }}
	if by.Kind == profile.Folder { // which is shown by its name, and not its path
		name := func(i int) string { return strings.ToLower(page.Names.Label(rows[i].Labels, by)) }
		byLabel.Compare = func(i, j int) int { return strings.Compare(name(i), name(j)) }
	}
	byCost := largestFirst("cost", rows, func(row *report.Row) float64 { return float64(row.USD()) })
	byTurns := largestFirst("turns", rows, func(row *report.Row) int { return row.Turns })
	byOutput := largestFirst("output", rows, func(row *report.Row) int64 { return row.AllUsage().Output })
	if by.Kind == profile.Date {
		return []Order{byLabel, byCost, byTurns, byOutput}
	}
	return []Order{byCost, byLabel, byTurns, byOutput}
}

// TurnsSheet has the table of `burn show --prompt`. It starts on the turn that called on the scope's target, or else on the dearest.
func TurnsSheet(page *Screen, measured *query.Measured, scope query.Scope) *Sheet {
	sheet := &Sheet{Command: page.arguments(showPrompt(scope)), Prose: saying("The prompt has no turns.")}
	at := slices.IndexFunc(measured.Prompts, func(p report.Prompt) bool { return strconv.Itoa(p.Number) == scope.Filters[profile.ByPrompt][0] })
	if at < 0 {
		return sheet
	}
	prompt := &measured.Prompts[at]
	sheet.Table = turnsTable(page, prompt, measured.Records)
	sheet.Orders = []Order{
		asGiven("turn"),
		largestFirst("cost", prompt.Steps, func(step *report.Step) float64 { return float64(step.CostUSD) }),
		largestFirst("context", prompt.Steps, func(step *report.Step) int64 { return step.Usage.Context() }),
	}
	sheet.Remarks = words.Marks(prompt.Cost)
	if hasSlice(scope) {
		sheet.Remarks = append(sheet.Remarks, "These are the prompt's whole turns, with all that each sent.")
	}
	sheet.Start = slices.IndexFunc(sheet.Rows, func(cells []string) bool { return slices.Contains(cells, dearestMark) })
	for _, target := range scope.Filters[profile.ByTarget] {
		target = strings.TrimPrefix(target, query.Exactly)
		inProject := strings.TrimPrefix(target, page.ShortPath(measured.Records.Project+"/"))
		if at := slices.IndexFunc(sheet.Rows, func(cells []string) bool { return strings.Contains(cells[didColumn], " "+inProject) }); at >= 0 {
			sheet.Start = at
		}
	}
	return sheet
}

// AdviceSheet has the text of `burn advice`, with every change in full.
func AdviceSheet(page *Screen, given *advice.Advice, scope query.Scope) *Sheet {
	sheet := &Sheet{Command: page.arguments(slices.Concat([]string{"advice"}, page.Scope.Flags(), []string{"--limit", "0"})), Remarks: page.Notes}
	if hasSlice(scope) {
		sheet.Remarks = append(sheet.Remarks, "Advice is about whole turns, so this is for every part of them.")
	}
	sheet.Prose = func(to *table.Page) {
		screen := *page
		screen.Page = to
		Advice(&screen, given)
		Applied(&screen, given.Applied)
	}
	return sheet
}

func hasSlice(scope query.Scope) bool {
	whole := scope.WholeTurns()
	return len(whole.Flags()) < len(scope.Flags())
}
