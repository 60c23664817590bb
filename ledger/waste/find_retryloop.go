package waste

import (
	"fmt"

	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// leastFailures is how many failures make a loop, or a run.
const leastFailures = 3

// findRetryLoops claims the repeats of a call that kept failing, and returns
// every call in such a loop. An edit starts the count again: a test that fails
// between fixes is work, not a loop.
func (a *finder) findRetryLoops() (looped map[*timeline.Result]bool) {
	type request struct {
		name string
		args reader.Hash
	}
	type attempts struct{ failed []*timeline.Result }
	var all []*attempts
	open := map[request]*attempts{}
	for i := range a.Results {
		r := &a.Results[i]
		switch key := (request{r.Name, r.ArgsHash}); {
		case !a.free(r):
		case r.Outcome == reader.OK && r.Kind == reader.Edit:
			clear(open)
		case r.Outcome == reader.OK:
			delete(open, key)
		case r.Outcome == reader.Failed && r.ArgsHash != 0:
			if open[key] == nil {
				open[key] = &attempts{}
				all = append(all, open[key])
			}
			open[key].failed = append(open[key].failed, r)
		}
	}

	looped = map[*timeline.Result]bool{}
	for _, loop := range all {
		if first := loop.failed[0]; len(loop.failed) >= leastFailures {
			evidence := fmt.Sprintf("%s failed %d times with the same arguments and no edit between", a.describe(first), len(loop.failed))
			a.takeCalls(a.claim(KindRetryLoop, reader.RepeatedFailure, a.Steps[first.Asked].Turn, evidence), loop.failed[1:]...)
			for _, r := range loop.failed {
				looped[r] = true
			}
		}
	}
	return looped
}
