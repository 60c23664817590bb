package profile

import (
	"slices"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/reader"
)

// PartsByTurn gives what each turn paid for each of the [Parts], in a profile with
// no filters. A fold by turn and part gives the same, but takes a sample for every
// piece of the context at every turn.
func (s *Session) PartsByTurn() map[*reader.Turn][]price.USD {
	paid := make(map[*reader.Turn][]price.USD, len(s.Turns))
	for i := range s.Turns {
		paid[&s.Turns[i]] = make([]price.USD, len(Parts))
	}
	s.slicer(nil, func(sample *Sample) {
		paid[sample.Turn][slices.Index(Parts, sample.Part)] += sample.CostUSD.OrZero()
	}).sliceAll(nil)
	t := s.Timeline()
	// gained has, for each step and part, the change in the tokens that are carried.
	gained := make([][len(partOfPiece)]int64, len(t.Steps)+1)
	for i := range t.Pieces {
		piece := &t.Pieces[i]
		if piece.From < piece.Until {
			first := t.Meter().Read(piece, piece.From, piece.From+1)
			paid[t.Steps[piece.From].Turn][slices.Index(Parts, partOfPiece[piece.Part])] += first.FirstUSD + first.CarryUSD
			gained[piece.From+1][piece.Part] += piece.Tokens
			gained[piece.Until][piece.Part] -= piece.Tokens
		}
	}
	for kind, part := range partOfPiece {
		var carried int64
		for i := range t.Steps {
			carried += gained[i][kind]
			paid[t.Steps[i].Turn][slices.Index(Parts, part)] += price.USD(carried) * t.Steps[i].CarryRate().OrZero()
		}
	}
	return paid
}
