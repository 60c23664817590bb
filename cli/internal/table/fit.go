package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"github.com/burn/burn/ledger/words"
)

// narrowest is the least that a column of text shrinks to.
const narrowest = 10

// In a Japanese locale the library would take bars and rules for two columns each, and `top` would not.
func init() { twwidth.SetEastAsian(false) }

// fit drops and shortens columns until the table is no wider than width. The
// first row has the headings. No number is cut, and no money is dropped but an optional column's.
func fit(columns []Column, rows [][]string, width int) ([]Column, [][]string) {
	widths := widthsOf(rows)
	fits := squeeze(columns, widths, width, func(i int) int { return cmp.Or(columns[i].Least, widths[i]) })
	drop := lastColumn(columns, func(i int) bool { return columns[i].Optional })
	if !fits && drop < 0 {
		fits = squeeze(columns, widths, width, func(i int) int { return leastOf(columns[i], rows[1:], i) })
		drop = lastColumn(columns, func(i int) bool { return i > 0 && (!columns[i].Right || !hasMoney(rows[1:], i)) })
	}
	if !fits && drop >= 0 {
		for r := range rows {
			rows[r] = slices.Delete(rows[r], drop, drop+1)
		}
		return fit(slices.Delete(slices.Clone(columns), drop, drop+1), rows, width)
	}
	for _, row := range rows {
		for i := range row {
			row[i] = cut(row[i], widths[i], columns[i].KeepEnd)
		}
	}
	return columns, rows
}

func lastColumn(columns []Column, test func(int) bool) int {
	for i := range slices.Backward(columns) {
		if test(i) {
			return i
		}
	}
	return -1
}

// leastOf lets a column of numbers lose only the end of its heading.
func leastOf(column Column, rows [][]string, at int) int {
	least := narrowest
	for _, row := range rows {
		if column.Right {
			least = max(least, displayWidth(row[at]))
		}
	}
	return least
}

func hasMoney(rows [][]string, at int) bool {
	return slices.ContainsFunc(rows, func(row []string) bool { return strings.Contains(row[at], words.Shown().Symbol()) })
}

func widthsOf(rows [][]string) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], displayWidth(cell))
		}
	}
	return widths
}

func displayWidth(text string) int {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return twwidth.WidthNoCache(text)
	}
	return len(text)
}

// squeeze narrows the widest shrinking column, again and again, and reports
// whether that was enough.
func squeeze(columns []Column, widths []int, width int, floor func(int) int) bool {
	floors := make([]int, len(columns))
	for i := range columns {
		floors[i] = floor(i)
	}
	excess := len(gap)*(len(widths)-1) - width
	for _, w := range widths {
		excess += w
	}
	for ; excess > 0; excess-- {
		widest := -1
		for i, column := range columns {
			if column.Shrinks && widths[i] > floors[i] && (widest < 0 || widths[i] > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			return false
		}
		widths[widest]--
	}
	return true
}

func cut(text string, width int, keepEnd bool) string {
	if displayWidth(text) <= width {
		return text
	}
	if !keepEnd {
		return twwidth.Truncate(text, width, "…")
	}
	runes := []rune(text)
	runes = runes[max(0, len(runes)-width):]
	for displayWidth(string(runes)) >= width {
		runes = runes[1:]
	}
	return "…" + string(runes)
}
