package cli

import (
	"errors"
	"path/filepath"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/ledger/profile"
)

func (a *app) ingestCommand() *cli.Command {
	return &cli.Command{
		Name:      "ingest",
		ArgsUsage: "[PATH...]",
		Description: `Reads what is new in the agents' stores into the ledger. It is safe to repeat,
to interrupt and to overlap. A PATH is a store's folder, a database or a file
saved from "opencode export"; without one, burn looks where each agent writes.`,
		UsageText: `burn ingest
burn ingest --quiet                # for cron: silent unless there is trouble
burn ingest --watch
burn ingest /mnt/laptop/opencode   # a store copied from another machine`,
		Flags: commonFlags(
			filterFlag(profile.BySource),
			quietFlag("print nothing unless something new went wrong"),
			&cli.BoolFlag{Name: "full", Usage: "read everything again; nothing is counted twice"},
			&cli.BoolFlag{Name: "watch", Usage: "keep following the stores until interrupted"},
			&cli.DurationFlag{Name: "interval", Value: 2 * time.Second, Usage: "with --watch, look again after `TIME`"},
			jsonFlag()),
		Action: a.ingest,
	}
}

func (a *app) ingest(c *cli.Context) (err error) {
	reading := query.Reading{Full: c.Bool("full")}
	if reading.Sources, err = a.parseSources(c); err != nil {
		return err
	}
	for _, path := range c.Args().Slice() {
		if path, err = filepath.Abs(path); err != nil {
			return err
		}
		reading.Paths = append(reading.Paths, path)
	}
	quiet := c.Bool("quiet")
	show := func(result ingest.Result) error {
		return errors.Join(a.render(c, result, nil, func() { view.Ingested(a.page(), &result) }), a.flush())
	}
	if c.Bool("watch") {
		if c.Duration("interval") <= 0 {
			return usagef("--interval must be longer than zero, such as 2s or 1m")
		}
		return a.refresher.Watch(c.Context, reading, quiet, c.Duration("interval"), show)
	}
	result, err := a.refresher.Ingest(c.Context, reading, quiet)
	if err != nil {
		return err
	}
	a.failIf(len(result.Failed) > 0)
	if quiet { // as it is when scheduled, with nobody waiting
		a.refresher.KeepOutcomes(c.Context)
	}
	return show(result)
}
