package table

import (
	"slices"
	"strings"
	"testing"

	"github.com/burn/burn/ledger/price"
)

func TestFormats(t *testing.T) {
	for _, c := range [][2]string{
		{Count(-1234567), "-1,234,567"},
		{Count(999), "999"},
		{Tokens(999), "999"},
		{Tokens(124_380), "124.4k"},
		{Tokens(999_990), "1.0M"},
		{USD(1234.5), "$1,234.50"},
		{USD(0), "$0.00"},
		{USD(0.001), "<$0.01"},
		{USD(-2), "-$2.00"},
		{USD(price.Unknown()), "?"},
		{Percent(1, 1000), "<1%"},
		{Percent(1, 0), "?"},
		{Plural(1, "entry"), "1 entry"},
		{Plural(2, "entry"), "2 entries"},
		{Plural(2, "day"), "2 days"},
		{Clean("a\nb\x1b[2J\u202e\xff"), "a b\ufffd[2J\ufffd\ufffd"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestATableShrinksThenDropsColumns(t *testing.T) {
	var out strings.Builder
	page := Page{Out: &out, Width: 34}
	page.Table(Table{
		Columns: []Column{{Title: "Title", Shrinks: true}, {Title: "Path", Shrinks: true, KeepEnd: true}, {Title: "Extra", Optional: true}, {Title: "N", Right: true}},
		Rows:    [][]string{{"請求書の丸めを直す作業", "/home/dev/shop/src/cart.js", "x", "7"}, {"a", "b", "x", "1,000"}},
		Total:   []string{"Total", "", "", "1,007"},
	})
	want := `Title        Path               N
─────────────────────────────────
請求書の丸…  …/src/cart.js      7
a            b              1,000
─────────────────────────────────
Total                       1,007
`
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", out.String(), want)
	}
}

func TestLongTablesLookLikeShortOnes(t *testing.T) {
	columns := []Column{{}, {Right: true}, {}}
	rows := [][]string{{"Title", "N", "Note"}, {"請求書", "7", ""}, {"  └ café", "1,000", "x"}}
	if want, got := tabulate(columns, rows), pad(columns, rows); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
