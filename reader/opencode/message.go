package opencode

import (
	"context"
	"errors"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// message is what the ledger needs of one message, in any layout.
type message struct {
	role     role
	created  reader.Millis
	parentID string
	open     bool // still being written, or abandoned so
	damaged  bool // it, or one of its parts, could not be read
	bound    bool // loaded only as the anchor that ends a run of changes

	// An assistant message, or a compaction row that holds its own usage.
	provider, model, agent string
	isSummary              bool
	finish                 string
	failed                 bool
	calls                  []call
	tools                  []reader.ToolCall
	hasSnapshot            bool

	// A user message.
	typed   bool
	changes []reader.FileChange

	// A compaction. Its outcome is empty where it is the summary's to decide.
	trigger  reader.Trigger
	overflow bool
	outcome  reader.Outcome

	textBytes int64
}

type role int

const (
	ignored role = iota
	user
	assistant
	compaction
)

// call is one billed step of a message.
type call struct {
	stored tokens // as the store has them, which is what copies share
	usage  reader.Usage
	usd    float64
	// firstTool is the index of its first tool call among the message's.
	firstTool int
}

// tokens is the usage object of every layout.
type tokens struct {
	Total     *int64 `json:"total"`
	Input     int64  `json:"input"`
	Output    int64  `json:"output"`
	Reasoning int64  `json:"reasoning"`
	Cache     struct {
		Read  int64 `json:"read"`
		Write int64 `json:"write"`
	} `json:"cache"`
}

func (t *tokens) usage() reader.Usage {
	return reader.Usage{Input: t.Input, Output: t.Output, Reasoning: t.Reasoning, CacheRead: t.Cache.Read, CacheWrite: t.Cache.Write}
}

const maxUSDPerCall = 100_000

func newCall(t tokens, usd float64) (call, error) {
	if usd < 0 || usd > maxUSDPerCall {
		usd = 0 // the tokens may be sound; the price table has the last word anyway
	}
	c := call{stored: t, usage: t.usage(), usd: usd}
	return c, c.usage.Check()
}

func (m *message) settled() bool { return !m.open && !m.damaged }

// complete is true a moment before settled: OpenCode 1 saves the tokens and the
// finish reason in one write, and the completion time in the next.
func (m *message) complete() bool { return !m.open || m.finish != "" }

func (m *message) anchors() bool {
	return m.role == assistant && !m.isSummary && len(m.calls) > 0 && m.complete()
}

// decoder is the sink that makes messages. It is pooled for its buffers.
type decoder struct {
	history *history
	entry   *entry
	current *message
	steps   []call
	parts   int
	skimmer jsonrec.Skimmer
	// Decoding into these spares an allocation for each record.
	lastMessage messageV1[promptSummary]
	lastPart    partV1
}

var (
	decoders   = sync.Pool{New: func() any { return &decoder{} }}
	errBadRole = errors.New("its role is missing or unknown")
)

func (d *decoder) load(ctx context.Context, h *history, e *entry) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	d.history, d.entry, d.current, d.steps, d.parts = h, e, &message{}, d.steps[:0], 0
	if err := h.read(e, d); err != nil {
		return err
	}
	if !h.rows {
		d.finishV1()
	}
	if e.message = d.current; e.message.created != 0 {
		e.time = e.message.created
	}
	return nil
}

func (d *decoder) message(data []byte) error {
	decode := d.messageV1
	if d.history.rows {
		decode = d.row
	}
	err := decode(data)
	if err == nil && d.current.role != ignored && !d.current.created.Plausible() {
		err = errNoTime
	}
	if err != nil {
		*d.current = message{}
	}
	return err
}

func (d *decoder) part(data []byte) error {
	d.parts++
	if d.history.rows {
		return d.rowPart(data)
	}
	return d.partV1(data)
}

func (d *decoder) damaged(skip reader.Skip) {
	d.current.damaged = true
	d.history.skipped = append(d.history.skipped, skip)
}
