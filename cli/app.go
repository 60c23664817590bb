package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/config"
	"github.com/burn/burn/cli/internal/process"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/refresh"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/words"
)

const defaultWait = 30 * time.Second

// app is what every command shares.
type app struct {
	Env
	// out is stdout. Write to it only once the ledger is closed: a pager may
	// never read.
	out *bufio.Writer

	// service is filled in by configure, before a command that has the common flags runs.
	service   *query.Service
	refresher *refresh.Refresher
	// scope is set for a command that has filters or a zone.
	scope query.Scope
	// settingsFault is what configure kept from failing a command that an agent runs.
	settingsFault error

	// status is the exit status if no error is left to report.
	status int
}

// commonFlags gives a command's own flags, followed by those of all that touch the ledger.
func commonFlags(own ...cli.Flag) []cli.Flag {
	return append(own,
		&cli.StringFlag{Name: "ledger", Usage: "use the ledger at `PATH`"},
		&cli.DurationFlag{Name: "wait", Usage: "give up on a busy ledger after `TIME`", Value: defaultWait})
}

func (a *app) configure(c *cli.Context) error {
	if c.Command.Name != "setup" { // which asks first
		a.followUpgrade()
	}
	err := a.resolveSettings(c)
	switch {
	case isAgentCall(c.Command.Name):
		a.settingsFault = err
		return nil
	case err == nil && hasFlag(c, "timezone"):
		a.scope, err = a.parseScope(c)
	}
	return cmp.Or(err, refuseClashes(c))
}

// resolveSettings lets a flag beat the environment, which beats the file.
// A mistake in the file still leaves a service, with the settings that are sound.
func (a *app) resolveSettings(c *cli.Context) (mistake error) {
	s := a.service
	if dir := a.baseDir("XDG_CONFIG_HOME", ".config"); dir != "" {
		s.ConfigPath = filepath.Join(dir, "burn", "config.toml")
		s.Config, mistake = config.Load(s.ConfigPath)
	}
	path, err := a.ledgerPath(c)
	if err != nil {
		return err
	}
	wait := cmp.Or(s.Wait, defaultWait)
	if c.IsSet("wait") {
		wait = c.Duration("wait")
	}
	s.Ledger = ledger.At(s.ExpandHome(path), wait)
	s.Zone = a.zoneOfEnvironment()
	hostname, _ := os.Hostname() // reports show an empty one as unknown
	s.Host = cmp.Or(a.Getenv("BURN_HOST"), s.Host, hostname)
	for i, place := range s.Stores {
		s.Stores[i] = filepath.Clean(s.ExpandHome(place))
	}
	s.Agents = agents.All(s.Env).With(s.Stores)
	words.UseCurrency(s.Currency)
	if wantsData(c) || c.Command.Name == "mcp" { // programs get dollars, in sentences too
		words.UseCurrency(words.Currency{})
	}
	a.refresher = &refresh.Refresher{Service: s, Stderr: a.Stderr, Warn: a.warn}
	// An update may bring the very model that the settings name.
	if updatesPrices(c) {
		return mistake
	}
	return cmp.Or(mistake, s.CheckPrices(s.CheckPrice))
}

func (a *app) ledgerPath(c *cli.Context) (string, error) {
	path := cmp.Or(c.String("ledger"), a.Getenv("BURN_LEDGER"), a.configuredLedger())
	data := a.baseDir("XDG_DATA_HOME", ".local/share")
	switch _, inHome := config.CutHome(path); {
	case inHome && a.home() == "":
		return "", fmt.Errorf("HOME is not set, so there is no %s; name the ledger by its full path", path)
	case path == "" && data == "":
		return "", errors.New("HOME is not set, so there is no default ledger; name one with --ledger")
	}
	return cmp.Or(path, filepath.Join(data, "burn", "ledger.db")), nil
}

// configuredLedger is relative to the settings file, since cron has its own idea
// of the working folder.
func (a *app) configuredLedger() string {
	path := a.service.Config.Ledger
	_, inHome := config.CutHome(path)
	if path == "" || inHome || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(a.service.ConfigPath), path)
}

func (a *app) program() (string, error) { return process.Program(a.Program, a.Getenv("PATH")) }

func (a *app) home() string { return a.service.Home }

func (a *app) baseDir(variable, underHome string) string {
	if dir := a.Getenv(variable); dir != "" || a.home() == "" {
		return dir
	}
	return filepath.Join(a.home(), underHome)
}
