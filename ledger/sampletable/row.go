package sampletable

import (
	"cmp"
	"slices"

	"github.com/burn/burn/ledger/profile"
)

// The last so many dimensions are those of a slice. The others have room for a few more.
const (
	stackColumns = 3
	mostColumns  = 24
)

// turnLabels has the number of a label for each column that is not a slice's.
type turnLabels [mostColumns]int32

// Row is the sum of the samples that have some labels.
type Row struct {
	// turn is shared with the rows of the same turns' other slices, which more than halves a table.
	turn  *turnLabels
	stack [stackColumns]int32
	Amounts
}

// firstOfStack is the first column that is a slice's.
var firstOfStack = len(profile.Dimensions()) - stackColumns

// Label gives the number of its label in a column.
func (r *Row) Label(column int) int32 { return *r.at(column) }

func (r *Row) at(column int) *int32 {
	if column >= firstOfStack {
		return &r.stack[column-firstOfStack]
	}
	return &r.turn[column]
}

// rowsOf takes the samples of one session, which have a label for each of the columns. It also gives each row's weight.
func rowsOf(samples *fold, columns []*Labels, numberOf func(*Labels, Label) int32) (rows []Row, weights []float64) {
	turns := turnSet{}
	// Most of a sample's labels are those of the one before, and need no looking up.
	row := Row{turn: &turnLabels{}}
	before := make([]string, len(columns))
	for labels, sum := range samples.Rows() {
		for c, column := range columns {
			if labels[c].Value == before[c] {
				continue
			}
			before[c] = labels[c].Value
			label := Label{Value: labels[c].Value}
			if column.within != nil {
				label.Within = row.Label(column.within.place)
			}
			*row.at(column.place) = numberOf(column, label)
		}
		rows = append(rows, Row{turns.shared(row.turn), row.stack, sum.amounts()})
		weights = append(weights, sum.weight)
	}
	return rows, weights
}

// turnSet has one copy of each.
type turnSet map[turnLabels]*turnLabels

func (s turnSet) shared(labels *turnLabels) *turnLabels {
	known := s[*labels]
	if known == nil {
		known = new(*labels)
		s[*known] = known
	}
	return known
}

func compareRows(a, b Row) int {
	order := 0
	if a.turn != b.turn {
		order = slices.Compare(a.turn[:], b.turn[:])
	}
	return cmp.Or(order, slices.Compare(a.stack[:], b.stack[:]))
}

// merged adds up the rows that have the same labels.
func merged(rows []Row) []Row {
	type labels struct {
		turn  *turnLabels
		stack [stackColumns]int32
	}
	turns := turnSet{}
	shared := map[*turnLabels]*turnLabels{} // which is quicker to ask
	places := make(map[labels]int32, len(rows))
	kept := rows[:0]
	for _, row := range rows {
		if shared[row.turn] == nil {
			shared[row.turn] = turns.shared(row.turn)
		}
		row.turn = shared[row.turn]
		if at, known := places[labels{row.turn, row.stack}]; known {
			kept[at].Add(&row.Amounts)
			continue
		}
		places[labels{row.turn, row.stack}] = int32(len(kept))
		kept = append(kept, row)
	}
	clear(rows[len(kept):])
	return kept
}
