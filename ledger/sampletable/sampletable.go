// Package sampletable writes a profile's samples down, for a page to filter and
// fold by itself. A profile goes in, and two tables of bounded size come out.
//
// A table that would be too long folds its smallest labels into one, each of them
// wholly. So every total is exact, and so is every sum for a label that is left.
package sampletable

import (
	"slices"
	"strings"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/workers"
)

// slicesOfPrompt is about how many rows of slices a prompt has.
const slicesOfPrompt = 32

// Limits say how many rows each table may have. Labels that are never folded can take one past its limit.
type Limits struct{ Turns, Slices int }

// Tables are the same spend twice over, as a profile samples it.
type Tables struct {
	// Turns has whole turns. Slices cuts them by part, item and target too, and counts no turns.
	Turns, Slices *Table
	// Labels has those of each of [profile.Dimensions].
	Labels []*Labels
	// Subjects is by commit, for those whose repository is on the disk.
	Subjects map[string]string
}

// LabelsOf gives those of one dimension.
func (t *Tables) LabelsOf(d *profile.Dimension) *Labels {
	return t.Labels[slices.Index(profile.Dimensions(), d)]
}

// Builder is the analysis that gives Tables. It gathers rows while they fit, and weighs every label in case they do not.
type Builder struct{ tables Tables }

// NewBuilder has seen no session.
func NewBuilder(limits Limits) *Builder {
	t := Tables{Subjects: map[string]string{}}
	for _, d := range profile.Dimensions() {
		t.Labels = append(t.Labels, newLabels(d, t.Labels))
	}
	t.Turns = &Table{Columns: t.Labels[:firstOfStack], most: limits.Turns}
	t.Slices = &Table{Columns: t.Labels, most: limits.Slices}
	return &Builder{t}
}

// NeedsDetails implements [profile.Analysis].
func (*Builder) NeedsDetails(*ledger.Info) bool { return true }

// Look implements [profile.Analysis].
func (b *Builder) Look(session *profile.Session) func() {
	t := &b.tables
	all := profile.Dimensions()
	turns := profile.FoldSession[sum](session, all[:firstOfStack])
	first := 0
	if t.Slices.overflowed.Load() { // then slices are only weighed, which is far quicker without the turns' labels
		first = firstOfStack
	}
	sliced := profile.FoldSession[sum](session, all[first:])
	return func() {
		t.Turns.gather(weighed(turns, t.Turns.Columns, 0))
		t.Slices.gather(weighed(sliced, t.Labels[first:], firstOfStack))
		for labels, sum := range turns.Rows() {
			if sum.subject != "" {
				t.Subjects[strings.Clone(labels.Get(profile.ByCommit))] = sum.subject
			}
		}
	}
}

// weighed gives the rows of one session, and adds them to the weights of their labels from one column on.
func weighed(samples *fold, columns []*Labels, from int) []Row {
	rows, weights := rowsOf(samples, columns, (*Labels).add)
	for i := range rows {
		for _, column := range columns {
			if column.place >= from {
				column.weights[rows[i].Label(column.place)] += weights[i]
			}
		}
	}
	return rows
}

// Tables gives the result of a scan of a profile. If a table was too long, it scans
// the profile again, now that it knows which labels are small.
func (b *Builder) Tables(p *profile.Profile) Tables {
	t := &b.tables
	var again []profile.Analysis
	if t.Turns.overflowed.Load() {
		again = append(again, t.Turns.folding(1))
	}
	if t.Slices.overflowed.Load() {
		again = append(again, t.Slices.folding(slicesOfPrompt))
	}
	if again != nil {
		p.Scan(again...)
	}
	var finishers workers.Group
	finishers.Go(t.Turns.finish)
	finishers.Go(t.Slices.finish)
	finishers.Wait()
	for i := range t.Slices.Rows {
		t.Slices.Rows[i].Turns = 0
	}
	t.dropUnused()
	return *t
}
