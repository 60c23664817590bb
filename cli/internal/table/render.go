package table

import (
	"io"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// longTable is where tablewriter, at some 25 µs a row, starts to take longer
// than the report itself.
const longTable = 500

func render(columns []Column, rows [][]string) []string {
	if len(rows) > longTable {
		return pad(columns, rows)
	}
	return tabulate(columns, rows)
}

// pad gives the lines that tabulate would.
func pad(columns []Column, rows [][]string) []string {
	widths, lines := widthsOf(rows), make([]string, len(rows))
	for r, row := range rows {
		for i, cell := range row {
			if room := strings.Repeat(" ", widths[i]-displayWidth(cell)); columns[i].Right {
				row[i] = room + cell
			} else {
				row[i] = cell + room
			}
		}
		lines[r] = strings.TrimRight(strings.Join(row, gap), " ")
	}
	return lines
}

func tabulate(columns []Column, rows [][]string) []string {
	alignment := make([]tw.Align, len(columns))
	for i, column := range columns {
		if alignment[i] = tw.AlignLeft; column.Right {
			alignment[i] = tw.AlignRight
		}
	}
	var out strings.Builder
	writer := newWriter(&out, alignment)
	_ = writer.Bulk(rows) // strings into a string builder cannot fail
	_ = writer.Render()
	lines := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

func newWriter(out io.Writer, alignment []tw.Align) *tablewriter.Table {
	return tablewriter.NewTable(out,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithPadding(tw.Padding{Right: gap, Overwrite: true}),
		tablewriter.WithRowAlignmentConfig(tw.CellAlignment{PerColumn: alignment}),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
	)
}
