package claude

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// How much of a conversation stays open to revision.
const (
	maxRecent  = 3
	maxLeading = 64
)

// maxCallUSD is more than any call has cost.
const maxCallUSD = 100_000

// conversation is what later rows need to know of earlier ones.
type conversation struct {
	ID       string        `json:"id"`
	ParentID string        `json:"parentId,omitempty"`
	Project  string        `json:"project,omitempty"`
	Release  string        `json:"release,omitempty"`
	Created  reader.Millis `json:"created,omitempty"`
	AsOf     reader.Millis `json:"asOf,omitempty"`
	LastUUID string        `json:"lastUuid,omitempty"`
	// Echo marks a subagent known from progress rows.
	Echo bool `json:"echo,omitempty"`

	// Begun is set by the first call that was not copied from another session.
	// Until then, Leading holds the prompts that may turn out to be copies.
	Begun   bool            `json:"begun,omitempty"`
	Leading []reader.Prompt `json:"leading,omitempty"`

	Recent  []response    `json:"recent,omitempty"`
	Waiting []waitingCall `json:"waiting,omitempty"`
	Anchor  reader.Anchor `json:"anchor,omitzero"`
	// AnchorIn is the session that has the anchor's usage, when a fork zeroed it.
	AnchorIn string `json:"anchorIn,omitempty"`
	// Compaction is the latest one, until an ordinary call follows it.
	Compaction  *reader.CompactionEvent `json:"compaction,omitempty"`
	CompactedAt reader.Millis           `json:"compactedAt,omitempty"`
	// Refused means that the provider has just rejected the prompt as too long.
	Refused bool `json:"refused,omitempty"`
}

// response is a turn that may gain more rows, one for each block of content.
type response struct {
	Turn  reader.Turn `json:"turn"`
	Tools []string    `json:"tools,omitempty"`
}

// step applies one row to its conversation.
type step struct {
	*conversation
	row *row
	at  reader.Millis
	out *jsonl.Records
}

// copied reports whether the row says that it was made in another session.
func (s step) copied() bool {
	r := s.row
	renamed := s.ParentID == "" && r.SessionID != "" && r.SessionID != s.ID
	return renamed || s.ParentID == "" && r.ForkedFrom != nil || r.RequestSessionID != "" && r.RequestSessionID != r.SessionID
}

func (s step) identity(id string) reader.Identity {
	identity := reader.Identity{ID: id, Time: s.at, Key: jsonrec.Key(id), Origin: reader.Unmarked, Lossy: s.Echo}
	if s.copied() {
		identity.Origin = reader.Copy
	}
	return identity
}

func (s step) rowID() string { return cmp.Or(s.row.UUID, "row-"+strconv.FormatInt(int64(s.at), 10)) }

// advance notes what any row says about the session. A fork dates from its
// first row that is not a copy.
func (s step) advance() {
	s.Project, s.Release = cmp.Or(s.Project, s.row.Cwd), cmp.Or(s.row.Version, s.Release)
	s.AsOf, s.LastUUID = max(s.AsOf, s.at), s.row.UUID
	if !s.copied() {
		s.Created = cmp.Or(s.Created, s.at)
	} else if !s.Begun && s.Created <= s.AsOf {
		s.Created = 0
	}
}

func (s step) assistant(blocks []block, agent string) error {
	r := s.row
	if r.isSynthetic() {
		s.Refused = len(blocks) > 0 && opensWith(blocks[0].Text, "Prompt is too long")
		return nil
	}
	id := cmp.Or(r.Message.ID, r.RequestID, r.UUID)
	if id == "" {
		return errors.New("the message has no id")
	}
	known := slices.IndexFunc(s.Recent, func(recent response) bool { return recent.Turn.ID == id })
	turn := reader.Turn{Identity: s.identity(id), Provider: provider, Model: r.Message.Model, Agent: agent}
	if known >= 0 {
		turn = s.Recent[known].Turn
	}
	if err := r.Message.Usage.raise(&turn); err != nil {
		return err
	}
	if r.CostUSD < maxCallUSD {
		turn.RecordedUSD = max(turn.RecordedUSD, r.CostUSD)
	}
	if reason := r.Message.StopReason; reason != "" {
		turn.Complete, turn.EndsReply = true, reason != "tool_use" && reason != "pause_turn"
	}
	advisors, err := advisorTurns(turn, r.Message.Usage.Iterations)
	if err != nil {
		return err
	}
	s.settleLeading()
	s.anchorTo(turn)
	if turn.Usage.Total() == 0 {
		return nil
	}
	if known < 0 {
		s.Recent = jsonl.Push(s.Recent, response{}, maxRecent)
		known = len(s.Recent) - 1
	}
	s.Recent[known].Turn, s.Refused = turn, false
	s.out.PutTurn(turn)
	for _, advisor := range advisors {
		s.out.PutTurn(advisor)
	}
	s.callTools(&s.Recent[known], blocks)
	return nil
}

// advisorTurns gives the calls to another model that the turn's usage leaves out.
func advisorTurns(turn reader.Turn, iterations []usage) ([]reader.Turn, error) {
	var turns []reader.Turn
	for _, iteration := range iterations {
		if iteration.Type != "advisor_message" || turn.Usage.Total() == 0 {
			continue
		}
		aside := reader.Turn{
			Identity: turn.Identity, Provider: provider, Model: cmp.Or(iteration.Model, turn.Model),
			Agent: turn.Agent, Purpose: reader.Aside, Complete: turn.Complete,
		}
		aside.ID += "#advisor" + strconv.Itoa(len(turns)+1)
		aside.Key = jsonrec.Key(aside.ID)
		if err := iteration.raise(&aside); err != nil {
			return nil, err
		}
		if aside.Usage.Total() > 0 {
			turns = append(turns, aside)
		}
	}
	return turns, nil
}

// settleLeading uses a call to judge the rows before it. A fork marks only its
// copied calls, but whatever precedes one was copied too.
func (s step) settleLeading() {
	if s.Begun || !s.copied() {
		s.Begun, s.Leading = true, nil
		return
	}
	for _, prompt := range s.Leading {
		prompt.Origin = reader.Copy
		s.out.PutPrompt(prompt)
	}
	s.Leading = nil
	if event := s.Compaction; event != nil && event.Origin == reader.Unmarked {
		event.Origin = reader.Copy
		s.out.PutCompaction(*event)
	}
}

func (s step) user(blocks []block) {
	prompt := reader.Prompt{Identity: s.identity(s.rowID()), Injected: true}
	answersTool := false
	for _, block := range blocks {
		if block.Type == "tool_result" {
			answersTool = true
			s.finishTool(block)
			continue
		}
		prompt.Bytes += jsonrec.Size(block.Text)
		prompt.Injected = prompt.Injected && (s.row.IsMeta || isInjected(block.Text))
	}
	if answersTool && prompt.Bytes == 0 || len(blocks) == 0 {
		return
	}
	prompt.Injected = prompt.Injected || answersTool
	s.out.PutPrompt(prompt)
	if !s.Begun && prompt.Origin == reader.Unmarked {
		s.Leading = jsonl.Push(s.Leading, prompt, maxLeading)
	}
}

func isInjected(text jsonrec.Raw) bool {
	return opensWith(text, "<command-", "<local-command-", "<task-notification", "<system-reminder",
		"<bash-stdout", "<bash-stderr", "[Request interrupted by user")
}
