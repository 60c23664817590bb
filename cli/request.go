package cli

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
)

// profileFlags gives a report's own flags, followed by those that all reports have.
func profileFlags(own ...cli.Flag) []cli.Flag { return flagsUpTo(profile.OfSlice, own) }

// reportFlags is profileFlags for a report that is about whole turns.
func reportFlags(own ...cli.Flag) []cli.Flag { return flagsUpTo(profile.OfPrompt, own) }

func flagsUpTo(deepest profile.Level, own []cli.Flag) []cli.Flag {
	return slices.Concat(own, filterFlags(deepest), commonFlags(ingestFlag(), noIngestFlag()))
}

// sessionFlags gives a command's own flags, followed by those of every command
// that takes one SESSION.
func sessionFlags(own ...cli.Flag) []cli.Flag {
	return append(own, commonFlags(timezoneFlag(), ingestFlag(), noIngestFlag())...)
}

func ingestFlag() cli.Flag { return &cli.BoolFlag{Name: "ingest", Usage: "refresh the ledger first"} }

func noIngestFlag() cli.Flag {
	return &cli.BoolFlag{Name: "no-ingest", Usage: "do not refresh the ledger, even at a terminal"}
}

// limitOf is how many rows to show; zero means all.
func limitOf(c *cli.Context) int { return int(min(c.Uint("limit"), math.MaxInt32)) }

// dataLimit is limitOf for JSON and CSV, which only a --limit that was given shortens.
func dataLimit(c *cli.Context) int {
	if c.IsSet("limit") {
		return limitOf(c)
	}
	return 0
}

// keptFlags are those that a suggested command must repeat.
func keptFlags(c *cli.Context) (kept []string) {
	for _, name := range []string{"timezone", "ledger"} {
		if c.String(name) != "" {
			kept = append(kept, "--"+name, c.String(name))
		}
	}
	return kept
}

// namesLedger reports whether a flag or a variable chose the ledger.
func (a *app) namesLedger(c *cli.Context) bool {
	return c.String("ledger") != "" || a.Getenv("BURN_LEDGER") != ""
}

// question is a method of the service, with all but the scope filled in.
type question[T any] func(context.Context, query.Scope) (T, query.Meta, error)

// with fills in the last argument of one.
func with[T, A any](method func(context.Context, query.Scope, A) (T, query.Meta, error), argument A) question[T] {
	return func(ctx context.Context, scope query.Scope) (T, query.Meta, error) {
		return method(ctx, scope, argument)
	}
}

// ask refreshes the ledger if it should, and gives the answer with a screen to show it on.
// A table at a terminal gets an ingest unasked, and the home screen in a pipe too.
func ask[T any](c *cli.Context, a *app, answer question[T]) (result T, page *view.Screen, err error) {
	_, atTerminal := table.TerminalWidth(a.Stdout)
	mayIngest := !c.Bool("no-ingest")
	hint := func(ledger.Status) {}
	switch {
	case c.Bool("ingest"), mayIngest && c.Command.Name == c.App.Name:
		if err := a.refresh(c); err != nil {
			return result, nil, err
		}
	case mayIngest && atTerminal && !wantsData(c) && !a.namesLedger(c):
		a.refresher.Unasked(c.Context, a.scope.Sources())
	default:
		hint = a.refresher.LookForChanges(c.Context, a.scope.Sources(), a.namesLedger(c))
	}
	a.service.MakeRoom = a.MakeRoom // only now, since an ingest asks questions too
	page = a.screen(c)
	result, page.Meta, err = answer(c.Context, a.scope)
	if err == nil || errors.As(err, new(query.BadRequest)) {
		hint(page.Status)
	}
	a.warnOfEach(page.Notes)
	return result, page, err
}

func (a *app) refresh(c *cli.Context) error {
	incomplete, err := a.refresher.Asked(c.Context, a.scope.Sources())
	a.failIf(incomplete)
	return err
}

// screen has no answer yet.
func (a *app) screen(c *cli.Context) *view.Screen {
	return &view.Screen{Page: a.page(), Meta: a.service.Meta(c.Context, a.scope), Limit: limitOf(c), Flags: keptFlags(c)}
}
