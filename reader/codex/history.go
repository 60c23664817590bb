package codex

import (
	"cmp"
	"context"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
)

// maxAncestors ends a chain of forks that leads back to itself.
const maxAncestors = 64

// history reads the logs that a fork or a revert continues without copying.
type history struct {
	ctx     context.Context
	related func() []logName
}

// logsOf lists a thread's logs, oldest first, but for one path. The id of a revert's log stands
// for its thread as far as that log.
func (h *history) logsOf(id, except string) []logName {
	all, threadID := h.related(), id
	last := slices.IndexFunc(all, func(name logName) bool { return name.revertID == id })
	if last >= 0 {
		all, threadID = all[:last+1], all[last].threadID
	}
	return slices.DeleteFunc(slices.Clone(all), func(name logName) bool { return name.threadID != threadID || name.path == except })
}

// cut is a log divided at the point where another continues it.
type cut struct {
	// before is the state at that point.
	before thread
	// after lists the messages past it.
	after []string
}

// divide cuts a log before the first line that isPast picks.
func (h *history) divide(path string, isPast func(*parser) bool) cut {
	p := newParser(path, nil)
	var divided cut
	var kept mark
	reached := false
	// A log that cannot be read is reported when it is read as a unit.
	_, _ = jsonl.Scan(h.ctx, path, func(text []byte, afterDamage bool) error {
		err := p.visit(text, afterDamage)
		reached = reached || err == nil && p.line.Type != "session_meta" && isPast(p)
		if !reached {
			divided.before, kept = p.thread, p.mark()
		}
		return err
	})
	divided.after = p.since(kept)
	return divided
}

// inherit takes the anchor and the running total from the history that precedes
// this log. Few logs need either, so that history is not read until one does.
func (p *parser) inherit() {
	if p.past == nil {
		return
	}
	from, started := p.Base, p.Started
	p.Base = nil
	for depth := 0; from != nil && depth < maxAncestors; depth++ {
		logs := p.past.logsOf(from.LogID, p.name.path)
		if len(logs) == 0 {
			p.Lacking = from.LogID
			return
		}
		from, started = p.inheritFrom(logs, from.Until, started)
	}
}

// inheritFrom searches a thread's logs as they stood at a time, newest first,
// and returns the history that precedes them all.
func (p *parser) inheritFrom(logs []logName, until int64, at reader.Millis) (*base, reader.Millis) {
	b := &p.Billing
	var earlier *base
	for _, log := range slices.Backward(logs) {
		// A subagent's copy does not say where in its parent's log it was taken.
		state := p.past.divide(log.path, func(q *parser) bool {
			return until > 0 && q.line.Ordinal >= until || until == 0 && q.at > at
		}).before
		if log.revertID != "" && state.Started > at {
			continue
		}
		b.Total, b.Anchor = cmp.Or(b.Total, state.Billing.Total), state.Billing.latestAnchor()
		if earlier, at = state.Base, state.Started; earlier == nil || b.Anchor.ID != "" {
			return nil, at
		}
		if until > 0 && earlier.Until > 0 {
			earlier.Until = min(until, earlier.Until)
		}
		until = earlier.Until
	}
	if earlier != nil && earlier.LogID == logs[0].threadID { // the thread's first log is gone
		return nil, at
	}
	return earlier, at
}
