// Package inspect gathers all that is known of one session: its figures from
// the ledger, and its conversation and patches from the agent's store.
package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/transcript"
)

// Stores is where one agent keeps its conversations.
type Stores struct {
	reader   reader.Reader
	found    []reader.Store
	failures []reader.Skip
}

// FindStores looks in the agent's homes and then at the other paths.
func FindStores(r reader.Reader, otherPaths []string) *Stores {
	s := &Stores{reader: r}
	if r == nil {
		return s
	}
	known := map[string]bool{}
	for _, path := range slices.Concat(r.Agent().Homes, otherPaths) {
		found, err := r.Find(path)
		if err != nil {
			s.failures = append(s.failures, reader.Skip{Path: path, Reason: err.Error()})
		}
		for _, store := range found {
			if !known[store.Path] {
				known[store.Path] = true
				s.found = append(s.found, store)
			}
		}
	}
	return s
}

// Read gives a session's conversation, from whichever stores hold some of it. A
// store that cannot be read is an error only if no other has the session.
func (s *Stores) Read(ctx context.Context, session *ledger.Info) (*transcript.Transcript, error) {
	if _, able := s.reader.(transcript.Reader); !able {
		return nil, errors.New("this burn cannot read that agent's conversations")
	}
	var whole *transcript.Transcript
	failures := s.each(ctx, []*ledger.Info{session}, func(_ *ledger.Info, part *transcript.Transcript) { whole = merge(whole, part) })
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case whole != nil:
		whole.Skipped = slices.Concat(whole.Skipped, failures)
		return whole, nil
	case len(failures) > 0:
		return nil, fmt.Errorf("cannot read %s: %s", failures[0].Path, failures[0].Reason)
	}
	return nil, transcript.ErrNotFound
}

// HoldAny reports whether the stores have one of the sessions. It stops at the first.
func (s *Stores) HoldAny(ctx context.Context, sessions []*ledger.Info) (found bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.each(ctx, sessions, func(*ledger.Info, *transcript.Transcript) {
		found = true
		stop()
	})
	return found
}

// each visits, one at a time, all that the stores hold of the sessions. Only a
// subagent without a file of its own is then looked for in its parent's.
func (s *Stores) each(ctx context.Context, sessions []*ledger.Info, visit func(*ledger.Info, *transcript.Transcript)) []reader.Skip {
	found := map[*ledger.Info]bool{}
	failures := s.ask(ctx, sessions, map[string]bool{}, func(session *ledger.Info, part *transcript.Transcript) {
		found[session] = true
		visit(session, part)
	})
	var subagents []*ledger.Info
	parents := map[string]bool{}
	for _, session := range sessions {
		if !found[session] && session.ParentID != "" {
			subagents = append(subagents, session)
			parents[session.ParentID] = true
		}
	}
	if len(subagents) > 0 {
		failures = s.ask(ctx, subagents, parents, visit)
	}
	return slices.Concat(s.failures, failures)
}

// ask has each store read once, for the sessions and for any others that are wanted.
func (s *Stores) ask(ctx context.Context, sessions []*ledger.Info, wanted map[string]bool, visit func(*ledger.Info, *transcript.Transcript)) (failures []reader.Skip) {
	transcriber, able := s.reader.(transcript.Reader)
	if !able {
		return nil
	}
	byID := map[string][]*ledger.Info{}
	for _, session := range sessions {
		byID[session.StoredID()] = append(byID[session.StoredID()], session)
		wanted[session.StoredID()] = true
	}
	var visiting sync.Mutex
	take := func(part *transcript.Transcript) {
		visiting.Lock()
		defer visiting.Unlock()
		for _, session := range byID[part.SessionID] {
			if session.ID == part.SessionID || session.ParentID == part.ParentID { // two subagents may share an id
				visit(session, part)
			}
		}
	}
	for _, store := range s.found {
		if err := transcriber.Transcripts(ctx, store, wanted, take); err != nil {
			failures = append(failures, reader.Skip{Path: store.Path, Reason: err.Error()})
		}
	}
	return failures
}

// merge adds a later store's messages to an earlier one's. Of two copies of a
// message it keeps the fuller, since a migration may drop parts and a backup
// may have been taken mid-reply.
func merge(whole, part *transcript.Transcript) *transcript.Transcript {
	if whole == nil {
		return part
	}
	whole.Title = cmp.Or(part.Title, whole.Title)
	if whole.SnapshotDir == nil {
		whole.SnapshotDir = part.SnapshotDir
	}
	whole.Skipped = slices.Concat(whole.Skipped, part.Skipped)
	places := make(map[string]int, len(whole.Messages))
	for i := range whole.Messages {
		places[whole.Messages[i].ID] = i
	}
	for _, message := range part.Messages {
		if at, known := places[message.ID]; !known {
			whole.Messages = append(whole.Messages, message)
		} else if size(&message) > size(&whole.Messages[at]) {
			whole.Messages[at] = message
		}
	}
	if len(whole.Messages) > len(places) {
		slices.SortStableFunc(whole.Messages, func(a, b transcript.Message) int { return cmp.Compare(a.Time, b.Time) })
	}
	return whole
}

func size(message *transcript.Message) (bytes int) {
	for _, part := range message.Parts {
		bytes += len(part.Text)
		if part.Tool != nil {
			bytes += len(part.Tool.Input) + len(part.Tool.Output)
		}
	}
	return bytes
}
