package price

import (
	"slices"
	"strings"
	"testing"

	"github.com/burn/burn/reader"
)

// A row that is out of order would be lost to the search, and a bad one would panic.
func TestEveryEmbeddedRowIsFoundAndGivesAPrice(t *testing.T) {
	if _, err := ParseCatalog([]byte(catalogText)); err != nil {
		t.Fatal(err)
	}
	for _, table := range []rows{history().rows, builtIn().rows} {
		for line := range strings.Lines(string(table)) {
			cells := strings.Split(line, "\t")
			if !slices.Contains(table.lookUp(cells[0], cells[1]), cells[2]) {
				t.Fatalf("not found: %s", line)
			}
			if !strings.Contains(line, "bands") || isPlan(cells[0]) {
				continue
			}
			quote := NewBook().Quote(&reader.Turn{Provider: cells[0], Model: cells[1], Tier: "fast", Usage: reader.Usage{Input: 1}})
			if !quote.USD.Known() || quote.USD < 0 {
				t.Errorf("%s/%s: got %+v", cells[0], cells[1], quote)
			}
		}
	}
}
