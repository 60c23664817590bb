package live

import (
	"context"
	"slices"

	"github.com/burn/burn/reader"
)

// stores reads single sessions of an agent that keeps no log, as they are now.
type stores struct {
	ctx      context.Context
	scanners []sessionScanner
	read     map[string]*reader.Batch
}

type sessionScanner interface {
	reader.Scanner
	reader.SessionScanner
}

// readStore gives the session at the root of the caller's family, with the
// subagents that its latest prompt started. One that cannot be read has no turns.
func (w *Watcher) readStore(ctx context.Context, in *Input) *Session {
	st := openStores(ctx, w.Agents.Named(in.Source()))
	defer st.close()
	root := st.session(in.SessionID)
	for root.Session != nil && root.Session.ParentID != "" && st.read[root.Session.ParentID] == nil {
		root = st.session(root.Session.ParentID)
	}
	future := w.future()
	session := &Session{source: in.Source(), id: root.SessionID, stated: in}
	session.Prompt = latestRequest(root, future)
	session.Conversation.addBatch(root, future)
	st.readSubagents(root.SessionID, session.Prompt.Since)
	for id, batch := range st.read {
		for i := range batch.Turns {
			cost := newCharge(SessionKey(session.source, id), &batch.Turns[i], batch != root, w.Prices)
			cost.OfPrompt = session.Prompt.holds(cost.Time, future)
			session.spend.add(cost)
		}
	}
	session.spend.settle(0, w.midnight())
	return session
}

// latestRequest takes /compact for a prompt, so that it works after a stop. A store
// may sort by date, so one that is dated in the future says nothing by coming last.
func latestRequest(batch *reader.Batch, future reader.Millis) promptStart {
	requests := typedPrompts(batch)
	for i := range batch.Compactions {
		if batch.Compactions[i].Trigger == reader.Manual {
			requests = append(requests, batch.Compactions[i].Time)
		}
	}
	slices.Sort(requests)
	for _, at := range slices.Backward(requests) {
		if at <= future {
			return promptStart{At: at, Since: at}
		}
	}
	if len(requests) == 0 {
		return promptStart{}
	}
	return promptStart{At: requests[len(requests)-1]}
}

func openStores(ctx context.Context, agent reader.Reader) *stores {
	st := &stores{ctx: ctx, read: map[string]*reader.Batch{}}
	for _, home := range agent.Agent().Homes {
		found, _ := agent.Find(home) // an ingest names what cannot be read
		for _, store := range found {
			scanner, err := agent.Open(ctx, store)
			if finder, canFind := scanner.(sessionScanner); canFind {
				st.scanners = append(st.scanners, finder)
			} else if err == nil {
				_ = scanner.Close() // it has read nothing
			}
		}
	}
	return st
}

func (st *stores) close() {
	for _, scanner := range st.scanners {
		_ = scanner.Close() // it only read
	}
}

// session takes the latest of a session's copies, since an upgrade leaves the earlier ones behind.
func (st *stores) session(id string) *reader.Batch {
	latest := &reader.Batch{SessionID: id}
	for _, scanner := range st.scanners {
		for _, unit := range scanner.UnitsOf(id) {
			batches, _, _ := scanner.Read(st.ctx, unit, reader.Cursor{}) // an ingest names what cannot be read
			if len(batches) > 0 && batches[0].AsOf > latest.AsOf {
				latest = &batches[0]
			}
		}
	}
	latest.Turns = slices.DeleteFunc(latest.Turns, func(turn reader.Turn) bool { return turn.Origin == reader.Copy })
	st.read[id] = latest
	return latest
}

func (st *stores) readSubagents(root string, since reader.Millis) {
	family := []string{root}
	for i := 0; i < len(family); i++ {
		if st.read[family[i]] == nil {
			st.session(family[i])
		}
		for _, scanner := range st.scanners {
			subagents := scanner.SubagentsOf(family[i], since)
			family = append(family, slices.DeleteFunc(subagents, func(id string) bool { return slices.Contains(family, id) })...)
		}
	}
}
