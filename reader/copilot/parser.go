package copilot

import (
	"cmp"
	"context"
	"errors"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// gitHub is the provider unless the user has brought a key.
const gitHub = "github-copilot"

// state is what one pass hands to the next, besides the conversations.
type state struct {
	// Billed has, by conversation, the latest call. Its message comes after it.
	Billed map[string]reader.Turn `json:"billed,omitempty"`
	// Compacting has, by conversation, the anchor as it was when a compaction began.
	Compacting map[string]reader.Anchor `json:"compacting,omitempty"`
	// Provider is that of the latest call.
	Provider string `json:"provider,omitempty"`
	// Model is the one in use. In early releases a summary call names none.
	Model string `json:"model,omitempty"`
	// Headless means that session.start is lost, and with it the sign of a fork's copies.
	Headless bool `json:"headless,omitempty"`
	// LostOpening means that the first prompt may have been on a damaged line.
	LostOpening bool `json:"lostOpening,omitempty"`
	// Itemises means that the log has had a record of a call's usage.
	Itemises bool `json:"itemises,omitempty"`
	Run      run  `json:"run,omitzero"`
	// RewoundAt is the time of the latest rewind.
	RewoundAt reader.Millis `json:"rewoundAt,omitempty"`
	// Rows is how many the table had. Paired has, by conversation, the last that a message took.
	Rows   int              `json:"rows,omitempty"`
	Paired map[string]int64 `json:"paired,omitempty"`
}

type parser struct {
	state
	*kit.File
	rows     []callRow
	rowByKey map[reader.Hash]*callRow
	// oldRows is how many of them an earlier pass has dealt with.
	oldRows int
	// calls has the keys of this pass's turns, and firsts each model's first.
	calls  map[reader.Hash]bool
	firsts map[string]reader.Turn
}

// read takes a log together with its rows.
func (t *callTable) read(ctx context.Context, file *kit.File) error {
	p := &parser{File: file, oldRows: -1, calls: map[reader.Hash]bool{}, firsts: map[string]reader.Turn{}}
	file.LosesMessages = true
	// The rows are read first, so that a call made meanwhile is in the log or in neither.
	p.rows = t.rowsOf(file)
	if len(p.rows) > 0 { // a table that has been restored has rows that earlier passes did not see
		file.Context = p.rows[0].turn.Key
	}
	p.rowByKey = make(map[reader.Hash]*callRow, len(p.rows))
	for i := range p.rows {
		p.rowByKey[p.rows[i].turn.Key] = &p.rows[i]
	}
	err := file.Lines(ctx, &p.state, p.visit)
	if err != nil && !files.Missing(err) {
		return err
	}
	p.noteRows()
	for i := p.oldRows; i < len(p.rows); i++ {
		p.addRow(&p.rows[i])
	}
	p.entitle()
	return nil
}

// noteRows waits for the state to be restored, and puts the table's size in it for the next pass.
func (p *parser) noteRows() {
	if p.oldRows < 0 {
		p.oldRows = p.Rows
		p.Rows = len(p.rows)
	}
}

func (p *parser) visit(line []byte, afterDamage bool) error {
	p.noteRows()
	var e event
	if err := jsonrec.DecodeLeniently(line, &e); err != nil {
		return err
	}
	c, identity, err := p.enter(&e)
	if err != nil {
		return err
	}
	p.LostOpening = p.LostOpening || afterDamage && p.Openings == nil
	d := &e.Data
	// A subagent's events that are filed under its parent are no part of the parent's context.
	aside := e.AgentID != "" && c.ID != e.AgentID
	switch e.Type {
	case "session.usage_record":
		return p.call(c, &d.Usage, identity, aside)
	case "assistant.message":
		p.reply(c, d, identity)
	case "tool.execution_complete":
		c.Answer(d.ToolCallID, d.toolResult())
	case "session.compaction_complete":
		return p.compacted(c, d, identity, aside)
	}
	if e.AgentID == "" {
		p.Model = cmp.Or(d.NewModel, d.Selected, d.Model, p.Model)
	}
	if !aside {
		p.take(c, &e, identity)
	}
	c.Note(identity.Time, reader.Branch, cmp.Or(d.Context.Branch, d.Branch))
	return nil
}

// enter finds the event's conversation. A subagent has none of its own if it is
// a fork's copy, or if neither store itemises its calls.
func (p *parser) enter(e *event) (*kit.Conversation, reader.Identity, error) {
	c := &p.Conversation
	at, err := p.Time(e.Timestamp)
	if err != nil {
		return nil, reader.Identity{}, err
	}
	if p.ID == "" {
		id := cmp.Or(e.Data.SessionID, idInPath(p.Path))
		if id == "" {
			return nil, reader.Identity{}, errors.New("no session.start says whose log this is")
		}
		p.Begin(id, reader.Session{Project: e.Data.Context.Cwd, Release: e.Data.Release, Created: at})
		p.Headless = e.Type != "session.start"
	}
	identity := c.Identity(cmp.Or(e.ID, jsonl.TimedIdentity(e.Type, at).ID), at)
	if p.Headless {
		identity.Origin = reader.Unmarked
	}
	itemised := p.Itemises || len(p.rows) > 0 && p.rows[0].turn.Time <= at
	if e.AgentID != "" && itemised && identity.Origin != reader.Copy {
		c = p.Subagent(e.AgentID, at)
	}
	return c, identity, nil
}

// take handles the events that concern only a conversation's own context.
func (p *parser) take(c *kit.Conversation, e *event, identity reader.Identity) {
	d := &e.Data
	switch e.Type {
	case "user.message":
		content := kit.Text(d.Content)
		for _, attached := range d.Attachments {
			if attached.Type == "blob" {
				content.Attach(1)
			}
		}
		c.Prompt(identity, content, !d.wasTyped())
		if d.Delivery == "steering" {
			c.Script.MarkMidTurn(identity.ID)
		}
		c.Injected += max(0, jsonrec.Size(d.Transformed)-content.Size())
	case "system.notification":
		c.Injected += jsonrec.Size(d.Content)
	case "system.message":
		c.SetPrefix(identity.Time, reader.SystemPrompt, "", jsonrec.Size(d.Content))
	case "subagent.started":
		c.Agent = d.AgentName
		c.Title = d.AgentDescription
		p.Launched(d.ToolCallID, c.ID)
		c.Note(identity.Time, reader.Branch, p.Facts[reader.Branch])
	case "subagent.completed", "subagent.failed":
		delete(p.Billed, c.ID)
	case "session.compaction_start":
		kit.Put(&p.Compacting, c.ID, c.Anchor)
	case "abort":
		c.Fail(identity.ID, identity.Time, "interrupted")
	case "session.error":
		c.Fail(identity.ID, identity.Time, jsonrec.Text(d.Message))
	case "session.resume":
		p.Run.restart(identity.Time)
	case "session.shutdown":
		if !p.Itemises {
			p.endRun(d, identity)
		}
	}
	if d.InfoType == "rewind" || e.Type == "session.snapshot_rewind" {
		p.RewoundAt = identity.Time
		p.NeedWhole()
	}
}

func (p *parser) call(c *kit.Conversation, u *usage, identity reader.Identity, aside bool) error {
	p.Itemises = true
	p.Provider = gitHub
	account := "plan"
	if u.OwnKey {
		p.Provider = u.API
		account = "key"
	}
	turn := reader.Turn{Identity: identity, Provider: p.Provider}
	turn.ID = c.TurnID(u.CallID, identity.ID)
	err := u.charge(&turn)
	if aside {
		turn.Purpose = reader.Aside
	} else {
		c.Session.ContextWindow = cmp.Or(u.Window, c.Session.ContextWindow)
		c.Note(turn.Time, reader.Account, account)
		c.SetPrefix(turn.Time, reader.BuiltInTools, "", max(0, u.ToolTokens)*advice.BytesPerToken)
	}
	p.note(c, &turn)
	c.Bill(&turn)
	c.NoteIfUncounted(&turn)
	kit.Put(&p.Billed, c.ID, turn)
	return err
}

func (p *parser) compacted(c *kit.Conversation, d *data, identity reader.Identity, aside bool) (err error) {
	call := reader.Turn{Identity: identity, Provider: p.Provider, Model: cmp.Or(c.Anchor.Model, p.Model), Purpose: reader.Aside}
	call.ID += "#summary"
	if d.SummaryUsage != nil {
		err = d.SummaryUsage.charge(&call)
		p.note(c, &call)
	}
	if aside {
		c.Bill(&call)
		return err
	}
	applied := d.Success && cmp.Or(d.Outcome, "applied") == "applied"
	event := reader.CompactionEvent{Identity: identity, Trigger: kit.TriggerOf(d.Trigger), Outcome: kit.OutcomeOf(!applied)}
	// An automatic compaction runs beside the next turns.
	latest := c.Anchor
	if anchor, began := p.Compacting[c.ID]; began {
		c.Anchor = anchor
	}
	c.Compact(event, kit.Text(d.Summary), &call)
	c.Anchor = latest
	delete(p.Compacting, c.ID)
	return err
}
