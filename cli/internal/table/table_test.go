package table

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestATableDropsColumnsThenShrinks(t *testing.T) {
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

func TestCleanLeavesNothingForATerminalToObey(t *testing.T) {
	if got, want := Clean("a\nb\x1b[2J\u202e\xff"), "a b\ufffd[2J\ufffd\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMoneyIsNeitherCutNorWrapped(t *testing.T) {
	for width := 24; width < 70; width++ {
		var out strings.Builder
		page := Page{Out: &out, Width: width}
		page.Table(Table{
			Columns: []Column{{Title: "Model", Shrinks: true}, {Title: "When"}, {Title: "With a cheaper model", Right: true, Shrinks: true}, {Title: "Turns", Optional: true}},
			Rows:    [][]string{{"claude-sonnet-4-5-20250929", "Dec 01 09:00", "$123,456.78+", "7"}},
		})
		if !strings.Contains(out.String(), "$123,456.78+") || widest(strings.Split(out.String(), "\n")) > width {
			t.Errorf("at %d columns:\n%s", width, &out)
		}
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	got := escaped("a|b <img src=x> [c](http://d.test) www.e.test @all `f` _g_ my_repo $h$")
	want := `a\|b \<img src=x\> \[c\](http\://d.test) www\.e.test \@all ` + "\\`f\\`" + ` \_g\_ my_repo \$h\$`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// The library reads the locale as the process starts, so the test starts another.
func TestABarIsAsWideInAJapaneseLocale(t *testing.T) {
	const locale = "ja_JP.UTF-8"
	if os.Getenv("LC_ALL") == locale {
		if width := Width("█─…"); width != 3 {
			t.Errorf("three characters take %d columns", width)
		}
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	child.Env = []string{"LC_ALL=" + locale}
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}
