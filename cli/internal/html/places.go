package html

import (
	"slices"
	"strconv"
	"time"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/transcript"
)

// conversationOf places a document's subagents among its messages.
func (p *transcriptPage) conversationOf(document *inspect.Document, anchor string) *conversation {
	prefix := ""
	if anchor != "" {
		prefix = anchor + "-"
	}
	c := &conversation{Document: document, Anchor: anchor, Exchanges: exchangesOf(document, prefix)}
	var subagents []*conversation
	for _, subagent := range document.Conversations {
		at := len(p.Subagents)
		p.Subagents = append(p.Subagents, nil) // its own subagents come after it
		placed := p.conversationOf(subagent, "subagent-"+strconv.Itoa(at+1))
		p.Subagents[at] = placed
		subagents = append(subagents, placed)
	}
	c.placeSubagents(subagents)
	return c
}

func (c *conversation) replies() (all []*message) {
	for _, e := range c.Exchanges {
		all = append(all, e.Replies...)
	}
	return all
}

// places finds the message that shows a turn or a compaction. One that the store has since deleted has none.
type places map[string]*message

func (c *conversation) places() places {
	found := places{}
	for _, m := range c.replies() {
		found[m.ID] = m
	}
	for _, e := range c.Exchanges {
		at := slices.IndexFunc(e.Replies, func(m *message) bool { return m.Role == transcript.Compaction })
		if e.Figures == nil || at < 0 {
			continue
		}
		for _, step := range e.Figures.Steps {
			if step.Purpose == reader.Summary && found[step.MessageID] == nil {
				found[step.MessageID] = nearestCompaction(e.Replies[at:], step.Time)
			}
		}
	}
	return found
}

// nearestCompaction wants messages that start with one.
func nearestCompaction(messages []*message, to time.Time) *message {
	nearest := messages[0]
	for _, m := range messages {
		if m.Role == transcript.Compaction && m.Time.Sub(to).Abs() < nearest.Time.Sub(to).Abs() {
			nearest = m
		}
	}
	return nearest
}

type placedFinding struct {
	waste.Finding
	// Order is its place among the conversation's findings.
	Order  int
	Anchor string
	At     *message
}

// placeFindings leaves out those whose evidence is no longer in the store, since
// the page would have no way to remove them.
func (c *conversation) placeFindings() (placed []placedFinding) {
	places := c.places()
	for i, finding := range c.Findings {
		m := places[finding.MessageID]
		if m == nil {
			continue
		}
		one := placedFinding{Finding: finding, Order: i, Anchor: m.Anchor + "-finding-" + strconv.Itoa(i+1), At: m}
		m.Findings = append(m.Findings, one)
		placed = append(placed, one)
	}
	return placed
}

// QuotesLaterCalls is true of the one kind of finding that names a call beyond its own turn.
func (f placedFinding) QuotesLaterCalls() bool { return f.Kind == waste.KindFailureRun }
