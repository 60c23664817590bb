package refresh

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/ingest"
)

// Follower keeps a ledger fed for a screen that stays open. It prints nothing,
// and touches the ledger only when a store has changed.
type Follower struct {
	refresher *Refresher
	sources   []string
	// watch is nil if it is not to ingest.
	watch *ingest.Watch
	// behind means that the last ingest gave way to another.
	behind  bool
	problem string
	stamp   string
}

// Follow gives one for some agents, or for all. Unless it ingests, it sees only what others add.
func (r *Refresher) Follow(sources []string, ingests bool) *Follower {
	f := &Follower{refresher: r, sources: sources}
	if ingests {
		f.watch = ingest.NewWatch(r.Service.Agents.Only(sources))
	}
	return f
}

// Look is to be called about once a second. It reports whether the ledger has
// changed since the last call, and says what keeps it from being whole.
func (f *Follower) Look(ctx context.Context) (changed bool, problem string) {
	if f.watch != nil && (f.watch.Changed(ctx) || f.behind) {
		f.ingest(ctx)
	}
	before := f.stamp
	f.stamp = "missing"
	if info, err := os.Stat(f.refresher.Service.Ledger.Path()); err == nil {
		f.stamp = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	return f.stamp != before, f.problem
}

func (f *Follower) ingest(ctx context.Context) {
	r := f.refresher
	result, err := r.run(ctx, r.Service.Impatient(time.Second), query.Reading{Sources: f.sources}, true)
	f.behind = errors.Is(err, ledger.ErrBusy)
	switch {
	case f.behind:
		f.problem = anotherIsRunning
	case err != nil:
		f.problem = fmt.Sprint("this may be behind: ", err)
	case len(result.Failed) > 0:
		f.problem = fmt.Sprintf("cannot read %s: %s", r.Service.ShortPath(result.Failed[0].Path), result.Failed[0].Reason)
	case len(result.Stores) == 0:
		f.problem = "found no agent's store; `burn doctor` says where it looked"
	default:
		f.problem = ""
	}
}
