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

	key string
	// counted is the place up to which the session's turns are in the sum.
	counted int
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
	rows := FoldSession[T, S](session, f.by)
	return func() {
		for i := range rows {
			f.add(&rows[i])
		}
	}
}

func (f *Fold[T, S]) add(row *Row[T]) {
	if at, known := f.index[row.key]; known {
		S(&f.rows[at].Sum).Add(&row.Sum)
		return
	}
	f.index[row.key] = len(f.rows)
	f.rows = append(f.rows, Row[T]{Labels: row.Labels.detached(), Sum: row.Sum})
}

// sessionFold is a fold over one session.
type sessionFold[T any, S Sum[T]] struct {
	by []*Dimension
	// bySample has those whose labels are not in a sample's turnKey.
	bySample []*Dimension
	shared   bool
	// key begins with the session's own labels, which take up so many bytes.
	key          []byte
	sessionBytes int
	rows         []Row[T]
	// index is made only once there are more than fewRows.
	index map[string]int
	last  int
}

// FoldSession adds up one session's samples. The labels are valid as long as the session is.
func FoldSession[T any, S Sum[T]](s *Session, by []*Dimension) []Row[T] {
	f := sessionFold[T, S]{by: by, bySample: atLevels(by, OfSlice, OfSlice)}
	f.key = s.probe.appendKey(nil, atLevels(by, OfSession, OfSession))
	f.sessionBytes = len(f.key)
	byTurn := atLevels(by, OfTurn, OfPrompt)
	sliced := len(f.bySample) > 0 || s.Profile.Narrows(OfSlice)
	add := f.add
	f.shared = len(atLevels(by, OfShare, OfShare)) > 0 || s.picksShares()
	if f.shared {
		f.bySample = atLevels(by, OfShare, OfSlice)
		byTurn = append(byTurn, bySpan)
		add = s.shared(add)
	}
	if sliced {
		f.rows = make([]Row[T], 0, len(Parts))
		s.slicer(byTurn, add).sliceAll(s.Timeline().Pieces)
	} else {
		s.sampleTurns(byTurn, add)
	}
	s.sampleTotals(byTurn, add)
	return f.rows
}

func (f *sessionFold[T, S]) add(sample *Sample) {
	row := f.rowOf(sample)
	if sample.from < row.counted && sample.Turns > 0 {
		sample.Turns = max(0, sample.until-row.counted)
		sample.UnpricedTurns = min(sample.UnpricedTurns, sample.Turns)
		sample.FloorTurns = min(sample.FloorTurns, sample.Turns)
	}
	row.counted = max(row.counted, sample.until)
	S(&row.Sum).AddSample(sample)
}

func (f *sessionFold[T, S]) rowOf(sample *Sample) *Row[T] {
	f.key = append(f.key[:f.sessionBytes], sample.turnKey...)
	if f.shared { // the last label would keep the spans apart
		f.key = f.key[:len(f.key)-spanKeyBytes]
	}
	f.key = sample.appendKey(f.key, f.bySample)
	if len(f.rows) == 0 || f.rows[f.last].key != string(f.key) {
		f.last = f.find()
	}
	if f.last == len(f.rows) {
		f.rows = append(f.rows, Row[T]{Labels: labelsOf(sample, f.by), key: string(f.key)})
	}
	return &f.rows[f.last]
}

// fewRows are quicker to look through than to look up.
const fewRows = 12

// find gives the place of the key's row, which is after the last if it has none.
func (f *sessionFold[T, S]) find() int {
	if len(f.rows) <= fewRows {
		for at := range f.rows {
			if f.rows[at].key == string(f.key) {
				return at
			}
		}
		return len(f.rows)
	}
	if f.index == nil {
		f.index = map[string]int{}
	}
	for at := len(f.index); at < len(f.rows); at++ {
		f.index[f.rows[at].key] = at
	}
	if at, known := f.index[string(f.key)]; known {
		return at
	}
	return len(f.rows)
}

func atLevels(by []*Dimension, first, last Level) (some []*Dimension) {
	for _, d := range by {
		if first <= d.Level && d.Level <= last {
			some = append(some, d)
		}
	}
	return some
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
