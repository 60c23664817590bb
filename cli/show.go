package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/words"
)

func (a *app) showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		ArgsUsage: "[SESSION]",
		Description: `Shows one session, prompt by prompt: without a SESSION, the latest in this
folder. The figures come from the ledger, so they outlast the agent's store. The
prompts' opening words are read from that store, while it has them.`,
		UsageText: `burn show
burn show 4fQx9TbA --prompt 7
burn show 4fQx9TbA --json`,
		Flags:  sessionFlags(&cli.UintFlag{Name: "prompt", Usage: "open prompt `N`, to show its turns", DefaultText: "none"}, limitFlag("findings"), jsonFlag(), csvFlag()),
		Action: a.show,
	}
}

func (a *app) show(c *cli.Context) error {
	measured, page, err := ask(c, a, a.service.Measure)
	if err != nil {
		return err
	}
	figures := measured.Figures
	if !c.IsSet("prompt") {
		return a.render(c, figures, figures.Prompts, func() { view.Session(page, &figures) })
	}
	number := c.Uint("prompt")
	if number == 0 || number > uint(len(figures.Prompts)) {
		return usagef("there is no prompt %d: the session has %s, numbered from 1", number, words.Plural(len(figures.Prompts), "prompt"))
	}
	figures.Prompts = figures.Prompts[number-1 : number]
	prompt := &figures.Prompts[0]
	return a.render(c, figures, prompt.Steps, func() { view.Prompt(page, prompt, &measured) })
}
