package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
)

func jsonFlag() cli.Flag { return &cli.BoolFlag{Name: "json", Usage: "print JSON"} }
func csvFlag() cli.Flag  { return &cli.BoolFlag{Name: "csv", Usage: "print CSV"} }

func quietFlag(usage string) cli.Flag {
	return &cli.BoolFlag{Name: "quiet", Aliases: []string{"q"}, Usage: usage}
}

// wantsData reports whether the output is for a program.
func wantsData(c *cli.Context) bool { return c.Bool("json") || c.Bool("csv") }

// render prints all of a result as JSON, its rows (a slice of structs, perhaps
// grouped by some dimensions) as CSV, or whatever draw does.
func (a *app) render(c *cli.Context, result, rows any, draw func(), by ...*profile.Dimension) error {
	switch {
	case c.Bool("json"):
		return table.JSON(a.out, result)
	case c.Bool("csv"):
		return table.CSV(a.out, rows, profile.Names(profile.Complete(by))...)
	case !c.Bool("quiet"):
		draw()
	}
	return nil
}

func (a *app) page() *table.Page { return table.NewPage(a.out, a.Stdout, a.Getenv) }

// warn writes one line to stderr, after whatever stdout has so far.
func (a *app) warn(format string, args ...any) {
	_ = a.out.Flush() // a failure stays with the writer, for flush to report
	fmt.Fprintln(a.Stderr, "burn:", table.Clean(fmt.Sprintf(format, args...)))
}

func (a *app) warnOfEach(notes []string) {
	for _, note := range notes {
		a.warn("%s", note)
	}
}

func (a *app) flush() error {
	if err := a.out.Flush(); err != nil {
		return fmt.Errorf("write the output: %w", err)
	}
	return nil
}
