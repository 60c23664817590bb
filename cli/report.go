package cli

import (
	"io"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/html"
)

func (a *app) reportCommand() *cli.Command {
	return &cli.Command{
		Name: "report",
		Description: `Writes one page that works offline. It covers the last 30 days unless it is
given a period. It names repositories, sessions and files, but has no
conversation.`,
		UsageText: `burn report
burn report --since 2026-12-01 --project . -o december.html`,
		Flags:  reportFlags(outputFlag()),
		Action: a.report,
	}
}

func (a *app) report(c *cli.Context) error {
	answer, screen, err := ask(c, a, a.service.Report)
	if err != nil {
		return err
	}
	if answer.Summary.Totals.Empty() {
		a.warn("no turns match, so the page is empty")
	}
	name := "burn-report-" + screen.Now.Format(time.DateOnly)
	return a.deliver(c.String("output"), name, "html", func(out io.Writer) error { return html.Report(out, &answer, screen) })
}
