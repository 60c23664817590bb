package view

import (
	"fmt"
	"time"

	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/words"
)

// Applied lists the changes that are in the settings, if there are any, and what came of each.
func Applied(page *Screen, applied []advice.Applied) {
	if len(applied) == 0 {
		return
	}
	page.Gap()
	page.Say("Already in your settings:")
	for i := range applied {
		made := &applied[i]
		if made.At == nil {
			page.Item("  ", "%s (%s). `burn compare --at DATE` says what it saved.", made.Action, made.Source)
			continue
		}
		label := "  "
		if made.Number > 0 {
			label = fmt.Sprintf("  %d. ", made.Number)
		}
		page.Item(label, "%s (%s), since %s. %s", made.Action, made.Source, page.date(*made.At), CameOf(made))
		if made.SavedUSD < 0 {
			page.Line("      %s", page.command([]string{"apply", "--undo", made.Kind + ":" + made.Name, "--source", made.Source}))
		}
	}
}

// CameOf says what a change that burn made has done since.
func CameOf(made *advice.Applied) string {
	switch {
	case made.Warning != "" && !made.SavedUSD.Known():
		return "It cannot work. " + made.Warning
	case made.InEffect == nil:
		return "No later session can tell yet whether it works."
	case !*made.InEffect:
		return "It has had no effect. Another setting may override it."
	case !made.SavedUSD.Known():
		return "It is in effect; the logs cannot show what it has saved."
	case made.SavedUSD < 0:
		return "It has " + savingOf(made.Realised) + ". To take it back:"
	}
	return "It has " + savingOf(made.Realised) + "."
}

// savingOf follows "has".
func savingOf(r advice.Realised) string {
	if r.SavedUSD < 0 {
		return fmt.Sprintf("cost about %s (%s to %s)", words.About(-r.SavedUSD), words.About(-r.HighUSD), words.About(-r.LowUSD))
	}
	return fmt.Sprintf("saved about %s (%s to %s)", words.About(r.SavedUSD), words.About(r.LowUSD), words.About(r.HighUSD))
}

// sayRealised is the home screen's line on the changes that burn made.
func sayRealised(page *Screen, given *advice.Advice) {
	var count int
	var since *time.Time
	for _, made := range given.Applied {
		if made.InEffect != nil && !*made.InEffect {
			page.Say("\"%s\" has had no effect on %s.", made.Action, made.Source)
		}
		if made.SavedUSD.Known() {
			count++
			if since == nil || made.At.Before(*since) {
				since = made.At
			}
		}
	}
	if count == 0 {
		return
	}
	subject := "Your change has"
	if count > 1 {
		subject = fmt.Sprintf("Your %d changes have", count)
	}
	day := since.In(page.Now.Location()).Format("Jan 2")
	if saved := given.Realised.SavedUSD; saved < 0 {
		page.Say("%s cost about %s since %s; `burn advice` has the way back.", subject, words.About(-saved), day)
	} else {
		page.Say("%s saved about %s since %s.", subject, words.About(saved), day)
	}
}

// saySpotted tells of the changes of setting that the logs show.
func saySpotted(page *Screen, changes []advice.Applied) {
	if len(changes) == 0 {
		page.Say("The logs show no change of setting.")
		return
	}
	page.Say("Replayed the old way, the later sessions show:")
	for _, change := range changes {
		page.Item("  ", "%s (%s) has %s.", change.Action, change.Source, savingOf(change.Realised))
	}
	page.Gap()
}
