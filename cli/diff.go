package cli

import (
	"context"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/report"
)

func (a *app) diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		ArgsUsage: "SESSION",
		Description: `Counts the lines added and removed, for each file and each prompt. The counts
are net, from before the first step to after the last, and leave out reverted
prompts. They come from the ledger; --patch reads the agent's store.`,
		UsageText: `burn diff 4fQx9TbA
burn diff 4fQx9TbA --patch | less`,
		Flags:  sessionFlags(&cli.BoolFlag{Name: "patch", Aliases: []string{"p"}, Usage: "print the changes themselves"}, jsonFlag(), csvFlag()),
		Action: a.diff,
	}
}

func (a *app) diff(c *cli.Context) error {
	session, page, err := ask(c, a, a.service.Session)
	if err != nil {
		return err
	}
	if c.Bool("patch") {
		return a.printPatch(c.Context, session)
	}
	changes := report.Diff(session)
	return a.render(c, changes, changes.Files, func() { view.Diff(page, &changes) })
}

func (a *app) printPatch(ctx context.Context, session *ledger.Session) error {
	conversation, err := a.service.Conversation(ctx, session.Info)
	if err != nil {
		return err
	}
	a.warnOfSkipped(conversation.Skipped)
	patch := inspect.PatchOf(ctx, session, conversation)
	if err := ctx.Err(); err != nil {
		return err
	}
	a.warnOfEach(view.Patch(a.page(), &patch))
	return nil
}
