package view

import (
	"github.com/burn/burn/cli/internal/dump"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/ledger/words"
)

// Ingested says what an ingest added.
func Ingested(page *table.Page, result *ingest.Result) {
	stores := words.Plural(len(result.Stores), "store")
	switch {
	case len(result.Stores) == 0:
	case result.Added != ledger.Added{}:
		page.Say("Added %s and %s from %s.", words.Plural(result.Turns, "turn"), words.Plural(result.Compactions, "compaction"), stores)
	case len(result.Failed) > 0:
		page.Say("Nothing was added, and not everything could be read.")
	default:
		page.Say("Nothing new in %s.", stores)
	}
}

// Merged says what a merge added.
func Merged(page *table.Page, merged dump.Merged) {
	added := words.Plural(merged.Entries, "entry") + " of " + words.Plural(merged.Sessions, "session")
	switch {
	case merged.Entries == 0:
		page.Say("Nothing new in %s.", words.Plural(merged.Known, "entry"))
	case merged.Known == 0:
		page.Say("Added %s.", added)
	default:
		page.Say("Added %s; the ledger already had %s.", added, words.Count(merged.Known))
	}
}

// PricesUpdated says what an update from some source changed.
func PricesUpdated(page *Screen, update *query.PriceUpdate, source string) {
	page.Say("Read %s from %s: %s new, %s changed.", words.Plural(update.Models, "price"), source, words.Count(update.Added), words.Count(update.Changed))
	if update.Changed > 0 {
		page.Say("The changes hold from now on; earlier turns keep their prices.")
	}
	page.Aside("They are kept in %s.", page.ShortPath(update.Path))
}
