package claude

import (
	"cmp"
	"errors"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

const (
	// Up to 2.1.5x, a row often has the output count from the start of its
	// stream. Over calls with true counts, output is near these two rates.
	largestPlaceholder = 50
	tokensPerByte      = 0.289
	tokensPerToolCall  = 79
)

// response is a turn that may gain more rows, one for each block of content.
type response struct {
	Turn reader.Turn `json:"turn"`
	// MessageID and RequestID are the provider's, which a gateway may reuse.
	MessageID string   `json:"messageId"`
	RequestID string   `json:"requestId,omitempty"`
	Tools     []string `json:"tools,omitempty"`
	ArgsBytes int64    `json:"argsBytes,omitempty"`
	// LastRow is the time of its latest row.
	LastRow reader.Millis `json:"lastRow"`
	// Stopped means that a row gave a stop reason, and with it the final counts.
	Stopped bool `json:"stopped,omitempty"`
	// Interrupted means that the user cut it short.
	Interrupted bool `json:"interrupted,omitempty"`
	// Zeroed marks one that Claude Code has repeated without its counts. It leaves the split of the writes.
	Zeroed bool `json:"zeroed,omitempty"`
	// Answered and Prompted say what has come since its latest row: anything
	// on the user's side, and something typed.
	Answered bool `json:"answered,omitempty"`
	Prompted bool `json:"prompted,omitempty"`
}

// assistant gives the id of the turn that the row belongs to.
func (s step) assistant(agent string) (id string, err error) {
	r := s.row
	id = cmp.Or(r.Message.ID, r.RequestID, r.UUID)
	if r.isSynthetic() {
		s.finishLast()
		s.Refused = len(r.Message.Content) > 0 && jsonrec.Opens(r.Message.Content[0].Text, "Prompt is too long")
		return id, nil
	}
	if id == "" {
		return "", errors.New("the message has no id")
	}
	answer, others, err := r.Message.Usage.calls()
	if err != nil {
		return "", err
	}
	current := s.continuedResponse(id, answer)
	isNew := current == nil
	if isNew {
		s.finishLast()
		s.answerCommand()
		current = new(s.newResponse(id, agent))
	}
	current.take(r, answer, s.at)
	s.settleLeading()
	s.anchorTo(current.Turn)
	if r.Message.StopReason != "" { // an early row's counts are not expected to be whole
		err = answer.counts.Err
	}
	if current.Turn.Usage.Total() == 0 && !current.awaitsCounts(r) {
		s.putUncounted(current)
		return current.Turn.ID, err
	}
	if isNew {
		s.Recent = jsonl.Push(s.Recent, *current, maxRecent)
		current = &s.Recent[len(s.Recent)-1]
		s.Injected = 0
	}
	s.Refused = false
	s.Largest = max(s.Largest, current.Turn.Usage.Context())
	s.callTools(current, r.Message.Content)
	s.putTurn(current)
	for _, other := range others {
		s.Out.PutTurn(other.asTurn(&current.Turn))
	}
	return current.Turn.ID, err
}

// awaitsCounts allows for gateways that give zeros until the response has ended.
func (c *response) awaitsCounts(r *row) bool {
	return !c.Stopped && r.RequestSessionID == ""
}

// take adds one row to the response.
func (c *response) take(r *row, offered bill, at reader.Millis) {
	turn := &c.Turn
	final := r.Message.StopReason != ""
	r.Message.Usage.charge(turn, c.bestCounts(offered, final))
	turn.RecordedUSD = max(turn.RecordedUSD, kit.PossibleUSD(r.CostUSD))
	if final { // a fallback may have taken over since the first row
		turn.Model = cmp.Or(r.Message.Usage.fallbackModel(), r.Message.Model, turn.Model)
	}
	turn.Effort = cmp.Or(r.OwnEffort, r.Effort, turn.Effort)
	turn.MissCause = cmp.Or(missCauseOf(r), turn.MissCause)
	for i := range r.Message.Content {
		turn.TextBytes += jsonrec.Size(r.Message.Content[i].Text)
		turn.ThinkingBytes += jsonrec.Size(r.Message.Content[i].Thinking)
	}
	if final {
		c.Stopped = true
		turn.Complete = true
		turn.EndsReply = r.Message.StopReason != "tool_use" && r.Message.StopReason != "pause_turn"
	}
	c.Zeroed = offered.Total() == 0 && r.Message.Usage.Writes != (usage{}).Writes
	c.LastRow = max(c.LastRow, at)
	c.Answered = false
	c.Prompted = false
}

// bestCounts prefers a final row's counts to an early row's, and otherwise the
// later row's. Zeros are no counts at all.
func (c *response) bestCounts(offered bill, final bool) bill {
	known := billOf(&c.Turn)
	best := offered
	if known.Total() > 0 && (offered.Context() == 0 || c.Stopped && !final) {
		best = known
	}
	best.Output = max(known.Output, offered.Output)
	if final && !c.Stopped && offered.Output > 0 {
		best.Output = offered.Output
	}
	return best
}

func missCauseOf(r *row) string {
	const longest = 40
	cause := r.Message.Diagnostics.MissReason.Type
	if len(cause) > longest {
		return ""
	}
	return strings.ReplaceAll(cause, "_", "-")
}

func (s step) putTurn(c *response) {
	turn := &c.Turn
	turn.LikelyOutput = 0
	if !c.Stopped {
		turn.EndsReply = turn.Complete && len(c.Tools) == 0
		bytes := turn.TextBytes + turn.ThinkingBytes + c.ArgsBytes
		likely := int64(tokensPerByte*float64(bytes)) + tokensPerToolCall*int64(len(c.Tools))
		if logged := billOf(turn).Output; logged <= largestPlaceholder && likely > 2*logged {
			turn.LikelyOutput = likely
		}
	}
	if turn.Usage.Total() == 0 {
		s.putUncounted(c)
		return
	}
	put := *turn
	hasReply := turn.TextBytes+turn.ThinkingBytes > 0 || len(c.Tools) > 0
	put.LacksCount = put.LacksCount || put.Usage.Context() == 0 || c.Stopped && hasReply && put.Usage.LacksSide()
	s.Out.PutTurn(put)
}

// putUncounted notes a finished response that its provider gave no counts for.
func (s step) putUncounted(c *response) {
	turn := &c.Turn
	repeated := turn.Origin == reader.Copy || turn.Time < s.CompactedAt || c.Zeroed
	if turn.Complete && !repeated {
		s.Out.PutTotal(reader.Total{Identity: turn.Identity, Provider: turn.Provider, Model: turn.Model, Calls: 1})
	}
}

// finishLast is called on whatever follows a response, but for an interrupt.
// Releases up to 2.1.5x give no other sign that a call has ended.
func (s step) finishLast() {
	last := s.lastResponse()
	if last == nil || last.Turn.Complete || last.Interrupted {
		return
	}
	last.Turn.Complete = true
	s.putTurn(last)
	s.anchorTo(last.Turn)
}

func (c *thread) lastResponse() *response {
	if len(c.Recent) == 0 {
		return nil
	}
	return &c.Recent[len(c.Recent)-1]
}

// asTurn makes a turn of its own of a call that was made for the answer.
func (a *attempt) asTurn(answer *reader.Turn) reader.Turn {
	turn := reader.Turn{
		Identity: answer.Identity, Provider: provider, Model: cmp.Or(a.model, answer.Model), Agent: answer.Agent,
		Purpose: reader.Aside, Usage: a.Usage, CacheWrite1h: a.oneHour, Complete: true, Region: answer.Region,
	}
	if turn.Model == answer.Model {
		turn.Tier = answer.Tier
		turn.Effort = answer.Effort
	}
	turn.ID += a.suffix
	turn.Key = jsonrec.Key(strings.Split(answer.ID, reuseMark)[0] + a.suffix)
	return turn
}
