package cli

import (
	"context"

	"github.com/goccy/go-json"
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/live"
)

func (a *app) hookCommand() *cli.Command {
	return &cli.Command{
		Name: "hook",
		Description: `Says when one prompt has cost $5, and stops work as [brake] in the settings
asks. Holds a prompt once when the cache has lapsed and going on is dear. Says
when compacting would pay for itself, or a budget is near. Keeps the ledger fed
in the background, and always exits 0.`,
		UsageText: `burn setup claude    # installs it
burn setup codex`,
		Flags:  commonFlags(),
		Action: a.hook,
	}
}

func (a *app) hook(c *cli.Context) error {
	reply, err := live.Promptly(c.Context, func() (live.Reply, error) { return a.reply(c.Context) })
	if err != nil || reply == (live.Reply{}) {
		return err
	}
	return json.NewEncoder(a.out).Encode(reply)
}

func (a *app) reply(ctx context.Context) (live.Reply, error) {
	given, err := live.ReadObject(a.Stdin)
	if err != nil {
		return live.Reply{}, err
	}
	in := live.ParseInput(given)
	w, err := a.watcher()
	if err != nil && in.Event == live.SessionStart { // or a mistyped setting would turn the brake off unseen
		return live.Reply{Message: "burn is off, and its brake too: " + err.Error()}, nil
	}
	if err != nil {
		return live.Reply{}, err
	}
	if a.settingsFault != nil && in.Event == live.SessionStart {
		return live.Reply{Message: "burn is off, apart from its brake: " + a.settingsFault.Error()}, nil
	}
	return w.Answer(ctx, in), nil
}
