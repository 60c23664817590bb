package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/burn/burn/cli/internal/apply"
	"github.com/burn/burn/cli/internal/edit"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/advice"
)

func (a *app) applyCommand() *cli.Command {
	return &cli.Command{
		Name:      "apply",
		Usage:     "make such a change in the agent's settings, or take it back",
		ArgsUsage: "[N|KIND...]",
		Description: `N is a change's number in "burn advice" under the same filters. KIND is such as
cap-results, or unused-mcp:wiki for one of several. With neither, it lists them.
It shows the edits and asks. Your other settings and their comments are kept.`,
		UsageText: `burn apply 1
burn apply --all --dry-run
burn apply --undo compact-earlier`,
		Flags: reportFlags(
			&cli.BoolFlag{Name: "all", Usage: "all but a smaller model or a forbidden folder"},
			&cli.BoolFlag{Name: "undo", Usage: "take back changes that burn made"},
			&cli.BoolFlag{Name: "dry-run", Usage: "show the edits, and make none"},
			&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "do not ask"},
			&cli.BoolFlag{Name: "tracked", Usage: "edit a file even if git tracks it"}),
		Action: a.apply,
	}
}

func (a *app) apply(c *cli.Context) error {
	if a.home() == "" {
		return errNoHome
	}
	names := c.NArg() > 0 || c.Bool("all")
	if !names && c.Bool("yes") {
		return usagef("name the changes, or give --all; `burn apply` lists them")
	}
	plan, err := apply.NewPlan(a.service.RecordPath())
	if err != nil {
		return edit.Unchanged(err)
	}
	if c.Bool("undo") {
		return a.undo(c, plan)
	}
	given, page, err := ask(c, a, a.service.Advice)
	if err != nil {
		return err
	}
	if !names {
		view.Choices(page, &given)
		return nil
	}
	choice, err := apply.Choose(&given, c.Args().Slice(), c.Bool("all"))
	if err != nil {
		return usageError{err}
	}
	changes := choice.Make
	var made []advice.Applied
	for _, change := range changes {
		if err := plan.Make(change, a.Now()); err != nil {
			return edit.Unchanged(err)
		}
		made = append(made, change.AsApplied())
	}
	view.NotMade(page, &choice)
	if len(changes) == 0 {
		page.Say("Nothing was changed.")
		a.failIf(!c.Bool("all") && len(choice.Done) == 0)
		return nil
	}
	settings := a.service.Settings()
	folder, _ := os.Getwd() // without one, there are no settings of a project to look at
	for _, change := range changes {
		view.ToMake(page, change, settings, folder)
	}
	if written, err := a.carryOut(c, page, plan); !written {
		return err
	}
	view.Done(page, a.service.Agents, made)
	if c.Bool("tracked") {
		page.Flags = append(page.Flags, "--tracked")
	}
	view.OfferUndo(page, changes)
	return nil
}

// undo needs the ledger only for a number, so that a change can be taken back by name whatever the advice is now.
func (a *app) undo(c *cli.Context, plan *apply.Plan) error {
	page := a.screen(c)
	made := slices.DeleteFunc(plan.Made(), func(m apply.Made) bool { return !a.scope.Takes(m.Source) })
	var listed []advice.Applied
	if len(made) > 0 && slices.ContainsFunc(c.Args().Slice(), apply.IsNumber) {
		given, _, err := ask(c, a, a.service.Advice)
		if err != nil {
			return err
		}
		listed = given.Applied
	}
	chosen, unmatched := apply.ChooseMade(made, listed, c.Args().Slice(), c.Bool("all"))
	switch {
	case len(made) == 0:
		page.Say("burn has made no change to take back.")
		return nil
	case len(unmatched) > 0:
		view.Undoable(page, made)
		return usagef("no change that burn made is listed as %q; name one by its kind", unmatched[0])
	case len(chosen) == 0:
		view.Undoable(page, made)
		return nil
	}
	var undone []advice.Applied
	for i := range chosen {
		left, err := plan.Undo(&chosen[i])
		if err != nil {
			return edit.Unchanged(err)
		}
		view.ToUndo(page, &chosen[i], left)
		undone = append(undone, chosen[i].Applied())
	}
	written, err := a.carryOut(c, page, plan)
	if written && len(plan.Files()) > 0 {
		view.Done(page, a.service.Agents, undone)
	}
	return err
}

// carryOut shows a plan's edits, and writes them if it may.
func (a *app) carryOut(c *cli.Context, page *view.Screen, plan *apply.Plan) (written bool, _ error) {
	view.FileChanges(page, plan.Files())
	if err := plan.Files().Check(); err != nil {
		return false, edit.Unchanged(err)
	}
	if !c.Bool("tracked") {
		if err := plan.CheckUntracked(c.Context, a.home()); err != nil {
			return false, fmt.Errorf("%w; add --tracked to edit it all the same", edit.Unchanged(err))
		}
	}
	question := "Make these edits?"
	if len(plan.Files()) == 0 {
		page.Say("There is nothing to take back.")
		question = "Forget the change?"
	}
	if c.Bool("dry-run") {
		return false, nil
	}
	stdin, isFile := a.Stdin.(*os.File)
	switch {
	case c.Bool("yes"):
	case !isFile || !term.IsTerminal(int(stdin.Fd())):
		return false, errors.New("nothing was changed; with no terminal to ask at, add --yes")
	case !a.confirm(c.Context, question):
		return false, errors.New("nothing was changed")
	}
	err := plan.Write()
	return err == nil, err
}
