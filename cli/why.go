package cli

import (
	"cmp"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/pprof"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/words"
)

func (a *app) whyCommand() *cli.Command {
	return &cli.Command{
		Name:      "why",
		Usage:     "explain every dollar by what was in the context",
		ArgsUsage: "[SESSION]",
		Description: `Each call sends the whole conversation again, so a token is paid for on every
turn that carries it. Splits the spend among what those tokens were. The parts
are prefix, tool-results, replies, prompts, summaries, output, cache-misses,
fees and unknown.`,
		UsageText: `burn why --since 7d
burn why --since yesterday --until yesterday --by session
burn why --part tool-results --item read
burn why --pprof spend.pb.gz && go tool pprof -http=: spend.pb.gz`,
		Flags: profileFlags(
			&cli.StringFlag{Name: "by", Usage: "draw a bar for each group of these `FIELDS`"},
			&cli.StringFlag{Name: "pprof", Usage: "write a profile to `FILE`, for a flame graph"},
			&cli.UintFlag{Name: "limit", Value: 15, Usage: "show at most `N` items or groups; 0 shows all"},
			jsonFlag(), csvFlag()),
		Action: a.why,
	}
}

func (a *app) why(c *cli.Context) error {
	by, err := parseBy(c)
	switch {
	case err != nil:
		return err
	case c.IsSet("pprof"):
		return a.writePprof(c, by)
	case len(by) > 0:
		return a.whyByGroup(c, by)
	}
	// One part alone is opened, and its shares are of the whole bill.
	parts := a.scope.Filters[profile.ByPart]
	sliced := a.scope.Has(profile.ByItem) || a.scope.Has(profile.ByTarget)
	opened := len(parts) == 1 && !sliced
	if opened {
		a.scope = a.scope.With(profile.ByPart)
	}
	inDetail := !wantsData(c) && (opened || a.scope.Has(profile.BySession))
	why, page, err := ask(c, a, with(a.service.Why, query.WhyOptions{Targets: sliced || inDetail}))
	if err != nil {
		return err
	}
	data := why.Limited(dataLimit(c))
	if !opened {
		return a.render(c, data, data.Parts, func() { view.Bill(page, &why.Bill) })
	}
	at := slices.Index(profile.Parts, parts[0])
	return a.render(c, data, data.Parts[at].Items, func() { view.Part(page, &why.Bill, &why.Parts[at]) })
}

func (a *app) whyByGroup(c *cli.Context, by []*profile.Dimension) error {
	why, page, err := ask(c, a, with(a.service.Why, query.WhyOptions{By: by}))
	if err != nil {
		return err
	}
	page.Limit = rowLimit(c, by)
	data := why
	data.Rows = view.Limited(why.Rows, dataLimit(c))
	return a.render(c, data, data.Rows, func() { view.Groups(page, &why, by) }, append(by, profile.ByPart)...)
}

// writePprof has the dimensions of --by as tags.
func (a *app) writePprof(c *cli.Context, tags []*profile.Dimension) error {
	path := c.String("pprof")
	if path == "" || wantsData(c) {
		return usagef("--pprof takes a FILE, and goes with neither --json nor --csv")
	}
	if len(tags) == 0 {
		tags = []*profile.Dimension{profile.BySource, profile.ByRepo, profile.ByModel}
	}
	summary, _, err := ask(c, a, with(a.service.Summary, slices.Concat(tags, pprof.Stack)))
	if err := cmp.Or(err, a.refuseLedgerAsOutput("--pprof", path)); err != nil {
		return err
	}
	if err := a.writeTo(path, private, func(out io.Writer) error { return pprof.Write(out, &summary) }); err != nil {
		return err
	}
	a.warn("wrote %s of spend; open it with `go tool pprof -http=: %s`", words.Cost(summary.Totals.Cost), path)
	return nil
}
