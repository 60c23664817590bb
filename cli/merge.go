package cli

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/dump"
	"github.com/burn/burn/cli/internal/table"
)

func (a *app) mergeCommand() *cli.Command {
	return &cli.Command{
		Name:      "merge",
		Usage:     "add a dump, or another machine's ledger, to this ledger",
		ArgsUsage: "FILE...",
		Description: `Adds dumps and ledger files to this ledger; - is standard input. Merge as often
as you like and in any order: each call counts once. Every FILE is checked to
its end first, and one that is damaged or too new changes nothing.`,
		UsageText: `burn merge backup.jsonl.gz
burn merge /mnt/laptop/ledger.db
ssh server burn dump --ingest | burn merge -`,
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "quiet", Aliases: []string{"q"}, Usage: "print nothing unless something went wrong"},
			jsonFlag(),
		}, commonFlags()),
		Action: a.merge,
	}
}

func (a *app) merge(c *cli.Context) error {
	var sources []*dump.Source
	for _, path := range c.Args().Slice() {
		source, err := a.openSource(c, path)
		if err != nil {
			return foreignLedgerError{fmt.Errorf("%w; nothing was merged", err)}
		}
		defer source.Close()
		sources = append(sources, source)
	}
	merged, err := dump.Merge(c.Context, a.ledger, sources, a.config.NoTitles)
	if err != nil {
		return err
	}
	return a.render(c, merged, nil, func(page *table.Page) {
		added := table.Plural(merged.Entries, "entry") + " of " + table.Plural(merged.Sessions, "session")
		switch {
		case c.Bool("quiet"):
		case merged.Entries == 0:
			page.Say("Nothing new in %s.", table.Plural(merged.Known, "entry"))
		case merged.Known == 0:
			page.Say("Added %s.", added)
		default:
			page.Say("Added %s; the ledger already had %s.", added, table.Count(merged.Known))
		}
	})
}

func (a *app) openSource(c *cli.Context, path string) (*dump.Source, error) {
	if path == "-" {
		return dump.OpenStream(c.Context, "standard input", a.Stdin)
	}
	return dump.Open(c.Context, a.expandHome(path), a.wait)
}
