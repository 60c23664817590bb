// Package cli is burn's command line. Each command parses its flags, asks the
// query service one question and renders the answer.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/config"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/reader"
)

// Env is the process as a command sees it.
type Env struct {
	Getenv         func(name string) string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Now defaults to time.Now.
	Now func() time.Time
	// Program is the name or path that the process was started by. Without it,
	// the hook and the status line start no ingest in the background.
	Program string
	// MakeRoom, if set, is called before a report reads many sessions in detail.
	MakeRoom func()
}

const (
	exitFailed = 1
	exitUsage  = 2
	exitOver   = 3
	exitBusy   = 75 // EX_TEMPFAIL
)

// Run runs the command in args, which do not include the program's name, and
// returns its exit status.
func Run(ctx context.Context, args []string, env Env) int {
	if env.Now == nil {
		env.Now = time.Now
	}
	a := &app{Env: env, out: bufio.NewWriterSize(env.Stdout, 64<<10)}
	home := config.Home(env.Getenv)
	if home != "" {
		home = filepath.Clean(home) // it may end in a slash
	}
	a.service = &query.Service{Now: env.Now, Env: reader.Env{Home: home, Getenv: env.Getenv}}
	root := a.root()
	ordered, err := canonical(root, args)
	if err == nil {
		args = ordered
		err = root.RunContext(ctx, append([]string{"burn"}, args...))
	}
	status := a.exitStatus(cmp.Or(err, a.flush()))
	if len(args) > 0 && isAgentCall(args[0]) {
		return 0
	}
	return status
}

// group is a heading of the help, with its commands.
type group struct {
	title    string
	commands []*cli.Command
}

// groups lists every command, the most used first.
func (a *app) groups() []group {
	return []group{
		{"Start here", []*cli.Command{a.topCommand(), a.whyCommand(), a.adviceCommand(), a.applyCommand(), a.setupCommand()}},
		{"Totals", append(a.seriesCommands(), a.summaryCommand(), a.compareCommand(), a.reportCommand())},
		{"Causes", []*cli.Command{a.wasteCommand(), a.hotspotsCommand(), a.tuneCommand()}},
		{"Sessions", []*cli.Command{a.sessionsCommand(), a.showCommand(), a.diffCommand(), a.exportCommand()}},
		{"Allowances", []*cli.Command{a.limitsCommand(), a.budgetCommand()}},
		{"Teams", []*cli.Command{a.metricsCommand(), a.dumpCommand(), a.mergeCommand()}},
		{"For agents", []*cli.Command{a.statuslineCommand(), a.hookCommand(), a.mcpCommand(), a.feedCommand(), a.pluginCommand()}},
		{"Upkeep", []*cli.Command{a.ingestCommand(), a.doctorCommand(), a.pricesCommand(), a.scheduleCommand(), a.completionCommand(), a.completeCommand()}},
	}
}

// usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// failIf is for a failure that has been explained, and that leaves the output standing.
func (a *app) failIf(failed bool) {
	if failed {
		a.status = exitFailed
	}
}

func (a *app) exitStatus(err error) int {
	misused := errors.As(err, new(usageError)) || errors.As(err, new(query.BadRequest))
	switch {
	case err == nil:
		return a.status
	case errors.Is(err, context.Canceled):
		a.warn("interrupted; what was already done is kept")
		return exitFailed
	}
	a.warnOfEach(strings.Split(strings.TrimSuffix(err.Error(), "\n"), "\n"))
	switch {
	case misused:
		return exitUsage
	case errors.Is(err, ledger.ErrBusy):
		return exitBusy
	case errors.Is(err, ledger.ErrDamaged) && !errors.As(err, new(foreignLedgerError)):
		a.warn("the file is untouched; `burn doctor --repair` salvages it")
	}
	return exitFailed
}

// foreignLedgerError wraps the error of a ledger other than the one in use.
type foreignLedgerError struct{ error }

func (e foreignLedgerError) Unwrap() error { return e.error }
