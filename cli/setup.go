package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/edit"
	"github.com/burn/burn/cli/internal/schedule"
	"github.com/burn/burn/cli/internal/setup"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/reader"
)

func (a *app) setupCommand() *cli.Command {
	return &cli.Command{
		Name:      "setup",
		Usage:     "install the status line, hooks and brake in an agent",
		ArgsUsage: strings.Join(setup.Agents, "|"),
		Description: `Shows the change to the agent's settings, asks, and makes it with a backup. Your
other settings, their comments, your hooks and your own status line are kept.
It is safe to repeat. "burn doctor" says what is installed.`,
		UsageText: `burn setup claude
burn setup claude --brake 10    # stop a prompt at $10
burn setup codex --mcp --dry-run
burn setup opencode --remove --yes`,
		Flags: commonFlags(
			&cli.Float64Flag{Name: "brake", Usage: "stop any prompt once it has cost `USD`", DefaultText: "none"},
			&cli.BoolFlag{Name: "mcp", Usage: "register the MCP server too; with --remove, remove only it"},
			&cli.BoolFlag{Name: "remove", Usage: "take burn out again"},
			&cli.BoolFlag{Name: "dry-run", Usage: "show the change, and make none"},
			&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "do not ask"}),
		Action: a.setup,
	}
}

var errNoHome = errors.New("HOME is not set, so the agents' settings cannot be found")

func (a *app) setup(c *cli.Context) error {
	agent := strings.TrimSuffix(strings.ToLower(c.Args().First()), "-code")
	if !slices.Contains(setup.Agents, agent) {
		return unknownValue("agent", c.Args().First(), setup.Agents)
	}
	machine, err := a.machine(a.namesLedger(c))
	if err != nil {
		return err
	}
	machine.Program = a.copy().Lasting(machine.Program)
	machine.Stops = machine.Stops || c.IsSet("brake")
	var changes edit.Files
	var remarks []string
	if c.Bool("remove") {
		changes, remarks, err = machine.Remove(agent, c.Bool("mcp"))
	} else {
		changes, err = machine.Install(agent, c.Bool("mcp"))
		remarks = machine.Obstacles(agent)
	}
	if err == nil && c.IsSet("brake") {
		changes, err = a.setBrake(c, changes)
	}
	if err != nil {
		return err
	}
	page := a.screen(c)
	defer func() {
		for _, limit := range []string{machine.BrakeLimit(agent), machine.LineLimit(agent)} {
			if limit != "" && !c.Bool("remove") {
				remarks = append(remarks, limit)
			}
		}
		for _, remark := range remarks {
			page.Line("Note: %s.", remark)
		}
	}()
	plan := machine.Plan(agent, changes, a.copy(), c.Bool("remove"))
	if plan.IsEmpty() {
		page.Say("There is nothing to change.")
		return nil
	}
	view.SetupPlan(page, &plan)
	if c.Bool("dry-run") {
		return nil
	}
	if !c.Bool("yes") && !a.confirm(c.Context, "Make this change?") {
		return errors.New("nothing was changed; answer y, or add --yes")
	}
	if err := plan.Write(); err != nil {
		return err
	}
	for _, change := range changes {
		if backup := setup.Backup(change); backup != "" {
			page.Line("Kept a copy as %s", a.service.ShortPath(backup))
		}
	}
	switch {
	case c.Bool("remove"):
		page.Say("Removed.")
	case len(remarks) > 0:
		page.Say("Installed, but turned off by a setting that burn leaves to you.")
	default:
		view.Installed(page, agent, a.service.Brake)
	}
	return nil
}

// setBrake adds the change to burn's own settings.
func (a *app) setBrake(c *cli.Context, changes edit.Files) (edit.Files, error) {
	most := price.USD(c.Float64("brake"))
	switch {
	case !most.Known() || most <= 0:
		return nil, usagef("--brake must be dollars above zero, such as 10 or 2.5")
	case most == a.service.Brake.PromptUSD:
		return changes, nil
	}
	a.service.Brake.PromptUSD = most
	err := changes.Edit(a.service.ConfigPath, func(doc *edit.Document) { doc.Set(edit.Path{"brake", "prompt_usd"}, float64(most)) })
	return changes, err
}

// machine names the ledger only if asked, so that the commands follow the settings.
func (a *app) machine(namesLedger bool) (*setup.Machine, error) {
	if a.home() == "" {
		return nil, errNoHome
	}
	program, err := a.program()
	if err != nil {
		return nil, err
	}
	project, _ := os.Getwd() // without one, there are no settings of a project to look at
	machine := &setup.Machine{Machine: reader.Machine{Env: a.service.Env}, Project: project, Program: program, Variables: schedule.Variables(a.Getenv)}
	machine.StartedAs = a.Program
	machine.Stops = a.service.Brake.Stops()
	if runtime.GOOS == "windows" {
		machine.Windows = true
		_, noGit := exec.LookPath("git")
		machine.GitBash = noGit == nil || a.Getenv("CLAUDE_CODE_GIT_BASH_PATH") != ""
	}
	if namesLedger {
		machine.Ledger, err = filepath.Abs(a.service.Ledger.Path())
	}
	return machine, err
}

// copy is where a binary from npm is kept for agents and schedulers.
func (a *app) copy() setup.Copy {
	binary, _ := os.Executable() // a.program reports a failure
	data := a.baseDir("XDG_DATA_HOME", ".local/share")
	folder, err := filepath.Abs(filepath.Join(data, "burn", "bin"))
	if data == "" || err != nil {
		return setup.Copy{}
	}
	return setup.CopyIn(folder, binary)
}

// followUpgrade keeps the agents on the release that the user runs from npm.
func (a *app) followUpgrade() {
	kept := a.copy()
	if kept.Original == "" || !edit.Exists(kept.Path) {
		return
	}
	if err := kept.Update(); err != nil {
		a.warn("your agents still run another release of burn; close them, and run this again: %v", err)
	}
}

// confirm takes an interrupt, or the end of the input, for a no.
func (a *app) confirm(ctx context.Context, question string) bool {
	_ = a.out.Flush() // a failure stays with the writer, for flush to report
	fmt.Fprint(a.Stderr, question, " [y/N] ")
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(a.Stdin).ReadString('\n')
		answers <- answer
	}()
	var answer string
	select {
	case answer = <-answers:
	case <-ctx.Done():
	}
	if !strings.HasSuffix(answer, "\n") {
		fmt.Fprintln(a.Stderr)
	}
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

// installed is empty where the agents' settings cannot be looked for.
func (a *app) installed() []setup.Status {
	machine, err := a.machine(false)
	if err != nil {
		return []setup.Status{}
	}
	return machine.Statuses()
}
