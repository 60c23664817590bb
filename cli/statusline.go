package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/live"
	"github.com/burn/burn/cli/internal/process"
	"github.com/burn/burn/cli/internal/table"
)

// statusMargin is how much of the terminal's width Claude Code keeps from the line.
const statusMargin = 4

func (a *app) statuslineCommand() *cli.Command {
	return &cli.Command{
		Name: "statusline",
		Description: `Prints the session's and today's cost, the context and what a turn costs at
that size, the state of the cache and the plan's windows, within COLUMNS. It
records the windows for "burn limits", and always exits 0.`,
		UsageText: `burn setup claude    # installs it
burn statusline --below '~/.claude/my-line.sh'`,
		Flags:  commonFlags(&cli.StringFlag{Name: "below", Usage: "first print the line of this shell `COMMAND`"}),
		Action: a.statusline,
	}
}

func (a *app) statusline(c *cli.Context) error {
	columns, _ := strconv.Atoi(a.Getenv("COLUMNS")) // without it, the line may be of any length
	if columns > 0 {
		columns = max(1, columns-statusMargin)
	}
	given, err := live.Promptly(c.Context, func() ([]byte, error) { return live.ReadObject(a.Stdin) })
	if below := c.String("below"); below != "" {
		if other := process.Shell(c.Context, below, given); len(other) > 0 {
			fmt.Fprintf(a.out, "%s\n", other) // its escape codes pass through
		}
	}
	var line string
	if err == nil {
		line, err = live.Promptly(c.Context, func() (string, error) { return a.line(c.Context, given, columns) })
	}
	if err != nil { // the line is the only place where its user would see this
		line = table.Clean("burn: " + strings.ReplaceAll(err.Error(), a.service.ConfigPath, a.service.ShortPath(a.service.ConfigPath)))
	}
	if columns > 0 {
		line = fmt.Sprintf("%.*s", columns, line)
	}
	fmt.Fprintln(a.out, line)
	return nil
}

func (a *app) line(ctx context.Context, given []byte, columns int) (string, error) {
	w, err := a.watcher()
	if err = cmp.Or(a.settingsFault, err); err != nil {
		return "", err
	}
	session := w.Follow(ctx, live.ParseInput(given))
	w.RecordLimits(session)
	w.FeedLine(session)
	return w.Line(session, columns), nil
}
