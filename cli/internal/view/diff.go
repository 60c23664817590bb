package view

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// Diff shows the lines that a session changed.
func Diff(page *Screen, changes *report.Changes) {
	page.block(filesTable(changes))
	page.block(promptChangesTable(page, changes.Prompts))
	page.Say("%s", netSentence(changes))
	for _, caveat := range caveatsOf(changes) {
		page.Aside("%s", caveat)
	}
	if below := len(page.Names.Family(page.Session)) - 1; below > 0 && changes.Method != report.FromSnapshots {
		page.Aside("Edits made by its %s count in their own sessions.", words.Plural(below, "subagent"))
	}
}

func filesTable(changes *report.Changes) table.Table {
	const barWidth = 20
	t := table.Table{Columns: []table.Column{
		{Title: "File", Shrinks: true, KeepEnd: true}, {Title: "Added", Right: true}, {Title: "Removed", Right: true}, {Optional: true},
	}}
	most := barWidth
	for _, file := range changes.Files {
		most = max(most, file.Added+file.Removed)
	}
	bar := func(mark string, lines int) string { return strings.Repeat(mark, (lines*barWidth+most-1)/most) }
	for _, file := range changes.Files {
		t.Add(file.Path, words.Count(file.Added), words.Count(file.Removed), bar("+", file.Added)+bar("-", file.Removed))
	}
	t.Total = []string{"Net", words.Count(changes.Added), words.Count(changes.Removed)}
	return t
}

func promptChangesTable(page *Screen, prompts []report.PromptChanges) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Prompt", Right: true},
		{Title: "When"},
		{Title: "Lines", Right: true},
		{Title: "Net so far", Right: true, Optional: true},
		{Title: "Files", Shrinks: true},
	}}
	for _, prompt := range prompts {
		files := prompt.Files[0].Path
		if more := len(prompt.Files) - 1; more > 0 {
			files += fmt.Sprintf(" and %d more", more)
		}
		t.Add(strconv.Itoa(prompt.Number), page.when(prompt.Time),
			words.Lines(prompt.Added, prompt.Removed), words.Lines(prompt.Net.Added, prompt.Net.Removed), files)
	}
	return t
}

func netSentence(changes *report.Changes) string {
	switch {
	case !changes.Known():
		return "The session edited files, but the store has no line counts for them."
	case len(changes.Files) == 0 && len(changes.Prompts) > 0:
		return "Every file ended as it began."
	case len(changes.Files) == 0:
		return "The store records no change to any file."
	}
	return fmt.Sprintf("%s changed, %s added and %s removed.",
		words.Plural(len(changes.Files), "file"), words.Plural(changes.Added, "line"), words.Count(changes.Removed))
}

// caveatsOf says how the lines were counted and what the counts may lack.
func caveatsOf(changes *report.Changes) (caveats phrases) {
	caveats.add(changes.Method == report.FromSnapshots, "Counted from the agent's snapshots of the working tree, so shell edits are included, as is anything else that changed it meanwhile.")
	caveats.add(changes.Method == report.FromEdits, "Counted from the edit calls.")
	caveats.add(changes.Method == report.FromBoth, "Counted from the agent's snapshots where it took them, and otherwise from the edit calls.")
	caveats.add(changes.UnseenShellCalls > 0, "Shell edits may be missing: it ran %s.", words.Plural(changes.UnseenShellCalls, "command"))
	caveats.add(changes.UncountedEdits > 0 && changes.Known(), "Not counted: %s that left no line counts.", words.Plural(changes.UncountedEdits, "edit"))
	caveats.add(changes.UpperBound, "A file was written over content that the store lacks, so all its lines count as added.")
	caveats.add(changes.RevertedPrompts > 0, "Left out: %s.", words.Plural(changes.RevertedPrompts, "reverted prompt"))
	return caveats
}
