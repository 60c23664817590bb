package sampletable

import (
	"slices"
	"sync/atomic"

	"github.com/burn/burn/ledger/profile"
)

// The weight below which labels are folded begins at firstLeast, and grows by leastStep.
const firstLeast, leastStep = 0.001, 1.25

// Table has a column for each of the first so many dimensions.
type Table struct {
	Columns []*Labels
	// Rows are in the order of their labels' numbers.
	Rows []Row

	// most is its limit, and fitted the rows that it had when it was last folded.
	most, fitted int
	least        float64
	// overflowed means that the first scan found too many rows.
	overflowed atomic.Bool
}

// gather is for the first scan, which cannot tell which labels are small.
func (t *Table) gather(rows []Row) {
	if t.overflowed.Load() || len(t.Rows)+len(rows) > t.most {
		t.overflowed.Store(true)
		t.Rows = nil
		return
	}
	t.Rows = append(t.Rows, rows...)
}

// folding gives the analysis for the second scan. From the start it folds the prompts that cannot fit, with so many rows to each.
func (t *Table) folding(rowsOfPrompt int) profile.Analysis {
	prompts := t.Columns[slices.Index(profile.Dimensions(), profile.ByPrompt)]
	weights := slices.Sorted(slices.Values(prompts.weights))
	t.least = firstLeast
	for last := len(weights) - 1 - t.most/rowsOfPrompt; last >= 0 && t.least*leastStep < weights[last]; {
		t.least *= leastStep
	}
	least := t.least
	return profile.AnalysisFunc(func(session *profile.Session) func() {
		by := make([]*profile.Dimension, len(t.Columns))
		for i, column := range t.Columns {
			by[i] = column.without(least)
		}
		rows, _ := rowsOf(profile.FoldSession[sum](session, by), t.Columns, (*Labels).find)
		return func() { t.add(rows) }
	})
}

// add lets rows pile up a little, since fitting them takes long.
func (t *Table) add(rows []Row) {
	t.foldLabels(rows)
	t.Rows = append(t.Rows, merged(rows)...)
	if len(t.Rows) > max(t.most, t.fitted)*5/4 {
		t.fit()
	}
}

// fit folds ever larger labels until the rows are few enough. The labels that are never
// folded may fill a table by themselves, and it then keeps some sessions all the same.
func (t *Table) fit() {
	t.Rows = merged(t.Rows)
	for len(t.Rows) > t.most && t.rowsOfSessions() > t.most/2 {
		t.least *= leastStep
		if t.foldLabels(t.Rows) {
			t.Rows = merged(t.Rows)
		}
	}
	t.fitted = len(t.Rows)
}

func (t *Table) finish() {
	if t.overflowed.Load() {
		t.fit()
	}
	slices.SortFunc(t.Rows, compareRows)
}

func (t *Table) rowsOfSessions() (count int) {
	column := slices.Index(profile.Dimensions(), profile.BySession)
	for i := range t.Rows {
		if t.Rows[i].Label(column) != Folded {
			count++
		}
	}
	return count
}

func (t *Table) foldLabels(rows []Row) (changed bool) {
	for c, column := range t.Columns {
		for i := 0; column.foldsAt > 0 && i < len(rows); i++ {
			if number := rows[i].at(c); *number != Folded && column.isSmall(*number, t.least) {
				*number = Folded
				changed = true
			}
		}
	}
	return changed
}
