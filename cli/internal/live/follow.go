package live

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/burn/burn/reader"
)

const (
	// quickBytes is the most that is read while an agent waits. An ingest in the background reads more.
	quickBytes = 32 << 20
	// finishedAfter is how long a subagent's log must rest before its cursor is dropped.
	finishedAfter = 10 * time.Minute
)

var errBehind = errors.New("too much of the log is unread")

// followed is how far a session's logs have been read, and what they held.
type followed struct {
	// Basis is the [Watcher.basis] of the sums.
	Basis    string        `json:"basis"`
	Midnight reader.Millis `json:"midnight"`
	// Typed has the time of every typed prompt so far.
	Typed []reader.Millis `json:"typed"`
	// Searched is when subagents' logs were last looked for.
	Searched reader.Millis   `json:"searched"`
	Logs     map[string]*log `json:"logs"`
	position
}

// log is one file: the session's own, a subagent's, or that of its summary calls.
type log struct {
	Stamp reader.Hash `json:"stamp"`
	Size  int64       `json:"size"`
	// Resume and Skipped are the reader's cursor.
	Resume  []byte        `json:"resume,omitempty"`
	Skipped []reader.Skip `json:"skipped,omitempty"`
	// First is its first turn. A pass that gives it again has started over.
	First string   `json:"first,omitempty"`
	Spend logSpend `json:"logSpend"`
}

// follow reads what is new in a session's logs, if that is no more than so many bytes.
func (w *Watcher) follow(ctx context.Context, agent reader.Reader, path string, most int64) (*followed, error) {
	scanner, err := agent.Open(ctx, reader.Store{Path: path})
	if err != nil {
		return nil, err
	}
	defer scanner.Close() //nolint:errcheck // it only read
	units, _, err := scanner.List(ctx)
	if err != nil {
		return nil, err
	}
	if len(units) == 0 {
		return nil, os.ErrNotExist
	}
	state := w.resume(path)
	if state.Prompt.At > w.future() {
		state.Prompt.Since = min(state.Prompt.Since, w.justNow())
	}
	// The session's own log goes first, since it says when the prompt began.
	if main := slices.IndexFunc(units, func(unit reader.Unit) bool { return unit.Key == path }); main > 0 {
		units[0], units[main] = units[main], units[0]
	}
	hasNews := false
	readNew := func(units []reader.Unit) error {
		units = slices.DeleteFunc(units, state.hasRead)
		most -= state.unread(units)
		if most < 0 {
			return errBehind
		}
		for _, unit := range units {
			hasNews = true
			if err := w.read(ctx, scanner, unit, state, agent.Agent(), unit.Key == path); err != nil {
				return err
			}
		}
		return nil
	}
	if err := readNew(units); err != nil {
		return nil, err
	}
	if err := readNew(w.subagentLogs(scanner, state)); err != nil {
		return nil, err
	}
	if hasNews {
		state.dropFinishedCursors(path)
		_ = save(w.Folder.path(logsFolder, path), state) // without it, the next call reads more
	}
	return state, nil
}

// subagentLogs gives those that an agent keeps apart from the session's. It looks
// for new ones among what has changed in this prompt, since the last look, and within a day.
func (w *Watcher) subagentLogs(scanner reader.Scanner, state *followed) []reader.Unit {
	family, canFind := scanner.(reader.FamilyScanner)
	if !canFind || state.Prompt.At == 0 {
		return nil
	}
	yesterday := reader.Millis(w.Now.AddDate(0, 0, -1).UnixMilli())
	since := min(max(state.Prompt.Since, state.Searched, yesterday), w.justNow())
	state.Searched = w.justNow()
	return family.SubagentLogs(slices.Sorted(maps.Keys(state.Logs)), since)
}

// justNow allows for a row or a file that is dated a little before it can be seen.
func (w *Watcher) justNow() reader.Millis { return reader.Millis(w.Now.Add(-time.Minute).UnixMilli()) }

// basis changes with the prices, and with the number here when the sums gain a field.
func (w *Watcher) basis() string { return "3 " + w.PricesID }

func (w *Watcher) resume(path string) *followed {
	state, _ := load[followed](w.Folder.path(logsFolder, path))
	if state.Basis != w.basis() || state.Logs == nil || state.Midnight > w.midnight() {
		state = followed{Basis: w.basis(), Logs: map[string]*log{}}
	}
	for key, l := range state.Logs {
		switch {
		case l == nil:
			delete(state.Logs, key)
		case state.Midnight != w.midnight():
			l.Spend.Today = nil
		}
	}
	state.Midnight = w.midnight()
	return &state
}

func (f *followed) hasRead(unit reader.Unit) bool {
	return f.Logs[unit.Key] != nil && f.Logs[unit.Key].Stamp == unit.Stamp
}

func (f *followed) unread(units []reader.Unit) (bytes int64) {
	for _, unit := range units {
		bytes += sizeOf(unit.Key)
		if known := f.Logs[unit.Key]; known != nil && known.Resume != nil {
			bytes -= known.Size
		}
	}
	return bytes
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func (w *Watcher) read(ctx context.Context, scanner reader.Scanner, unit reader.Unit, state *followed, agent reader.Agent, isMain bool) error {
	size := sizeOf(unit.Key)
	l := state.Logs[unit.Key]
	if l == nil || l.Resume == nil || size < l.Size {
		l = &log{}
	}
	batches, next, err := scanner.Read(ctx, unit, reader.Cursor{Resume: l.Resume, Skipped: l.Skipped})
	if err != nil {
		return err
	}
	if l.startedOver(batches) {
		l = &log{}
	}
	state.Logs[unit.Key] = l
	if isMain && l.Resume == nil {
		state.Conversation = conversation{}
		state.Typed = nil
	}
	for i := range batches {
		batch := &batches[i]
		isSubagents := batch.Session != nil && batch.Session.ParentID != ""
		isConversation := isMain && (!isSubagents || strings.Contains(unit.Key, batch.SessionID))
		future := w.future()
		before := 0
		if isConversation {
			state.Conversation.addBatch(batch, future)
			before = state.notePrompts(l, batch, future)
		}
		for j := range batch.Turns {
			if !isOwnTurn(batch, j, &agent.Hook) {
				continue
			}
			cost := newCharge(SessionKey(agent.Source, batch.SessionID), &batch.Turns[j], isSubagents, w.Prices)
			cost.OfPrompt = state.Prompt.holds(cost.Time, future)
			if isConversation {
				cost.OfPrompt = j >= before && cost.Time >= state.Prompt.Since
			}
			l.Spend.add(cost)
			if cost.Time >= state.LastCall || state.LastCall > future {
				state.LastCall = cost.Time
				state.LastUSD = cost.USD.OrZero()
			}
		}
		if l.First == "" && len(batch.Turns) > 0 {
			l.First = batch.Turns[0].ID
		}
	}
	l.Spend.settle(revisable, state.Midnight)
	l.Stamp = unit.Stamp
	l.Size = size
	l.Resume = next.Resume
	l.Skipped = next.Skipped
	return nil
}

// startedOver reports whether the reader went back to the log's first line. In a
// short log that looks like a revision, and comes to the same.
func (l *log) startedOver(batches []reader.Batch) bool {
	isFirst := func(turn reader.Turn) bool { return turn.ID == l.First }
	return l.Spend.All.Turns > 0 && slices.ContainsFunc(batches, func(b reader.Batch) bool { return slices.ContainsFunc(b.Turns, isFirst) })
}

// isOwnTurn is false for a call that counts in another log.
func isOwnTurn(batch *reader.Batch, index int, hook *reader.Hook) bool {
	if turn := &batch.Turns[index]; turn.Origin == reader.Copy || turn.Lossy {
		return false
	}
	return hook.IsReplayed == nil || !hook.IsReplayed(batch, index)
}

// dropFinishedCursors keeps the file small in a session with hundreds of subagents.
func (f *followed) dropFinishedCursors(main string) {
	for path, l := range f.Logs {
		recent := l.Spend.Recent
		if path != main && len(recent) > 0 && f.LastCall.Time().Sub(recent[len(recent)-1].Time.Time()) > finishedAfter {
			l.Spend.settle(0, f.Midnight)
			l.Resume = nil
		}
	}
}
