package table

import (
	"reflect"
	"strings"
	"sync"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twcache"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// writer is used again, since making one takes most of a megabyte.
type writer struct {
	*tablewriter.Table
	out strings.Builder
}

var writers = sync.Pool{New: func() any {
	w := &writer{}
	w.Table = tablewriter.NewTable(&w.out,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithPadding(tw.Padding{Right: gap, Overwrite: true}),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithStringerCacheCustom(twcache.NewLRU[reflect.Type, reflect.Value](1)),
	)
	return w
}}

func render(columns []Column, rows [][]string) []string {
	alignment := make([]tw.Align, len(columns))
	for i, column := range columns {
		alignment[i] = tw.AlignLeft
		if column.Right {
			alignment[i] = tw.AlignRight
		}
	}
	w := writers.Get().(*writer)
	defer writers.Put(w)
	w.Reset()
	w.out.Reset()
	w.Configure(func(config *tablewriter.Config) { config.Row.Alignment.PerColumn = alignment })
	_ = w.Bulk(rows) // strings into a string builder cannot fail
	_ = w.Render()
	lines := strings.Split(strings.TrimSuffix(w.out.String(), "\n"), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}
