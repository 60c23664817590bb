package cli

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/dump"
	"github.com/burn/burn/cli/internal/view"
)

func (a *app) mergeCommand() *cli.Command {
	return &cli.Command{
		Name:      "merge",
		ArgsUsage: "FILE...",
		Description: `Adds dumps and ledger files to this ledger; - is standard input. Merge as often
as you like and in any order: each call counts once. Every FILE is checked to
its end first, and one that is damaged or too new changes nothing.`,
		UsageText: `burn merge backup.jsonl.gz
burn merge /mnt/laptop/ledger.db
ssh server burn dump --ingest | burn merge -`,
		Flags: commonFlags(
			quietFlag("print nothing unless something went wrong"),
			jsonFlag()),
		Action: a.merge,
	}
}

func (a *app) merge(c *cli.Context) error {
	var sources []*dump.Source
	for _, path := range c.Args().Slice() {
		source, err := a.openSource(c.Context, path)
		if err != nil {
			return foreignLedgerError{fmt.Errorf("%w; nothing was merged", err)}
		}
		defer source.Close()
		sources = append(sources, source)
	}
	merged, err := dump.Merge(c.Context, a.service.Ledger, sources, a.service.NoTitles)
	if err != nil {
		return err
	}
	return a.render(c, merged, nil, func() { view.Merged(a.page(), merged) })
}

func (a *app) openSource(ctx context.Context, path string) (*dump.Source, error) {
	if path == "-" {
		return dump.OpenStream(ctx, "standard input", a.Stdin)
	}
	return dump.Open(ctx, a.service.ExpandHome(path), a.service.Ledger.Wait())
}
