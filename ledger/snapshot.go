package ledger

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/burn/burn/ledger/spare"
)

// pageBytes is about how much is copied out of the ledger at a time. The first page is small, since every core waits for it.
const pageBytes, firstPageBytes = 2 << 20, 512 << 10

// Snapshot is one state of a ledger that can be read without holding the file.
// Entries never change, so it opens the file only to copy the next few, and a
// slow caller keeps no writer waiting. Several may read it at once.
type Snapshot struct {
	ledger *Ledger
	status Status
	index  []*Info
	err    atomic.Pointer[error]
	spare  spare.Pool[memory]
}

// Snapshot reads the index. A missing ledger is empty.
func (l *Ledger) Snapshot(ctx context.Context) (*Snapshot, error) {
	s := &Snapshot{ledger: l}
	err := l.View(ctx, func(v *View) error {
		s.status = v.Status()
		s.index = v.Index()
		return nil
	})
	return s, err
}

// Status is the ledger's as it was when the snapshot was taken.
func (s *Snapshot) Status() Status { return s.status }

// Index lists every session, by source and id.
func (s *Snapshot) Index() []*Info { return s.index }

// Err gives whatever ended a call of Look or Load early, the context included. If
// it is not nil, what was worked out from the sessions must be discarded.
func (s *Snapshot) Err() error {
	if err := s.err.Load(); err != nil {
		return *err
	}
	return nil
}

// fail keeps the first error.
func (s *Snapshot) fail(err error) {
	if err != nil {
		s.err.CompareAndSwap(nil, new(err))
	}
}

// Look calls look on the sessions that the query picks, several at once. It calls
// what look returns one at a time, in the order of the index.
func (s *Snapshot) Look(ctx context.Context, query Query, look func(*Session) (then func())) {
	picked := query.pick(s.index)
	var owners owners
	if slices.ContainsFunc(picked, func(w wanted) bool { return w.hasCopies }) {
		s.reopen(ctx, func(v *View) { owners = v.settleClaims(picked) })
	}
	if s.Err() != nil {
		return
	}
	pages := pager{snapshot: s, ctx: ctx}
	damage := decodeAhead(picked, &s.spare, query.Lifetime, owners, pages.viewFor, func(session *Session) func() bool {
		then := look(session)
		return func() bool {
			s.fail(ctx.Err())
			if s.Err() == nil {
				then()
			}
			return s.Err() == nil
		}
	})
	if damage != nil {
		s.fail(s.ledger.failure(damage))
	}
}

// Load gives all the sessions that the query picks at once.
func (s *Snapshot) Load(ctx context.Context, query Query) (sessions []*Session) {
	s.Look(ctx, query, func(session *Session) func() {
		return func() { sessions = append(sessions, session) }
	})
	return sessions
}

// reopen lends read the file, with the snapshot's index.
func (s *Snapshot) reopen(ctx context.Context, read func(*View)) {
	if s.Err() != nil {
		return
	}
	s.fail(s.ledger.View(ctx, func(v *View) error {
		if v.status.Entries < s.status.Entries {
			return s.ledger.failure(errors.New("it was replaced while it was being read"))
		}
		v.index = s.index
		read(v)
		return nil
	}))
}

// valueKey names a value in the file.
type valueKey struct {
	bucket bucket
	key    string
}

// pager copies sessions' values out of the file, a page at a time.
type pager struct {
	snapshot *Snapshot
	ctx      context.Context
	// page has the next ahead sessions.
	page  *View
	ahead int
}

func (p *pager) viewFor(left []wanted) *View {
	if p.ahead <= 0 {
		bytes := pageBytes
		if p.page == nil {
			bytes = firstPageBytes
		}
		p.page = &View{copied: map[valueKey]string{}, copiedBytes: map[*Info]int{}}
		p.snapshot.reopen(p.ctx, func(v *View) { p.ahead = v.copyPage(p.page, left, bytes) })
	}
	p.ahead -= sessionsAtOnce
	return p.page
}

// copyPage copies whole chunks of sessions, and says how many sessions that was.
func (v *View) copyPage(page *View, left []wanted, bytes int) (count int) {
	for size := 0; count < len(left) && (size < bytes || count%sessionsAtOnce != 0); count++ {
		needed := []bucket{turnsBucket, detailsBucket}
		if !left[count].details {
			needed = needed[:1]
		}
		for _, ref := range left[count].entries {
			key := entryKey(ref.number)
			for _, b := range needed {
				if payload, found := v.get(b, key); found {
					page.copied[valueKey{b, key}] = payload
					page.copiedBytes[left[count].Info] += len(payload)
					size += len(payload)
				}
			}
		}
	}
	return count
}
