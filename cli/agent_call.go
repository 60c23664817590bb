package cli

import (
	"context"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/live"
	"github.com/burn/burn/cli/internal/process"
	"github.com/burn/burn/ledger/profile"
)

// isAgentCall reports whether an agent runs the command. Such a one never fails:
// to an agent, the exit status of wrong usage means "block the prompt".
func isAgentCall(command string) bool { return command == "statusline" || command == "hook" }

// agentWait is the longest that an agent's question waits for a busy ledger.
const agentWait = 5 * time.Second

func (a *app) refreshForAgent(ctx context.Context) error { return a.refresher.Silently(ctx, agentWait) }

// watcher goes on past a mistake in the settings if they still have a brake.
func (a *app) watcher() (*live.Watcher, error) {
	if a.service.Ledger == nil || a.settingsFault != nil && !a.service.Brake.Stops() {
		return nil, a.settingsFault
	}
	w, err := a.service.Watcher()
	if err != nil {
		return nil, err
	}
	w.Feed = a.startFeed
	return w, nil
}

// logLag allows for Claude Code, which logs a turn's last call after its Stop hook has run.
const logLag = time.Second

// feedCommand is the ingest that the hook and the status line leave running.
func (a *app) feedCommand() *cli.Command {
	return &cli.Command{
		Name:   "feed",
		Hidden: true,
		Flags:  commonFlags(filterFlag(profile.BySource), &cli.StringFlag{Name: "log"}),
		Action: a.feed,
	}
}

func (a *app) feed(c *cli.Context) error {
	w, err := a.watcher()
	if err != nil {
		return err
	}
	if c.String("log") != "" {
		w.CatchUp(c.Context, c.String("source"), c.String("log"))
	}
	w.Folder.Tidy()
	time.Sleep(logLag)
	if err := a.refresher.Silently(c.Context, a.service.Ledger.Wait()); err != nil {
		return err
	}
	a.refresher.KeepOutcomes(c.Context)
	return nil
}

// startFeed leaves it to `burn doctor` to show an ingest that fails.
func (a *app) startFeed(in *live.Input) {
	if a.Program != "" {
		process.Detach("feed", "--ledger", a.service.Ledger.Path(), "--source", in.Source(), "--log", in.Log)
	}
}
