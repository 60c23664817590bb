package profile

import (
	"slices"

	"github.com/burn/burn/ledger"
)

// Sum is what a fold keeps for each row. [Spend] is the usual one.
type Sum[T any] interface {
	*T
	AddSample(*Sample)
	Add(*T)
}

// Row is the sum of the samples that have some labels.
type Row[T any] struct {
	Labels Labels
	Sum    T
}

// Fold is the [Analysis] that adds samples up by some dimensions.
type Fold[T any, S Sum[T]] struct {
	by    []*Dimension
	rows  []Row[T]
	index map[string]int
}

// NewFold also groups by the dimensions that these are within.
func NewFold[T any, S Sum[T]](by ...*Dimension) *Fold[T, S] {
	return &Fold[T, S]{by: Complete(by), index: map[string]int{}}
}

// Rows are in the order in which they were met.
func (f *Fold[T, S]) Rows() []Row[T] { return f.rows }

// NeedsDetails implements [Analysis].
func (f *Fold[T, S]) NeedsDetails(*ledger.Info) bool {
	return slices.ContainsFunc(f.by, func(d *Dimension) bool { return d.Level == OfPrompt || d.Level == OfSlice })
}

// Look implements [Analysis].
func (f *Fold[T, S]) Look(session *Session) func() {
	own := FoldSession[T, S](session, f.by)
	return func() {
		for i := range own.rows {
			row := &own.rows[i]
			if at, known := f.index[row.key]; known {
				S(&f.rows[at].Sum).Add(&row.sum)
				continue
			}
			f.index[row.key] = len(f.rows)
			f.rows = append(f.rows, Row[T]{own.labelsOf(row.key, make(Labels, len(f.by))), row.sum})
		}
	}
}

// Complete adds the dimensions that these are within, and puts them all in the order of [Dimensions].
func Complete(by []*Dimension) (complete []*Dimension) {
	for _, d := range by {
		for ; d != nil && !slices.Contains(complete, d); d = d.Within() {
			complete = append(complete, d)
		}
	}
	slices.SortStableFunc(complete, func(a, b *Dimension) int { return slices.Index(all, a) - slices.Index(all, b) })
	return complete
}
