package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/nearest"
)

func (a *app) root() *cli.App {
	groups := a.groups()
	flags := reportFlags(&cli.BoolFlag{Name: "markdown", Usage: "print the last seven days as a digest, for a chat"}, jsonFlag())
	flags = append(flags, &cli.BoolFlag{Name: "version", Usage: "name this build"})
	root := &cli.App{
		Name:                      "burn",
		Flags:                     flags,
		Action:                    a.action(a.overview),
		Writer:                    a.out,
		ErrWriter:                 a.Stderr,
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              onUsageError,
	}
	for _, group := range groups {
		root.Commands = append(root.Commands, group.commands...)
	}
	for _, command := range root.Commands {
		command.CustomHelpTemplate = commandHelp
		command.HideHelpCommand = true
		command.OnUsageError = onUsageError
		command.Action = a.action(command.Action)
		hideFalseDefaults(command.Flags)
	}
	hideFalseDefaults(root.Flags)
	root.CustomAppHelpTemplate = rootHelp(groups, root.Flags)
	return root
}

// action checks the arguments against ArgsUsage and reads the settings.
func (a *app) action(run cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		if c.Bool("version") {
			fmt.Fprintln(a.out, "burn", version())
			return nil
		}
		switch wanted := c.Command.ArgsUsage; {
		case wanted == "" && c.NArg() > 0:
			return usagef("%s takes no arguments, but got %q", c.Command.Name, c.Args().First())
		case strings.HasSuffix(wanted, "..."):
			if c.NArg() == 0 {
				return usagef("%s takes one argument or more: burn %[1]s %s", c.Command.Name, wanted)
			}
		case wanted == "[SESSION]" && c.NArg() > 1, wanted != "" && !strings.HasPrefix(wanted, "[") && c.NArg() != 1:
			return usagef("%s takes one argument: burn %[1]s %s", c.Command.Name, wanted)
		}
		if hasFlag(c, "ledger") {
			if err := a.configure(c); err != nil {
				return err
			}
		}
		return run(c)
	}
}

func onUsageError(c *cli.Context, err error, _ bool) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !unknown {
		return usagef("%v; see `%s --help`", strings.Replace(err.Error(), " -", " --", 1), c.Command.HelpName)
	}
	if question := nearest.Question(name, "--", flagNames(c.Command.Flags)); question != "" {
		return usagef("unknown flag --%s; %s", name, question)
	}
	return usagef("unknown flag --%s; %s takes --%s", name, c.Command.Name, strings.Join(flagNames(c.Command.Flags), ", --"))
}

func hasFlag(c *cli.Context, name string) bool {
	return slices.Contains(flagNames(c.Command.Flags), name)
}

func flagNames(flags []cli.Flag) []string {
	names := make([]string, len(flags))
	for i, flag := range flags {
		names[i] = flag.Names()[0]
	}
	return names
}

func hideFalseDefaults(flags []cli.Flag) {
	for _, flag := range flags {
		if boolean, ok := flag.(*cli.BoolFlag); ok {
			boolean.DisableDefaultText = true
		}
	}
}
