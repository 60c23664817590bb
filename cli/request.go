package cli

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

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

// request is the flags that reports share, as plain values.
type request struct {
	scope query.Scope
	format
	// refresh asks for an ingest first. atTerminal is for a table that gets one unasked.
	refresh, atTerminal bool
	// namedLedger is whether a flag or a variable chose the ledger.
	namedLedger bool
	// limit is how many rows to show; zero means all. dataLimit is the same for
	// JSON and CSV, which only a --limit that was given shortens.
	limit, dataLimit int
	// kept are the flags that a suggested command must repeat.
	kept []string
}

// withRequest reads the shared flags for a report's action.
func (a *app) withRequest(run func(*cli.Context, request) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		scope, err := a.parseScope(c)
		if err != nil {
			return err
		}
		if strings.Contains(c.Command.ArgsUsage, "SESSION") && c.NArg() > 0 {
			scope = scope.With(profile.BySession, c.Args().First())
		}
		r := request{scope: scope, format: formatOf(c), refresh: c.Bool("ingest"), limit: int(min(c.Uint("limit"), math.MaxInt32))}
		if c.IsSet("limit") {
			r.dataLimit = r.limit
		}
		for _, name := range []string{"timezone", "ledger"} {
			if c.String(name) != "" {
				r.kept = append(r.kept, "--"+name, c.String(name))
			}
		}
		if r.json && r.csv {
			return usagef("choose one of --json and --csv")
		}
		if r.refresh && c.Bool("no-ingest") {
			return usagef("choose one of --ingest and --no-ingest")
		}
		_, terminal := table.TerminalWidth(a.Stdout)
		r.namedLedger = c.String("ledger") != "" || a.Getenv("BURN_LEDGER") != ""
		r.atTerminal = terminal && !r.json && !r.csv && !r.namedLedger && !c.Bool("no-ingest")
		return run(c, r)
	}
}

// question is a method of the service, with all but the scope filled in.
type question[T any] func(context.Context, query.Scope) (T, query.Meta, error)

// with fills in the last argument of one.
func with[T, A any](method func(context.Context, query.Scope, A) (T, query.Meta, error), argument A) question[T] {
	return func(ctx context.Context, scope query.Scope) (T, query.Meta, error) {
		return method(ctx, scope, argument)
	}
}

// ask refreshes the ledger if the request says so, and gives the answer with a screen to show it on.
func ask[T any](ctx context.Context, a *app, r request, answer question[T]) (result T, s *view.Screen, err error) {
	hint := func(ledger.Status) {}
	switch {
	case r.refresh:
		if err := a.refresh(ctx, r.scope.Sources()); err != nil {
			return result, nil, err
		}
	case r.atTerminal:
		a.refresher.Unasked(ctx, r.scope.Sources())
	default:
		hint = a.refresher.LookForChanges(ctx, r.scope.Sources(), r.namedLedger)
	}
	result, meta, err := answer(ctx, r.scope)
	if err == nil || errors.As(err, new(query.BadRequest)) {
		hint(meta.Status)
	}
	a.warnOfEach(meta.Notes)
	s = a.screen(meta)
	s.Limit = r.limit
	s.Flags = r.kept
	return result, s, err
}

func (a *app) refresh(ctx context.Context, sources []string) error {
	incomplete, err := a.refresher.Asked(ctx, sources)
	a.failIf(incomplete)
	return err
}

func (a *app) screen(meta query.Meta) *view.Screen { return &view.Screen{Page: a.page(), Meta: meta} }
