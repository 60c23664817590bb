package codex

import (
	"cmp"
	"errors"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// billing follows the two accounts of calls that a log may hold: a record for
// each, and token_count events with a running total.
type billing struct {
	// Last is the latest call, and Tools how many tool calls it has been given.
	Last  reader.Turn `json:"last,omitzero"`
	Tools int         `json:"tools,omitempty"`
	// Silent means that Last gave neither a message nor a tool call, as a
	// summary call does, and that nothing has happened since.
	Silent bool `json:"silent,omitempty"`
	// Anchor is the last ordinary call before Last.
	Anchor anchor `json:"anchor,omitzero"`
	// LastHash is the thread's CompactionHash at the time of Last.
	LastHash string `json:"lastHash,omitempty"`

	// Total is the running total in the latest token_count, once there is one.
	Total *usage `json:"total,omitempty"`
	// Recorded means that the log is known to hold usage records.
	Recorded bool `json:"recorded,omitempty"`
	// Uncounted is the latest record's usage, until a token_count restates it.
	Uncounted reader.Usage `json:"uncounted,omitzero"`
	// Unsure means that a damaged line may have been a record.
	Unsure bool `json:"unsure,omitempty"`
}

type anchor struct {
	reader.Anchor
	CompactionHash string `json:"compactionHash,omitempty"`
}

// latestAnchor is the last ordinary call so far.
func (b *billing) latestAnchor() anchor {
	if last, ok := b.Last.Anchor(); ok {
		return anchor{Anchor: last, CompactionHash: b.LastHash}
	}
	return b.Anchor
}

func (p *parser) usageRecord(record *payload) error {
	tokens, err := record.Usage.disjoint()
	if err != nil {
		return err
	}
	if record.ResponseID == "" {
		return errors.New("the usage record has no response id")
	}
	p.Billing.Recorded, p.Billing.Uncounted, p.Hollow = true, tokens, false
	if tokens.Total() == 0 || record.ResponseID == p.Billing.Last.ID {
		return nil
	}
	if record.ThreadID == p.ID {
		p.endCopy()
	}
	identity := p.identity(record.ResponseID, jsonrec.Key(record.ResponseID))
	if record.ThreadID != "" && record.ThreadID != p.ID {
		identity.Origin = reader.Copy
	}
	p.bill(identity, cmp.Or(record.Model, p.Model), tokens)
	return nil
}

// tokenCount finds the calls that have no record. The event is also sent when
// no call was made, but then its total stands still.
func (p *parser) tokenCount(event *payload) error {
	info, b := event.Info, &p.Billing
	if info == nil || info.Total == nil && info.Last == nil {
		return nil
	}
	p.Session.ContextWindow = cmp.Or(info.ContextWindow, p.Session.ContextWindow)
	if b.Total == nil && b.Last.ID == "" && p.Continues {
		p.inherit() // a fork's total carries on from its origin's
	}
	before := *cmp.Or(b.Total, &usage{})
	total := *cmp.Or(info.Total, info.Last)
	if total == before {
		return nil
	}
	growth := total.since(before)
	last := *cmp.Or(info.Last, &growth)
	tokens, err := last.disjoint()
	if err != nil {
		return err
	}
	// Without the origin's log, a first total that no response led up to is the origin's.
	inherited := b.Total == nil && p.Continues && (b.Recorded || !p.Task.responding())
	restated := b.Unsure || b.Uncounted.Total() > 0 && (tokens == b.Uncounted || b.Last.Purpose == reader.Ordinary && !p.Task.responding())
	b.Total, b.Uncounted, b.Unsure = &total, reader.Usage{}, false
	if !inherited && !restated && !p.Hollow && tokens.Total() > 0 {
		key := last.key(total.key(0))
		p.bill(p.identity(madeID("call", key), key), p.Model, tokens)
	}
	return nil
}

// bill adds a call, taking it for an ordinary one until a compaction claims it.
func (p *parser) bill(identity reader.Identity, model string, tokens reader.Usage) {
	b := &p.Billing
	if b.Last.Purpose == reader.Summary && p.Task.responding() {
		p.notManual()
	}
	b.Anchor, b.LastHash, b.Tools = b.latestAnchor(), p.CompactionHash, 0
	b.Silent = !p.Task.responding()
	b.Last = reader.Turn{
		Identity: identity, Provider: cmp.Or(p.Provider, "openai"), Model: model, Tier: p.Tier, Agent: p.Agent,
		Usage: tokens, Complete: true, EndsReply: !p.Task.Asked,
	}
	if !p.Task.Open && p.Task.Spoke && !p.Task.Asked {
		p.Task.Prompted = false
	}
	p.Task.Billed, p.Task.Asked, p.Task.Spoke, p.Compaction = true, false, false, nil
	p.out.PutTurn(b.Last)
	p.adoptCalls()
}
