package html

import (
	"bufio"
	"bytes"
	"errors"
	"math"
	"strconv"

	"github.com/klauspost/compress/gzip"

	"github.com/burn/burn/ledger/sampletable"
)

// Amounts go in whole billionths of a dollar, which the script adds up with no rounding.
const billion = 1e9

// column is one number of each row.
type column struct {
	name string
	of   func(*sampletable.Row) int64
}

func columnsOf(t *sampletable.Table) []column {
	oneIf := func(holds bool) int64 {
		if holds {
			return 1
		}
		return 0
	}
	columns := []column{
		{"cost", func(row *sampletable.Row) int64 { return int64(math.Round(float64(row.USD) * billion)) }},
		{"tokens", func(row *sampletable.Row) int64 { return row.Tokens }},
		{"cached", func(row *sampletable.Row) int64 { return row.Cached }},
		{"turns", func(row *sampletable.Row) int64 { return int64(row.Turns) }},
		{"priced", func(row *sampletable.Row) int64 { return oneIf(row.Priced) }},
		{"short", func(row *sampletable.Row) int64 { return oneIf(row.Short) }},
	}
	for i, labels := range t.Columns {
		columns = append(columns, column{labels.Name, func(row *sampletable.Row) int64 { return int64(row.Label(i)) }})
	}
	return columns
}

// packed gives a table as gzipped JSON: an object with a list of numbers for each column.
func packed(t *sampletable.Table) ([]byte, error) {
	var out bytes.Buffer
	zipper := gzip.NewWriter(&out)
	text := bufio.NewWriter(zipper)
	write := func(piece []byte) { _, _ = text.Write(piece) } // Flush gives any error
	opening := `{"`
	for _, c := range columnsOf(t) {
		write([]byte(opening + c.name + `":[`))
		for i := range t.Rows {
			number := text.AvailableBuffer()
			if i > 0 {
				number = append(number, ',')
			}
			write(strconv.AppendInt(number, c.of(&t.Rows[i]), 10))
		}
		opening = `],"`
	}
	write([]byte("]}"))
	err := errors.Join(text.Flush(), zipper.Close())
	return out.Bytes(), err
}
