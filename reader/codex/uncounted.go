package codex

import (
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/release"
)

// noteUncounted takes a token_count that adds nothing to the total. One follows
// every response, so if a response came before it, the provider gave no counts.
func (p *parser) noteUncounted(last *loggedUsage) {
	isCopy := p.Copying && p.inOpeningBurst()
	hasRecord := p.Billing.Uncounted.Total() > 0
	if !p.Task.responding() || isCopy || hasRecord || p.mayBeOfLastCall(last) {
		return
	}
	p.Task.endResponse()
	p.Unbilled.Text = 0
	p.Unbilled.Thinking = 0
	id := madeID("reply", jsonrec.Key("", int64(p.at), p.Task.Responses))
	p.Task.Uncounted = &reader.Total{
		Identity: reader.Identity{ID: id, Time: p.at},
		Provider: p.provider(), Model: p.Model, Calls: 1,
	}
	p.Out.PutTotal(*p.Task.Uncounted)
}

// mayBeOfLastCall allows for releases before 0.98, which may log a call's items
// after its counts, and then repeat those.
func (p *parser) mayBeOfLastCall(last *loggedUsage) bool {
	return last != nil && last.Input.N > 0 && release.Within(p.Session.Release, "", "0.98")
}

// taskAborted takes back a response that has no counts because the user cut it short.
func (p *parser) taskAborted(event *payload) error {
	if reply := p.Task.Uncounted; reply != nil && p.at-reply.Time <= burstGap {
		reply.Calls = 0
		p.Out.PutTotal(*reply)
	}
	return p.taskEnded(event)
}
