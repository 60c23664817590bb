package cli

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/atomicfile"
	"github.com/burn/burn/cli/internal/dump"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/waste"
)

func (a *app) dumpCommand() *cli.Command {
	return &cli.Command{
		Name:  "dump",
		Usage: "write the ledger as JSON Lines, for a backup, merge or database",
		Description: `Writes the ledger's entries as JSON Lines, which "burn merge" reads back. With
--flat it writes one priced row for each turn instead, for a database.`,
		UsageText: `burn dump --titles -o backup.jsonl
burn dump --after 1200 --next next.txt | ssh server burn merge -
burn dump --flat`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "after", Usage: "only what came after entry `N`"},
			&cli.StringFlag{Name: "next", Usage: "when done, put the N for the next --after in `FILE`"},
			&cli.BoolFlag{Name: "titles", Usage: "include the sessions' titles"},
			&cli.BoolFlag{Name: "flat", Usage: "write one row for each turn"},
			outputFlag(),
			ingestFlag(),
		}, commonFlags()),
		Action: a.dump,
	}
}

func (a *app) dump(c *cli.Context) error {
	if c.Bool("flat") && c.Bool("titles") {
		return usagef("flat rows have no titles; choose one of --flat and --titles")
	}
	if err := cmp.Or(a.spareLedger("-o", c.String("output")), a.spareLedger("--next", c.String("next"))); err != nil {
		return err
	}
	span, err := a.spanToDump(c)
	if err != nil {
		return err
	}
	err = a.writeTo(c.String("output"), 0o600, func(out io.Writer) error {
		if c.Bool("flat") {
			unfiltered := &query{prices: price.NewBook(a.config.Prices...), now: a.Now()}
			return dump.WriteFlat(c.Context, out, a.ledger, span, a.wasteOptions(unfiltered, waste.KindCompaction))
		}
		return dump.Write(c.Context, out, a.ledger, span, c.Bool("titles"))
	})
	if err != nil || c.String("next") == "" {
		return err
	}
	return atomicfile.Write(a.expandHome(c.String("next")), 0o600, func(out io.Writer) error {
		_, err := fmt.Fprintln(out, span.End)
		return err
	})
}

func (a *app) spanToDump(c *cli.Context) (span dump.Span, err error) {
	// An empty N is what a script reads before its first run.
	if span.After, err = strconv.ParseUint(cmp.Or(strings.TrimSpace(c.String("after")), "0"), 10, 64); err != nil {
		return span, usagef("--after %q is not an entry's number; --next FILE saves the one to use", c.String("after"))
	}
	if c.Bool("ingest") {
		if err := a.refresh(c); err != nil {
			return span, err
		}
	}
	var status ledger.Status
	err = a.ledger.View(c.Context, func(view *ledger.View) error {
		status = view.Status()
		return nil
	})
	if err != nil {
		return span, err
	}
	if span.End = status.Entries; span.After > span.End {
		return span, fmt.Errorf("ledger %s ends at entry %d, so --after %d comes from another ledger, or from before a repair; start again with --after 0",
			a.shortPath(a.ledger.Path()), span.End, span.After)
	}
	a.hintIfStale(status)
	return span, nil
}

// spareLedger refuses a flag that would have the ledger overwritten.
func (a *app) spareLedger(flag, path string) error {
	named, _ := os.Stat(a.expandHome(path)) // a missing file is the same as no other
	if inUse, _ := os.Stat(a.ledger.Path()); os.SameFile(named, inUse) {
		return usagef("%s %s is the ledger; name another file", flag, path)
	}
	return nil
}

// writeTo returns once all the output has gone to path, or to stdout.
func (a *app) writeTo(path string, perm fs.FileMode, write func(io.Writer) error) error {
	if path != "" && path != "-" {
		return atomicfile.Write(a.expandHome(path), perm, write)
	}
	err := write(a.out)
	return cmp.Or(a.flush(), err)
}
