package waste

import (
	"fmt"

	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// findEditReverts claims each edit that a later one undid, and that later one.
func (a *finder) findEditReverts() {
	type change struct {
		path     string
		from, to reader.Hash
	}
	made := make(map[change]*timeline.Result, len(a.Results)/4) // growing it takes longer than filling it
	for i := range a.Results {
		r := &a.Results[i]
		if r.Kind != reader.Edit || r.Outcome != reader.OK || r.OldHash == r.NewHash || !a.free(r) {
			continue
		}
		opposite := change{r.Target, r.NewHash, r.OldHash}
		undone := made[opposite]
		if undone == nil {
			made[change{r.Target, r.OldHash, r.NewHash}] = r
			continue
		}
		delete(made, opposite)
		evidence := fmt.Sprintf("an edit of %s was undone %s", a.path(r.Target), later(r.Asked-undone.Asked))
		a.takeCalls(a.claim(KindEditRevert, reader.UndoneEdit, a.Steps[undone.Asked].Turn, evidence), undone, r)
	}
}
