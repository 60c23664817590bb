package price

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-json"

	"github.com/burn/burn/reader"
)

// catalogText is written by `make prices`, as [Catalog.Bytes] writes any. See NOTICE.
//
//go:embed catalog.tsv
var catalogText string

const catalogFormat = 1

// ErrNewerCatalog is a catalog that a later release of burn wrote.
var ErrNewerCatalog = errors.New("a newer burn wrote it")

// Catalog is what models.dev has said of each model, and since when. It never
// changes, so callers may share one. The zero Catalog has said nothing.
type Catalog struct {
	heading catalogHeading
	rows    rows
}

type catalogHeading struct {
	Format int `json:"burnPrices"`
	// Since is the date of the rows that have none, and Updated that of the last update.
	Since   reader.Millis `json:"since"`
	Updated reader.Millis `json:"updated"`
	// CRC covers the two dates and the rows.
	CRC uint32 `json:"crc"`
}

// observation is what models.dev said of a model, from a date on.
type observation struct {
	From reader.Millis `json:"from,omitempty"`
	// Limits are the window and the limit on input; zero if not stated.
	Limits [2]int64 `json:"limits"`
	// Bands is empty for a model without a price. Cache rates may be unknown.
	Bands bands `json:"bands,omitempty"`
	// Modes have one band each, or none if their price is not stated.
	Modes map[string]bands `json:"modes,omitempty"`
}

// builtIn skips the checksum, which would page in the whole table at every start.
var builtIn = sync.OnceValue(func() Catalog {
	heading, body, _ := strings.Cut(catalogText, "\n")
	catalog := Catalog{rows: rows(body)}
	mustDecode(heading, &catalog.heading)
	return catalog
})

// ParseCatalog reads what [Catalog.Bytes] wrote.
func ParseCatalog(data []byte) (Catalog, error) {
	heading, body, _ := strings.Cut(string(data), "\n")
	catalog := Catalog{rows: rows(body)}
	err := json.Unmarshal([]byte(heading), &catalog.heading)
	switch {
	case err != nil || catalog.heading.Format < 1:
		return Catalog{}, errors.New("it is not a file of prices that burn wrote")
	case catalog.heading.Format > catalogFormat:
		return Catalog{}, ErrNewerCatalog
	case catalog.heading.CRC != catalog.checksum(data[min(len(data), len(heading)+1):]):
		return Catalog{}, errors.New("it is damaged or cut off: its checksum is wrong")
	}
	return catalog, nil
}

func (c Catalog) checksum(rows []byte) uint32 {
	dates := crc32.ChecksumIEEE(fmt.Appendf(nil, "%d %d", c.heading.Since, c.heading.Updated))
	return crc32.Update(dates, crc32.IEEETable, rows)
}

// Bytes is the catalog as a file.
func (c Catalog) Bytes() []byte {
	const heading = `{"burnPrices":%d,"since":%d,"updated":%d,"crc":%d}`
	return fmt.Appendf(nil, heading+"\n%s", catalogFormat, c.heading.Since, c.heading.Updated, c.checksum([]byte(c.rows)), c.rows)
}

// own gives the catalog's observations of a model, the oldest first.
func (c Catalog) own(provider, model string) []observation {
	var all []observation
	for _, text := range c.rows.lookUp(provider, model) {
		var seen observation
		if json.Unmarshal([]byte(text), &seen) == nil {
			seen.From = cmp.Or(seen.From, c.heading.Since)
			all = append(all, seen)
		}
	}
	return all
}

// observations adds the embedded ones to the catalog's own.
func (c Catalog) observations(provider, model string) []observation {
	all := append(builtIn().own(provider, model), c.own(provider, model)...)
	slices.SortStableFunc(all, func(a, b observation) int { return cmp.Compare(a.From, b.From) })
	return all
}
