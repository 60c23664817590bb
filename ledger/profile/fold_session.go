package profile

import "iter"

// SessionFold is the sums of one session's samples. It outlives the session.
type SessionFold[T any, S Sum[T]] struct {
	by []*Dimension
	// bySample has those whose labels are not in a sample's turnKey.
	bySample []*Dimension
	shared   bool
	// key begins with the session's own labels, which take up so many bytes.
	key          []byte
	sessionBytes int
	rows         []sessionRow[T]
	// index is made only once there are more than fewRows.
	index map[string]int
	last  int
}

type sessionRow[T any] struct {
	// key has the labels of the session, then of the turns, and then of the sample.
	key string
	sum T
	// counted is the place up to which the session's turns are in the sum.
	counted int
}

// keyParts has the levels of a key's three parts.
var keyParts = [...]struct{ first, last Level }{{OfSession, OfSession}, {OfTurn, OfPrompt}, {OfShare, OfSlice}}

// FoldSession adds up one session's samples.
func FoldSession[T any, S Sum[T]](s *Session, by []*Dimension) *SessionFold[T, S] {
	f := &SessionFold[T, S]{by: by, bySample: atLevels(by, OfShare, OfSlice)}
	f.key = s.probe.appendKey(nil, atLevels(by, OfSession, OfSession))
	f.sessionBytes = len(f.key)
	byTurn := atLevels(by, OfTurn, OfPrompt)
	add := f.add
	f.shared = len(atLevels(by, OfShare, OfShare)) > 0 || s.picksShares()
	if f.shared {
		byTurn = append(byTurn, bySpan)
		add = s.shared(add)
	}
	if len(atLevels(by, OfSlice, OfSlice)) > 0 || s.Profile.Narrows(OfSlice) {
		f.rows = make([]sessionRow[T], 0, len(Parts))
		s.slicer(byTurn, add).sliceAll(s.Timeline().Pieces)
	} else {
		s.sampleTurns(byTurn, add)
	}
	s.sampleTotals(byTurn, add)
	f.index = nil
	return f
}

// Rows yields each sum in the order in which it was met. Each row overwrites the labels of the last.
func (f *SessionFold[T, S]) Rows() iter.Seq2[Labels, *T] {
	return func(yield func(Labels, *T) bool) {
		labels := make(Labels, len(f.by))
		for i := range f.rows {
			if !yield(f.labelsOf(f.rows[i].key, labels), &f.rows[i].sum) {
				return
			}
		}
	}
}

// labelsOf reads a key back.
func (f *SessionFold[T, S]) labelsOf(key string, into Labels) Labels {
	for _, part := range keyParts {
		for i, d := range f.by {
			if part.first <= d.Level && d.Level <= part.last {
				into[i].Dimension = d
				into[i].Value, key = cutLabel(key)
			}
		}
	}
	return into
}

func (f *SessionFold[T, S]) add(sample *Sample) {
	row := f.rowOf(sample)
	if sample.from < row.counted && sample.Turns > 0 {
		sample.Turns = max(0, sample.until-row.counted)
		sample.UnpricedTurns = min(sample.UnpricedTurns, sample.Turns)
		sample.FloorTurns = min(sample.FloorTurns, sample.Turns)
	}
	row.counted = max(row.counted, sample.until)
	S(&row.sum).AddSample(sample)
}

func (f *SessionFold[T, S]) rowOf(sample *Sample) *sessionRow[T] {
	f.key = append(f.key[:f.sessionBytes], sample.turnKey...)
	if f.shared { // the last label would keep the spans apart
		f.key = f.key[:len(f.key)-spanKeyBytes]
	}
	f.key = sample.appendKey(f.key, f.bySample)
	if len(f.rows) == 0 || f.rows[f.last].key != string(f.key) {
		f.last = f.find()
	}
	if f.last == len(f.rows) {
		f.rows = append(f.rows, sessionRow[T]{key: string(f.key)})
	}
	return &f.rows[f.last]
}

// fewRows are quicker to look through than to look up.
const fewRows = 12

// find gives the place of the key's row, which is after the last if it has none.
func (f *SessionFold[T, S]) find() int {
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
