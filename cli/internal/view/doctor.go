package view

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/setup"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// Checkup is the text of `burn doctor`.
func Checkup(page *Screen, result *query.Checkup) {
	if result.Repair != nil {
		printRepair(page, result.Repair)
	}
	page.Heading("Ledger")
	page.Line("  %s", page.ShortPath(result.Ledger.Path))
	page.Item("  ", "%s", describeLedger(page, result))
	page.Gap()
	page.Heading("Settings")
	if result.Config != nil {
		page.Line("  %s", page.ShortPath(*result.Config))
	} else {
		page.Item("  ", "None; they would be in %s", page.SettingsFile())
	}
	for _, note := range result.SettingsNotes {
		page.Item("  ", "Note: %s", note)
	}
	page.Gap()
	page.Heading("Prices")
	if result.Prices.Failure != nil {
		page.Line("  %s: cannot be read", page.ShortPath(result.Prices.Path))
	} else {
		page.Item("  ", "From %s.", result.Prices.Table)
	}
	page.Gap()
	page.Heading("Stores")
	for _, home := range result.Looked {
		printStores(page, home, result.Stores)
	}
	page.section("Left out", len(result.LeftOut))
	for _, unread := range result.LeftOut {
		page.Item("  ", "%s's own agent: %s.", unread.Agent, unread.Reason)
	}
	printProblems(page, "Sessions may be missed", result.Unresolved)
	printProblems(page, "Cannot be read", result.Failed)
	printProblems(page, "Skipped, until they change", result.Skipped)
	printBacklog(page, result)
	printInstalled(page, result.Installed)
}

func printRepair(page *Screen, done *query.Repair) {
	page.Heading("Repair")
	page.Line("  The damaged file is kept as %s", page.ShortPath(done.KeptAs))
	of := "; how many there were is lost"
	if done.Written != nil {
		of = " of " + words.Count(max(*done.Written, uint64(done.Entries)))
	}
	page.Item("  ", "Salvaged %s%s. The stores then gave back %s and %s.", words.Plural(done.Entries, "entry"), of,
		words.Plural(done.Reingested.Turns, "turn"), words.Plural(done.Reingested.Compactions, "compaction"))
	if done.Partial > 0 {
		page.Item("  ", "%s lost prompts and tool calls, but no turns.", words.Plural(done.Partial, "salvaged entry"))
	}
	page.Gap()
}

func describeLedger(page *Screen, result *query.Checkup) string {
	health := result.Ledger
	switch {
	case health.Failure != nil:
		return "Does not verify: " + strings.TrimPrefix(health.Error, "ledger "+health.Path+": ") + "."
	case !health.Exists:
		return "Not there yet; `burn ingest` creates it."
	}
	last := "No ingest has finished yet."
	if health.LastIngest != nil {
		last = "The last ingest was " + words.Ago(page.Now.Sub(*health.LastIngest)) + "."
	}
	if result.Backlog == nil {
		return "Verified. " + last
	}
	return fmt.Sprintf("Verified: %s in %.1f MB. %s", words.Plural(result.Backlog.Turns, "turn"), float64(health.Bytes)/1e6, last)
}

func printStores(page *Screen, home string, stores []ingest.Store) {
	stores = slices.DeleteFunc(slices.Clone(stores), func(store ingest.Store) bool {
		inside, err := filepath.Rel(home, store.Path)
		return err != nil || !filepath.IsLocal(inside)
	})
	if len(stores) == 0 {
		page.Line("  %s: nothing here", page.ShortPath(home))
	}
	for _, store := range stores {
		found := fmt.Sprintf("%s, %s, %s", store.Source, store.Layout, words.Plural(store.Units, "session"))
		if len(store.Failed) > 0 {
			found = store.Source + ", cannot be read"
		}
		page.Line("  %s: %s", page.ShortPath(store.Path), found)
	}
}

func printProblems(page *Screen, heading string, problems []reader.Skip) {
	page.section(heading, len(problems))
	for _, problem := range problems {
		page.Line("  %s: %s", page.ShortPath(problem.Path), problem.Reason)
	}
}

func printBacklog(page *Screen, result *query.Checkup) {
	backlog := result.Backlog
	if backlog == nil || !result.Ledger.Exists {
		return
	}
	unfinished := 0
	for _, store := range result.Stores {
		unfinished += store.Unfinished
	}
	page.Gap()
	page.Heading("Figures")
	var pending phrases
	pending.add(unfinished > 0, "%s", words.Plural(unfinished, "unfinished message"))
	pending.add(backlog.IncompleteTurns > 0, "%s whose usage may not be final", words.Plural(backlog.IncompleteTurns, "turn"))
	pending.add(backlog.PendingCompactions > 0, "%s", words.Plural(backlog.PendingCompactions, "compaction"))
	if len(pending) == 0 {
		page.Item("  ", "Nothing is pending.")
	} else {
		page.Item("  ", "Pending: %s. Later ingests pick up whatever the agent finishes.", strings.Join(pending, ", "))
	}
	if backlog.UnpricedTurns == 0 {
		page.Item("  ", "Every turn has a price.")
	} else {
		page.Item("  ", "Unpriced: %s of %s. See `burn prices`; `burn prices update` fetches newer ones.",
			words.Plural(backlog.UnpricedTurns, "turn"), strings.Join(backlog.UnpricedModels, ", "))
	}
	if backlog.FloorTurns > 0 {
		page.Item("  ", "Priced at a floor: %s. See `burn prices`.", words.Plural(backlog.FloorTurns, "turn"))
	}
	if len(backlog.UnmatchedPrices) > 0 {
		page.Item("  ", "%s", Unmatched(backlog.UnmatchedPrices))
	}
}

func printInstalled(page *Screen, statuses []setup.Status) {
	page.section("Installed", len(statuses))
	for _, status := range statuses {
		if len(status.Installed) == 0 {
			page.Line("  %s: nothing; see `burn setup %[1]s`", status.Agent)
		} else {
			page.Line("  %s: %s", status.Agent, strings.Join(status.Installed, ", "))
		}
		for _, problem := range status.Problems {
			page.Line("    %s", problem)
		}
	}
}
