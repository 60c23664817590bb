package cli

import (
	"context"
	"time"

	"github.com/burn/burn/cli/internal/live"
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
