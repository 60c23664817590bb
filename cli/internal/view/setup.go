package view

import (
	"github.com/burn/burn/cli/internal/edit"
	"github.com/burn/burn/cli/internal/live"
	"github.com/burn/burn/cli/internal/setup"
	"github.com/burn/burn/ledger/words"
)

// SetupPlan shows what `burn setup` is about to do.
func SetupPlan(page *Screen, plan *setup.Plan) {
	FileChanges(page, plan.Changes)
	switch {
	case plan.MakesCopy:
		page.Line("Copy burn to %s", page.ShortPath(plan.Copy.Path))
		page.Aside("(npm may delete its own)")
		page.Gap()
	case plan.DeletesCopy:
		page.Line("Delete %s", page.ShortPath(plan.Copy.Path))
		page.Aside("(the copy of burn that setup made)")
		page.Gap()
	}
}

// FileChanges shows each as a diff.
func FileChanges(page *Screen, changes edit.Files) {
	for _, change := range changes {
		verb := "Change"
		switch {
		case change.Before == nil:
			verb = "Create"
		case change.After == nil:
			verb = "Delete"
		}
		page.Line("%s %s", verb, page.ShortPath(change.Path))
		if change.Own {
			page.Aside("(burn's own plugin)")
		} else {
			for _, line := range change.Diff() {
				page.Line("%s", line)
			}
		}
		page.Gap()
	}
}

var afterSetup = map[string]string{
	"claude":   "It takes effect in the next Claude Code session.",
	"codex":    `At its next start Codex says "Hooks need review", and runs none until you trust them.`,
	"opencode": "It takes effect when OpenCode next starts.",
}

// Installed says when that takes effect and how the brake is set. It offers the stop where that would work.
func Installed(page *Screen, agent string, brake live.Brake) {
	page.Say("Done. %s", afterSetup[agent])
	switch {
	case brake.PromptUSD > 0:
		page.Say("The brake is set at %s a prompt.", words.USD(brake.PromptUSD))
	case brake.NoticeUSD > 0:
		page.Say("burn will say when one prompt has cost %s.", words.USD(brake.NoticeUSD))
	}
	if brake.PromptUSD == 0 && agent != "codex" {
		page.Say("To have it stop a prompt at $10: burn setup %s --brake 10", agent)
	}
	page.Aside("`burn setup %s --remove` undoes it.", agent)
}
