package waste

import (
	"fmt"

	"github.com/burn/burn/reader"
)

// findFailureRuns claims all but the first of different calls that failed in a row.
func (a *audit) findFailureRuns(looped map[*result]bool) {
	var run []*result
	finish := func() {
		if len(run) >= leastFailures {
			evidence := fmt.Sprintf("%d calls failed in a row, from %s to %s", len(run), a.describe(run[0]), a.describe(run[len(run)-1]))
			a.takeCalls(a.claim(KindFailureRun, reader.RunOfFailures, a.steps[run[0].asked].Turn, evidence), run[1:]...)
		}
		run = run[:0]
	}
	for i := range a.results {
		switch r := &a.results[i]; {
		case looped[r]:
		case r.Outcome == reader.Failed && a.free(r):
			run = append(run, r)
		default:
			finish()
		}
	}
	finish()
}
