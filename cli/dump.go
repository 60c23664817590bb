package cli

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/dump"
)

func (a *app) dumpCommand() *cli.Command {
	return &cli.Command{
		Name: "dump",
		Description: `Writes the ledger's entries as JSON Lines, which "burn merge" reads back. With
--flat it writes one priced row for each turn instead, for a database.`,
		UsageText: `burn dump --titles -o backup.jsonl
burn dump --after 1200 --next next.txt | ssh server burn merge -
burn dump --flat --redact`,
		Flags: commonFlags(
			&cli.StringFlag{Name: "after", Usage: "only what came after entry `N`"},
			&cli.StringFlag{Name: "next", Usage: "when done, put the N for the next --after in `FILE`"},
			&cli.BoolFlag{Name: "titles", Usage: "include the sessions' titles"},
			&cli.BoolFlag{Name: "flat", Usage: "write one row for each turn"},
			&cli.BoolFlag{Name: "redact", Usage: "name no file, folder, command, site or person"},
			outputFlag(),
			ingestFlag()),
		Action: a.dump,
	}
}

func (a *app) dump(c *cli.Context) error {
	if c.Bool("flat") && c.Bool("titles") {
		return usagef("flat rows have no titles; choose one of --flat and --titles")
	}
	if c.Bool("redact") && c.Bool("titles") {
		return usagef("a title may name anything; choose one of --redact and --titles")
	}
	if err := cmp.Or(a.refuseLedgerAsOutput("-o", c.String("output")), a.refuseLedgerAsOutput("--next", c.String("next"))); err != nil {
		return err
	}
	span, err := a.spanToDump(c)
	if err != nil {
		return err
	}
	if span.End == 0 && a.holdsData(c.String("output")) {
		return fmt.Errorf("ledger %s is missing or empty, so %s is left as it is; if that is a backup, `burn merge` restores from it",
			a.service.ShortPath(a.service.Ledger.Path()), c.String("output"))
	}
	withTitles := c.Bool("titles") && !a.service.NoTitles
	if c.Bool("titles") && !withTitles {
		a.warn("this dump has no titles, since the settings say titles = false")
	}
	var redactor *dump.Redactor
	if c.Bool("redact") {
		if redactor, err = dump.NewRedactor(c.Context, a.service.Ledger, a.home()); err != nil {
			return err
		}
	}
	err = a.writeTo(c.String("output"), private, func(out io.Writer) error {
		if c.Bool("flat") {
			return a.service.DumpFlat(c.Context, out, span, redactor)
		}
		return dump.Write(c.Context, out, a.service.Ledger, span, withTitles, redactor)
	})
	if err != nil || c.String("next") == "" {
		return err
	}
	return a.writeTo(c.String("next"), private, func(out io.Writer) error {
		_, err := fmt.Fprintln(out, span.End)
		return err
	})
}

func (a *app) spanToDump(c *cli.Context) (span dump.Span, err error) {
	after := c.String("after")
	// An empty N is what a script reads before its first run.
	if span.After, err = strconv.ParseUint(cmp.Or(strings.TrimSpace(after), "0"), 10, 64); err != nil {
		return span, usagef("--after %q is not an entry's number; --next FILE saves the one to use", after)
	}
	if c.Bool("ingest") {
		if err := a.refresh(c); err != nil {
			return span, err
		}
	}
	a.refresher.KeepOutcomes(c.Context)
	status, err := a.service.Status(c.Context)
	if err != nil {
		return span, err
	}
	span.End = status.Entries
	if span.After > span.End {
		return span, fmt.Errorf("ledger %s ends at entry %d, so --after %d comes from another ledger, or from before a repair; start again with --after 0",
			a.service.ShortPath(a.service.Ledger.Path()), span.End, span.After)
	}
	a.refresher.HintIfStale(status)
	return span, nil
}
