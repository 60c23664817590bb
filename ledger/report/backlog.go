package report

import (
	"iter"
	"slices"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/reader"
)

// Backlog is what keeps a ledger's figures from being final.
type Backlog struct {
	Turns              int      `json:"turns"`
	IncompleteTurns    int      `json:"incompleteTurns"`
	PendingCompactions int      `json:"pendingCompactions"`
	UnpricedTurns      int      `json:"unpricedTurns"`
	UnpricedModels     []string `json:"unpricedModels"`
}

// BacklogOf counts what is pending or unpriced.
func BacklogOf(sessions iter.Seq[*ledger.Session], prices *price.Book) Backlog {
	backlog := Backlog{UnpricedModels: []string{}}
	for session := range sessions {
		backlog.Turns += len(session.Turns)
		for i := range session.Turns {
			backlog.addTurn(&session.Turns[i], prices)
		}
		for i := range session.Compactions {
			if session.Compactions[i].Outcome == reader.Pending {
				backlog.PendingCompactions++
			}
		}
	}
	slices.Sort(backlog.UnpricedModels)
	return backlog
}

func (b *Backlog) addTurn(turn *reader.Turn, prices *price.Book) {
	if !turn.Complete {
		b.IncompleteTurns++
	}
	if prices.Quote(turn).Basis == price.Unpriced {
		b.UnpricedTurns++
		if name := turn.Provider + "/" + turn.Model; !slices.Contains(b.UnpricedModels, name) {
			b.UnpricedModels = append(b.UnpricedModels, name)
		}
	}
}
