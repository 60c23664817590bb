package ledger

import (
	"iter"
	"runtime"

	"github.com/burn/burn/ledger/spare"
	"github.com/burn/burn/ledger/workers"
)

// Query picks sessions.
type Query struct {
	// Match chooses the sessions; nil means all.
	Match func(*Info) bool
	// Details says for which of them to load prompts and tool calls; nil means none.
	Details func(*Info) bool
	// Lifetime is that of the turns and tool calls which [Snapshot.Look] gives. Strings stay valid.
	Lifetime Lifetime
	// BeforeReading, if set, is told how many sessions will be loaded with their details.
	BeforeReading func(inDetail int)
}

// Lifetime says when later sessions may overwrite a session's records. The sooner, the faster.
type Lifetime int

// The lifetimes.
const (
	ForGood Lifetime = iota
	// UntilAdded lasts until what look returned has run.
	UntilAdded
	DuringLook
)

const (
	// sessionsAtOnce is how many sessions one goroutine decodes.
	sessionsAtOnce = 4
	// chunksAhead keeps the other cores busy while a long session holds one up, or a page is
	// copied. It is fewChunksAhead where the sessions that wait keep their records.
	chunksAhead, fewChunksAhead = 24, 6
)

// Sessions yields the sessions that the query picks, in the order of the index.
// It decodes a few ahead, on other goroutines.
func (v *View) Sessions(query Query) iter.Seq[*Session] {
	return func(yield func(*Session) bool) {
		picked := query.pick(v.Index())
		owners := v.settleClaims(picked)
		_ = decodeAhead(picked, &spare.Pool[memory]{}, ForGood, owners, func([]wanted) *View { return v }, inOrder(yield)) // the view keeps the error
	}
}

// wanted is a session that a query has picked.
type wanted struct {
	*Info
	details bool
}

// pick keeps the query's functions on the caller's goroutine.
func (q Query) pick(index []*Info) (picked []wanted) {
	inDetail := 0
	for _, info := range index {
		if q.Match == nil || q.Match(info) {
			details := q.Details != nil && q.Details(info)
			inDetail += one(details)
			picked = append(picked, wanted{info, details})
		}
	}
	if q.BeforeReading != nil {
		q.BeforeReading(inDetail)
	}
	return picked
}

// looker is called on the goroutine that decoded a session. What it returns is
// called in the sessions' order, and says whether to go on.
type looker func(*Session) func() bool

func inOrder(yield func(*Session) bool) looker {
	return func(session *Session) func() bool {
		return func() bool { return yield(session) }
	}
}

// decodeAhead looks at the sessions until a view fails. viewFor is given those
// that are left, and returns a view that has the first sessionsAtOnce of them.
func decodeAhead(picked []wanted, pool *spare.Pool[memory], lifetime Lifetime, owners owners, viewFor func([]wanted) *View, look looker) error {
	var decoders workers.Group
	defer decoders.Wait()
	cores := make(chan struct{}, runtime.GOMAXPROCS(0)) // more at once would only hold more memory
	start := func() *chunk {
		count := min(sessionsAtOnce, len(picked))
		c := &chunk{view: viewFor(picked), wanted: picked[:count], spare: pool, lifetime: lifetime, done: make(chan []func() bool, 1)}
		picked = picked[count:]
		decoders.Go(func() {
			cores <- struct{}{}
			defer func() { <-cores }()
			c.decode(owners, look)
		})
		return c
	}

	var ahead []*chunk
	most := fewChunksAhead
	if lifetime == DuringLook {
		most = chunksAhead
	}
	for len(picked) > 0 && len(ahead) < most {
		ahead = append(ahead, start())
	}
	for ; len(ahead) > 0; ahead = ahead[1:] {
		looked := <-ahead[0].done
		if err := ahead[0].view.failure(); err != nil {
			return err
		}
		for _, goOn := range looked {
			if !goOn() {
				return nil
			}
		}
		if len(picked) > 0 {
			ahead = append(ahead, start())
		}
	}
	return nil
}

// chunk is a few sessions on their way to the caller.
type chunk struct {
	view     *View
	wanted   []wanted
	spare    *spare.Pool[memory]
	lifetime Lifetime
	done     chan []func() bool
}

func (c *chunk) decode(owners owners, look looker) {
	looked := make([]func() bool, 0, len(c.wanted))
	defer func() { c.done <- looked }() // also on a panic, or the caller would wait for ever
	for _, want := range c.wanted {
		into, giveBack := c.spare.Lend(c.view.copiedBytes[want.Info])
		session := c.view.resolve(want.Info, want.details, into).session()
		if c.view.failure() != nil {
			break
		}
		*into = memory{session.Turns, session.ToolCalls}
		owners.dropCopies(session)
		session.sort()
		goOn := look(session)
		if c.lifetime == DuringLook {
			giveBack()
		}
		looked = append(looked, func() bool {
			if c.lifetime == UntilAdded {
				defer giveBack()
			}
			return goOn()
		})
	}
}
