package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/cli/internal/top"
)

func (a *app) topCommand() *cli.Command {
	return &cli.Command{
		Name:  "top",
		Usage: "watch the running sessions, and browse the whole bill",
		Description: `Follows the sessions of the last hour, under today's spend, your plan's windows
and your budgets. Enter opens a row, and the foot of the screen gives the other
keys. With a period, it starts on that period's days. In a pipe, it prints one
screen.`,
		UsageText: `burn top
burn top --repo . --since month`,
		Flags:  profileFlags(),
		Action: a.top,
	}
}

func (a *app) top(c *cli.Context) error {
	source := top.Source{Service: a.service, Flags: keptFlags(c)}
	ingests := !c.Bool("no-ingest")
	if _, terminal := table.TerminalWidth(a.Stdout); terminal && a.Getenv("TERM") != "dumb" {
		follower := a.refresher.Follow(a.scope.Sources(), ingests)
		return top.Run(c.Context, source, a.scope, follower.Look, top.Terminal{In: a.Stdin, Out: a.Stdout, Color: a.page().Color})
	}
	if ingests {
		if err := a.refresh(c); err != nil {
			return err
		}
	}
	return top.Print(c.Context, source, a.scope, a.page())
}
