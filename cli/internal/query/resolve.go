package query

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// resolve narrows the profile to the scope, whose names it looks up in the ledger.
func (q *question) resolve() error {
	if err := q.setPeriod(q.Scope.Since, q.Scope.Until); err != nil {
		return err
	}
	for _, d := range profile.Dimensions() {
		if !q.Scope.Has(d) {
			continue
		}
		if err := q.narrow(d, q.Scope.Filters[d]); err != nil {
			return err
		}
	}
	q.noteSubagentsLeftOut()
	return nil
}

func (q *question) setPeriod(since, until string) error {
	q.Scope.Since = since
	q.Scope.Until = until
	first, last, err := q.Scope.bounds(q.Now, q.MonthStart)
	q.Profile = q.Profile.During(0, 0)
	if first != nil {
		q.Profile.Since, _ = first.Millis()
		q.unit = first.Unit(q.MonthStart)
	}
	if last != nil {
		_, q.Profile.Until = last.Millis()
	} else if first != nil && first.Since.Before(q.Now) {
		q.endAtPresent(*first)
	}
	return err
}

// endAtPresent keeps turns from a wrong clock out of a period such as the last 30 days. It
// ends with today, or with the week or month that it names. Without such turns it stays open.
func (q *question) endAtPresent(first period.Period) {
	_, today := period.Day(q.Now, 0).Millis()
	_, named := first.Millis()
	end := max(today, named, report.Future(q.Now))
	if slices.ContainsFunc(q.Names.index, func(info *ledger.Info) bool { return info.Last >= end }) {
		q.Profile.Until = end
	}
}

// narrow has a case for each dimension whose labels are not simply typed whole.
func (q *question) narrow(d *profile.Dimension, values []string) (err error) {
	switch {
	case isExact(d, values):
		err = q.narrowExactly(d, values)
	case d == profile.BySession:
		err = q.narrowToSession(values[0])
	case d == profile.ByPrompt && q.Session != nil:
		q.narrowToPrompts(values)
	case d == profile.BySource:
		q.narrowToSources(values)
	case d == profile.ByModel:
		q.narrowToModels(values)
	case d == profile.ByTag:
		q.narrowToTags(values)
	case d == profile.ByCommit:
		var commits []string
		commits, err = q.pickCommits(values)
		q.Profile = q.Profile.Only(d, commits...)
	case d.Choices != nil:
		q.Profile = q.Profile.Only(d, values...)
	case d.Kind == profile.Folder:
		q.Profile = q.Profile.Only(d, q.pickFolders(d, values)...)
	case d.Kind == profile.Path:
		q.Profile = q.Profile.Only(d, q.pickPaths(d, values)...)
	default:
		q.Profile = q.Profile.Only(d, q.pickWhole(d, values, q.labelsOf(d))...)
	}
	return err
}

// labelsOf looks through the whole ledger, so that a name means the same in every
// period. Where that would take every session's details, it keeps to the scope.
func (q *question) labelsOf(d *profile.Dimension) []string {
	p := q.Profile
	switch d.Level {
	case profile.OfSession:
		return distinct(q.Names.index, func(info *ledger.Info) string { return p.SessionLabel(d, info) })
	case profile.OfTurn:
		p = p.Unfiltered()
	}
	return distinct(rowsOf(p, d), func(row report.Row) string { return row.Labels.Get(d) })
}

func rowsOf(p *profile.Profile, by ...*profile.Dimension) []report.Row {
	grouping := report.NewGrouping(by...)
	p.Scan(grouping)
	return grouping.Rows()
}

func spendOf(p *profile.Profile) profile.Spend {
	var total report.Total
	p.Scan(&total)
	return total.Spend
}

// narrowToSources takes agents that the ledger has nothing of without a word, since they exist.
func (q *question) narrowToSources(sources []string) {
	q.Profile = q.Profile.Only(profile.BySource, sources...)
	known := func(info *ledger.Info) bool { return slices.Contains(sources, info.Source) }
	if !slices.ContainsFunc(q.Names.index, known) {
		q.Unmatched = append(q.Unmatched, "--source "+strings.Join(sources, ","))
	}
}

func (q *question) narrowToSession(name string) (err error) {
	if q.Session, err = q.Names.Find(name, q.Scope.Sources()); err != nil {
		return err
	}
	q.family = q.Profile
	if q.Scope.Subagents {
		q.Profile = q.Profile.Among(q.Names.Family(q.Session)...)
	} else {
		q.Profile = q.Profile.Among(q.Session)
	}
	return nil
}

// narrowToPrompts goes by the session's numbers, and not by those of its subagents' own tasks.
func (q *question) narrowToPrompts(values []string) {
	var starts []reader.Millis
	for _, session := range q.load(q.Session) {
		starts = profile.PromptStarts(session)
	}
	numbers := make([]string, len(starts)+1)
	for i := range numbers {
		numbers[i] = strconv.Itoa(i + 1)
	}
	picked := q.pickWhole(profile.ByPrompt, values, numbers)
	isPicked := func(sample *profile.Sample) bool {
		at := sample.Turn.Time
		if sample.Info != q.Session { // work in the background stays with the prompt that asked for it
			at = sample.Session.PromptBegan(at)
		}
		return slices.Contains(picked, numbers[profile.PromptAt(starts, at)-1])
	}
	q.Profile = q.Profile.Where(profile.OfPrompt, isPicked)
	q.family = q.family.Where(profile.OfPrompt, isPicked)
}

func (q *question) noteSubagentsLeftOut() {
	if q.Session == nil || q.Scope.Subagents || q.Profile.Narrows(profile.OfShare) {
		return
	}
	subagents := q.Names.Family(q.Session)[1:]
	if len(subagents) == 0 {
		return
	}
	if totals := q.summaryOf(q.family.Among(subagents...)).Totals; totals.Sessions > 0 {
		q.note("this leaves out the session's %s (%s); --subagents adds them", words.Plural(totals.Sessions, "subagent"), words.Cost(totals.Cost))
	}
}

func (q *question) noteFuture() {
	asked := q.Profile
	if q.Scope.Until == "" { // they are named even where endAtPresent left them out
		asked = asked.During(asked.Since, 0)
	}
	var latest *ledger.Info
	for _, info := range q.Names.index {
		if info.Last > report.Future(q.Now) && asked.Covers(info.Last) && asked.MayHold(info) && (latest == nil || info.Last > latest.Last) {
			latest = info
		}
	}
	if latest != nil {
		q.note("some turns are dated in the future, up to %s in session %s, and count only in a period that reaches those dates; check the clock of the machine that ran them",
			latest.Last.Time().In(q.Now.Location()).Format("2006-01-02 15:04"), q.Names.Short(latest.Source, latest.ID))
	}
}

// monthDays is the length of the period that a page covers when none is given.
const monthDays = 30

// defaultToLast narrows a scope that has no period, and describes the period.
func (q *question) defaultToLast(days int) string {
	p := q.Profile
	since := p.Since.Time().In(p.Zone).Format(time.DateOnly)
	until := (p.Until - 1).Time().In(p.Zone).Format(time.DateOnly)
	switch {
	case p.Since != 0 && p.Until != 0:
		return since + " to " + until
	case p.Since != 0:
		return "Since " + since
	case p.Until != 0:
		return "Up to " + until
	case q.Session != nil:
		return "All time"
	}
	_ = q.setPeriod(words.Count(days)+"d", "") // a number of days is always a time
	return "Last " + words.Plural(days, "day")
}
