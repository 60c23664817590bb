package cli

import (
	"context"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/waste"
)

//go:embed completion
var completionScripts embed.FS

var shells = []string{"bash", "zsh", "fish"}

func (a *app) completionCommand() *cli.Command {
	return &cli.Command{
		Name:        "completion",
		ArgsUsage:   strings.Join(shells, "|"),
		Description: "Prints a script that completes commands, flags, their values and session ids.",
		UsageText: `echo 'eval "$(burn completion bash)"' >> ~/.bashrc
echo 'eval "$(burn completion zsh)"' >> ~/.zshrc    # after compinit
burn completion fish > ~/.config/fish/completions/burn.fish`,
		Action: func(c *cli.Context) error {
			if !slices.Contains(shells, c.Args().First()) {
				return unknownValue("shell", c.Args().First(), shells)
			}
			script, err := completionScripts.ReadFile("completion/burn." + c.Args().First())
			fmt.Fprintf(a.out, "%s", script)
			return err
		},
	}
}

// completeCommand is what the scripts call, with the words up to the cursor.
// When it prints nothing, they offer file names.
func (a *app) completeCommand() *cli.Command {
	return &cli.Command{Name: "__complete", Hidden: true, ArgsUsage: "[WORD...]", Flags: commonFlags(), Action: func(c *cli.Context) error {
		words := append([]string{""}, c.Args().Slice()...)
		current := words[len(words)-1]
		listed := current[:strings.LastIndex(current, ",")+1] // the values of a list so far
		for _, candidate := range a.candidates(c, words[:len(words)-1], current) {
			if strings.HasPrefix(listed+candidate, current) {
				fmt.Fprintln(a.out, table.Clean(listed+candidate))
			}
		}
		return nil
	}}
}

func (a *app) candidates(c *cli.Context, before []string, current string) []string {
	command := &cli.Command{Flags: c.App.Flags}
	if at := slices.IndexFunc(before, func(word string) bool { return c.App.Command(word) != nil }); at >= 0 {
		command = c.App.Command(before[at])
	}
	previous := ""
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	switch flag := strings.TrimLeft(previous, "-"); {
	case flag != previous && takesValue(c.App, flag):
		return a.flagValues(c.Context, command.Name, flag)
	case strings.HasPrefix(current, "-"):
		return strings.Fields("--" + strings.Join(flagNames(command.Flags), " --"))
	case command.Name == "":
		return commandNames(c.App)
	case strings.Contains(command.ArgsUsage, "SESSION"):
		return a.flagValues(c.Context, command.Name, "session")
	case command.Name == "prices" && previous == "prices":
		return []string{"update"}
	case strings.Contains(command.ArgsUsage, "|"):
		return strings.Split(strings.Trim(command.ArgsUsage, "[]"), "|")
	}
	return nil
}

func (a *app) flagValues(ctx context.Context, command, flag string) []string {
	switch flag {
	case "source":
		return agents.Names()
	case "since", "until", "at":
		return append([]string{"24h", "7d", "4w"}, period.Words...)
	case "kind":
		return texts(waste.Kinds())
	case "format":
		return []string{"html", "json"}
	case "by":
		if command == "hotspots" {
			return texts(report.Subjects())
		}
		return profile.Names(profile.Dimensions())
	case "sort":
		return texts(query.Orders)
	case "tag":
		return slices.Sorted(maps.Keys(a.service.Tags))
	case "session", "project", "repo":
		return a.ledgerValues(ctx, flag)
	}
	if d := profile.Named(flag); d != nil {
		return d.Choices
	}
	return nil
}

func (a *app) ledgerValues(ctx context.Context, flag string) []string {
	names, err := a.service.Impatient(0).Names(ctx)
	if err != nil { // a busy or damaged ledger just offers nothing
		return nil
	}
	if flag == "session" {
		return slices.Sorted(slices.Values(names.Sessions()))
	}
	return slices.Sorted(slices.Values(names.Folders(profile.Named(flag))))
}
