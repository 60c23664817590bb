package claude

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// maxInline is how many subagents inside one main log are followed at a time.
const maxInline = 32

// logState is all that one pass over a log hands to the next.
type logState struct {
	// Main is the conversation that the log is named after.
	Main conversation `json:"main"`
	// Inline are the subagents that older releases wrote into the main log.
	Inline    []*conversation `json:"inline,omitempty"`
	TitleRank int             `json:"titleRank,omitempty"`
	// Lacking is a forked session whose log did not have what was needed of it.
	// This log is read again when that one's stamp changes.
	Lacking      string      `json:"lacking,omitempty"`
	LackingStamp reader.Hash `json:"lackingStamp,omitempty"`
}

// parser folds the rows of one log into records.
type parser struct {
	logState
	ctx      context.Context
	path     string
	agentID  string
	meta     agentMeta
	calls    []summaryCall
	title    string
	row      row
	sessions sessionRecords
}

func newParser(ctx context.Context, path string) *parser {
	p := &parser{ctx: ctx, path: path, agentID: agentOf(path)}
	if p.agentID != "" {
		p.meta = readMeta(path)
		p.title = p.meta.Description
	} else if id := stem(path); jsonl.IsUUID(id) {
		p.Main.ID = id
	}
	// Most sessions have no such file, and a bad one is reported as a unit of its own.
	calls, _, _ := loadCalls(ctx, callsPath(path))
	p.calls = slices.DeleteFunc(calls, func(call summaryCall) bool { return call.agentID != p.agentID })
	return p
}

// companions fingerprints what the records take from other files.
func (p *parser) companions() reader.Hash {
	key := jsonrec.Key(p.meta.AgentType)
	for _, call := range p.calls {
		key = jsonrec.Key(call.turn.ID, int64(key))
	}
	return key
}

func (p *parser) visit(line []byte, _ bool) error {
	r := &p.row
	if err := r.decode(line); err != nil {
		return err
	}
	switch r.Type {
	case "summary":
		p.entitle(r.Summary, 1)
	case "ai-title":
		p.entitle(r.AITitle, 2)
	case "custom-title":
		p.entitle(r.CustomTitle, 3)
	case "queue-operation":
		// In a fork this is the only early row that bears the fork's own time.
		if at, err := jsonl.Time(r.Timestamp, 0); err == nil && p.Main.AsOf == 0 && p.Main.Created == 0 {
			p.Main.Created = at
		}
	case "progress":
		return p.progress(r)
	}
	if !r.isConversation() {
		return nil
	}
	return p.converse(p.conversationOf(r), r)
}

func (p *parser) entitle(title string, rank int) {
	if title != "" && rank >= p.TitleRank {
		p.title, p.TitleRank = title, rank
	}
}

func (p *parser) converse(c *conversation, r *row) error {
	at, err := jsonl.Time(r.Timestamp, c.AsOf)
	if err != nil {
		return err
	}
	if c.ID == "" {
		return errors.New("the row names no session")
	}
	s := step{conversation: c, row: r, at: at, out: p.sessions.of(c.ID)}
	switch {
	case r.Type == "assistant":
		err = s.assistant(r.Message.Content, cmp.Or(r.AgentType, p.meta.AgentType))
	case r.Type == "user" && r.IsCompactSummary:
		s.summarised()
	case r.Type == "user":
		s.user(r.Message.Content)
	default:
		p.boundary(s)
	}
	if err == nil {
		s.advance()
	}
	return err
}

// conversationOf says whose row it is.
func (p *parser) conversationOf(r *row) *conversation {
	main := &p.Main
	if main.ID == "" && (p.agentID != "" || r.IsSidechain && r.AgentID != "") {
		main.ID, main.ParentID = cmp.Or(r.AgentID, p.agentID), r.SessionID
	}
	if main.ID = cmp.Or(main.ID, r.SessionID); !r.IsSidechain || main.ParentID != "" || p.agentID != "" {
		return main
	}
	if r.AgentID != "" || r.ParentUUID == "" && r.Type != "system" || len(p.Inline) == 0 {
		return p.inline(cmp.Or(r.AgentID, r.UUID))
	}
	// The oldest releases name no agent, so only the chain of rows tells them apart.
	for _, c := range p.Inline {
		if c.LastUUID == r.ParentUUID {
			return c
		}
	}
	return p.Inline[len(p.Inline)-1]
}

func (p *parser) inline(id string) *conversation {
	for _, c := range p.Inline {
		if c.ID == id {
			return c
		}
	}
	c := &conversation{ID: id, ParentID: p.Main.ID}
	if len(p.Inline) == maxInline {
		p.describe(p.Inline[0])
	}
	p.Inline = jsonl.Push(p.Inline, c, maxInline)
	return c
}

// progress takes the usage from a subagent's message that older releases
// echoed in the parent's log. The subagent's own log has the better claim.
func (p *parser) progress(outer *row) error {
	var data struct {
		Type    string      `json:"type"`
		AgentID string      `json:"agentId"`
		Message jsonrec.Raw `json:"message"`
	}
	if jsonrec.Decode(outer.Data, &data) != nil || data.Type != "agent_progress" || data.AgentID == "" || len(data.Message) == 0 {
		return nil //nolint:nilerr // other kinds of progress have other shapes
	}
	var inner row
	if err := inner.decode(data.Message); err != nil || inner.Type != "assistant" {
		return err
	}
	inner.Timestamp, inner.Cwd, inner.Version = cmp.Or(inner.Timestamp, outer.Timestamp), outer.Cwd, outer.Version
	inner.Message.Content = nil
	p.Main.ID = cmp.Or(p.Main.ID, outer.SessionID)
	c := p.inline(data.AgentID)
	c.Echo = c.Echo || c.AsOf == 0
	if !c.Echo {
		return nil
	}
	return p.converse(c, &inner)
}

// describe adds the conversation's session record.
func (p *parser) describe(c *conversation) {
	if c.AsOf == 0 {
		return
	}
	out := p.sessions.of(c.ID)
	out.Session = &reader.Session{ParentID: c.ParentID, Project: c.Project, Release: c.Release, Created: cmp.Or(c.Created, c.AsOf)}
	out.AsOf = c.AsOf
	if c.ParentID != "" {
		// A side question replays its parent's rows, and must not tie with it for them.
		out.Session.Created++
	}
	if c.Echo {
		out.AsOf = out.Session.Created - 2 // yields to the subagent's own log
	}
	if c == &p.Main {
		out.Session.Title = p.title
	}
}

func (p *parser) batches() []reader.Batch {
	p.describe(&p.Main)
	for _, c := range p.Inline {
		p.describe(c)
	}
	return p.sessions.batches()
}

// sessionRecords holds the records of one pass, by session in order of appearance.
type sessionRecords []*jsonl.Records

func (s *sessionRecords) of(id string) *jsonl.Records {
	for _, records := range slices.Backward(*s) {
		if records.SessionID == id {
			return records
		}
	}
	records := &jsonl.Records{Batch: reader.Batch{SessionID: id}}
	*s = append(*s, records)
	return records
}

func (s *sessionRecords) batches() []reader.Batch {
	var batches []reader.Batch
	for _, records := range *s {
		if records.Len() > 0 {
			batches = append(batches, records.Batch)
		}
	}
	return batches
}
