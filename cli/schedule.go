package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/schedule"
)

func (a *app) scheduleCommand() *cli.Command {
	return &cli.Command{
		Name:      "schedule",
		ArgsUsage: "[" + strings.Join(schedule.Schedulers, "|") + "]",
		Description: `Prints what a scheduler needs to run "burn ingest --quiet" with this binary,
this ledger and these stores. It installs no job. The default is launchd on
macOS, task-scheduler on Windows and cron elsewhere.`,
		UsageText: `(crontab -l | grep -v 'burn.* ingest -'; burn schedule cron) | crontab -
burn schedule systemd --every 15m
burn schedule launchd > ~/Library/LaunchAgents/local.burn.plist
burn schedule task-scheduler | powershell -Command -`,
		Flags:  commonFlags(&cli.DurationFlag{Name: "every", Value: 5 * time.Minute, DefaultText: "5m", Usage: "run once every `TIME`"}),
		Action: a.schedule,
	}
}

func (a *app) schedule(c *cli.Context) error {
	scheduler := cmp.Or(strings.Join(c.Args().Slice(), " "), schedule.Usual())
	if !slices.Contains(schedule.Schedulers, scheduler) {
		return unknownValue("scheduler", scheduler, schedule.Schedulers)
	}
	binary, err := a.program()
	if err != nil {
		return err
	}
	kept := a.copy()
	binary = kept.Lasting(binary)
	ledger, err := filepath.Abs(a.service.Ledger.Path())
	if err != nil {
		return err
	}
	job := schedule.Job{
		Command: []string{binary, "ingest", "--quiet", "--ledger", ledger}, Env: schedule.Variables(a.Getenv),
		Every: c.Duration("every"), Log: filepath.Join(a.home(), "Library", "Logs", "burn.log"),
	}
	text, next, err := job.For(scheduler)
	if errors.As(err, new(schedule.BadPeriod)) {
		return usageError{err}
	}
	if err != nil {
		return err
	}
	if binary == kept.Path {
		if err := kept.Keep("a scheduled job"); err != nil {
			return err
		}
		a.warn("the job runs a copy of burn, %s, since npm may delete its own", a.service.ShortPath(binary))
	}
	fmt.Fprint(a.out, text)
	a.warn("%s", next)
	return nil
}
