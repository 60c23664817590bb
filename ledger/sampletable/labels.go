package sampletable

import (
	"strings"

	"github.com/burn/burn/ledger/profile"
)

// Folded is the number that stands for all of a dimension's small labels.
const Folded = 0

// foldsAt has the dimensions that may be folded. The larger its figure, the sooner a dimension's labels go.
// None may go before a dimension that is within it.
var foldsAt = map[*profile.Dimension]float64{
	profile.ByHour: 16, profile.ByPrompt: 1, profile.ByCommit: 1, profile.ByTarget: 0.5, profile.BySession: 0.5,
	profile.ByBranch: 2, profile.ByProject: 2, profile.ByItem: 0.05,
}

// Label is one of a dimension's.
type Label struct {
	Value string
	// Within is the number of its label in the dimension that it is within, if there is one.
	Within int32
}

// Labels numbers those of one dimension.
type Labels struct {
	*profile.Dimension
	// All is by number, and begins with an empty one for [Folded].
	All []Label

	// place is that of its column.
	place   int
	within  *Labels
	numbers map[Label]int32
	// weights has what each label comes to in the whole profile.
	weights []float64
	foldsAt float64
}

func newLabels(d *profile.Dimension, before []*Labels) *Labels {
	l := &Labels{Dimension: d, All: []Label{{}}, place: len(before), numbers: map[Label]int32{}, weights: []float64{0}, foldsAt: foldsAt[d]}
	for _, other := range before {
		if other.Dimension == d.Within() {
			l.within = other
		}
	}
	return l
}

// Values has those of All.
func (l *Labels) Values() []string {
	values := make([]string, len(l.All))
	for i, label := range l.All {
		values[i] = label.Value
	}
	return values
}

// add gives a label's number, which may be a new one.
func (l *Labels) add(label Label) int32 {
	number, known := l.numbers[label]
	if !known {
		label.Value = strings.Clone(label.Value) // or it would keep all of a row's labels in memory
		number = int32(len(l.All))
		l.numbers[label] = number
		l.All = append(l.All, label)
		l.weights = append(l.weights, 0)
	}
	return number
}

// find gives Folded for a label that has no number.
func (l *Labels) find(label Label) int32 { return l.numbers[label] }

func (l *Labels) numberOf(sample *profile.Sample) int32 {
	label := Label{Value: l.Label(sample)}
	if l.within != nil {
		label.Within = l.within.numberOf(sample)
	}
	return l.find(label)
}

func (l *Labels) isSmall(number int32, least float64) bool {
	return l.weights[number] < least*l.foldsAt
}

// without gives the dimension with one label in place of all its small ones, which
// spares a scan most of its samples. It is for one session.
func (l *Labels) without(least float64) *profile.Dimension {
	if l.foldsAt == 0 {
		return l.Dimension
	}
	var last string // most samples have the label of the one before
	var isSmall bool
	return &profile.Dimension{Level: l.Level, Of: func(sample *profile.Sample) string {
		if label := l.Label(sample); label != last {
			last = label
			isSmall = l.isSmall(l.numberOf(sample), least)
		}
		if isSmall {
			return "\x01folded"
		}
		return last
	}}
}
