package view

import (
	"fmt"
	"math"

	"github.com/burn/burn/cli/internal/compare"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/words"
)

// printUnits answers "did my change work?"
func printUnits(page *Screen, c *compare.Comparison) {
	saySpotted(page, c.Changes)
	page.Lead("", "%s", verdict(c))
	saySides(page, c)
	page.Gap()
	t := table.Table{Columns: append(beforeAndAfter("Cost of a"), table.Column{Title: "95% interval", Right: true})}
	for _, u := range c.Units {
		t.Add(u.Name, words.Rate(u.BeforeUSD), words.Rate(u.AfterUSD), signedPercent(u.Change), interval(&u))
	}
	page.block(t)
	page.block(FactorsTable(c.Factors))
	page.Aside("The work itself may have changed too; --project narrows it.")
}

// verdict goes by the first unit that can tell. A prompt comes first, since a change may alter how many turns one takes.
func verdict(c *compare.Comparison) string {
	units := c.Units
	for i, u := range units {
		if u.Verdict == compare.Unclear {
			continue
		}
		sentence := fmt.Sprintf("A %s became %s: %s (%s).", u.Name, u.Verdict, signedPercent(u.Change), interval(&u))
		if i > 0 {
			sentence += " Whether a " + units[0].Name + " did, the data cannot tell."
		}
		return sentence
	}
	turn := units[len(units)-1]
	if min(turn.SessionsBefore, turn.SessionsAfter) < compare.LeastSessions {
		return fmt.Sprintf("The two periods cannot be compared: there are %s before and %d after, and it takes %d of each.",
			words.Plural(turn.SessionsBefore, "session"), turn.SessionsAfter, compare.LeastSessions)
	}
	if !c.SameModels() {
		return "The two periods ran on different models; --model compares like with like."
	}
	return "The two periods' work varies too much to show a difference."
}

func interval(u *compare.Unit) string {
	if u.Low == nil {
		return words.Unknown
	}
	return signedPercent(u.Low) + " to " + signedPercent(u.High)
}

func signedPercent(share *float64) string {
	if share == nil {
		return words.Unknown
	}
	return fmt.Sprintf("%+d%%", int64(math.Round(100**share)))
}
