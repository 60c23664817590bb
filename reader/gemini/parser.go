package gemini

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/genai"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/transcript"
)

// state is what one pass hands to the next, besides the conversation.
type state struct {
	IsSubagent bool `json:"subagent,omitempty"`
	// Held is the latest message from the user's side. The next record says
	// whether it was a prompt or a compaction's summary.
	Held *heldPrompt `json:"held,omitempty"`
	// Restating is set while a compaction writes what it kept, under new ids.
	Restating bool `json:"restating,omitempty"`
	// Compaction is the latest one, until a turn follows it.
	Compaction *reader.CompactionEvent `json:"compaction,omitempty"`
	// LogsHistory means that this release records all that the model is sent, summaries included.
	LogsHistory bool `json:"logsHistory,omitempty"`
}

type heldPrompt struct {
	reader.Prompt
	content kit.Content
}

type parser struct {
	state
	*kit.File
}

func read(ctx context.Context, file *kit.File) error {
	p := &parser{File: file}
	if filepath.Ext(file.Path) == ".json" {
		return p.readDocument(ctx)
	}
	file.Context = jsonl.Stamp(companions(file.Path)...)
	return file.Lines(ctx, &p.state, p.visit)
}

func (p *parser) readDocument(ctx context.Context) error {
	var head header
	document, err := kit.ReadDocument(ctx, p.Path, &head)
	if err != nil {
		return err
	}
	p.LosesMessages = true
	if err := p.begin(&head); err != nil {
		document.Damage = cmp.Or(document.Damage, err)
		document.Messages = nil
	}
	p.Messages(document, func(text []byte) error { return p.visit(text, false) })
	p.putHeld()
	return nil
}

func (p *parser) begin(h *header) error {
	created, err := jsonl.Time(h.StartTime, 0)
	if h.SessionID == "" {
		return errors.New("no header says whose chat this is")
	}
	if err != nil {
		return err
	}
	project, sure := projectOf(p.Path, h.ProjectHash)
	session := reader.Session{ParentID: parentOf(p.Path), Project: project, Created: created}
	p.Begin(h.SessionID, session)
	p.Secondary = !sure
	p.IsSubagent = h.Kind == "subagent" || session.ParentID != ""
	p.entitle(h.Title)
	return nil
}

// entitle leaves out a subagent's summary, which is its whole answer.
func (p *parser) entitle(summary string) {
	if summary != "" && !p.IsSubagent {
		p.Title = summary
	}
}

func (p *parser) visit(line []byte, _ bool) error {
	var r record
	if err := jsonrec.DecodeLeniently(line, &r); err != nil {
		return err
	}
	if p.ID == "" {
		return p.begin(&r.header)
	}
	if r.ID != "" {
		return p.message(&r.message)
	}
	var err error
	switch {
	case r.Set != nil:
		p.entitle(r.Set.Title)
		err = p.replaceHistory(r.Set.Messages)
	case r.Patch != nil:
		p.patch(r.Patch.Updates)
	}
	p.putHeld()
	p.Restating = false
	if r.RewindTo != "" {
		p.RewindFrom(r.RewindTo)
	}
	return err
}

// replaceHistory takes a whole list of messages, of which only the new ones matter.
func (p *parser) replaceHistory(messages []message) (err error) {
	known := p.AsOf
	for i := range messages {
		m := &messages[i]
		if at, _ := jsonl.Time(m.Timestamp, 0); at > known && m.ID != "" {
			err = cmp.Or(err, p.message(m))
		}
	}
	p.patch(messages)
	return err
}

func (p *parser) patch(updates []message) {
	var masked []string
	for _, m := range updates {
		for _, call := range m.ToolCalls {
			if call.masked() {
				masked = append(masked, call.ID)
			}
		}
	}
	p.Prune(p.AsOf, masked...)
}

func (p *parser) message(m *message) error {
	at, err := p.Time(m.Timestamp)
	if err != nil {
		return err
	}
	identity := p.Identity(m.ID, at)
	content := m.content()
	if m.Type == "gemini" && m.Tokens == nil && p.Held != nil && content.Opening() == acknowledgement {
		p.summarised()
		return nil
	}
	p.putHeld()
	switch m.Type {
	case "user":
		p.user(m, identity, content)
	case "gemini":
		return p.reply(m, identity, content)
	case "info":
		p.notice(identity, content.Opening())
	case "error":
		p.Fail(m.ID, at, content.Opening())
	}
	return nil
}

func (p *parser) user(m *message, identity reader.Identity, content kit.Content) {
	// A tool's result is taken from its call, which has it too.
	isResult := slices.ContainsFunc(genai.PartsOf(m.Content), func(part genai.Part) bool { return part.Response != nil })
	if isResult && !p.Restating {
		p.steer(identity, content)
	}
	if isResult || p.Restating {
		p.Mark(m.ID)
		return
	}
	text := content.Opening()
	opensSession := strings.HasPrefix(text, "<session_context>")
	p.LogsHistory = p.LogsHistory || opensSession
	injected := opensSession || strings.HasPrefix(text, "<hook_context>") || strings.HasPrefix(text, "System: ")
	prompt := reader.Prompt{Identity: identity, Bytes: content.Size(), Attachments: int64(len(content.Attachments)), Injected: injected}
	if opensSession && p.Anchor.ID != "" { // it is written again, under the same id, after a rewind or a resume
		return
	}
	p.Held = &heldPrompt{Prompt: prompt, content: content}
}

// steer takes what the user typed while a tool ran, which goes before its result.
func (p *parser) steer(identity reader.Identity, content kit.Content) {
	if !content.Opens("User steering update:", "User hints:") {
		return
	}
	p.Prompt(identity, kit.Text(content.Text[0]), false)
	_, rest, _ := strings.Cut(jsonrec.Text(content.Text[0]), "<user_input>\n")
	if end := strings.LastIndex(rest, "\n</user_input>"); end >= 0 {
		p.Script.Show(identity.ID, transcript.User, identity.Time, kit.Text(jsonrec.Quote(rest[:end])))
	}
	p.Script.MarkMidTurn(identity.ID)
}

// putHeld takes the held message for a prompt.
func (p *parser) putHeld() {
	if p.Held != nil {
		p.PutPrompt(p.Held.Prompt, p.Held.content)
		p.Held = nil
	}
}

func (p *parser) reply(m *message, identity reader.Identity, content kit.Content) error {
	if p.Restating && m.Tokens == nil {
		p.Mark(m.ID)
		return nil
	}
	p.Restating = false
	if p.isMaskedCopy(m, content) {
		p.patch([]message{*m})
		p.answer(m)
		return nil
	}
	turn := reader.Turn{Identity: identity, Provider: "google", Model: m.Model}
	err := m.Tokens.charge(&turn)
	p.judgeCompaction(&turn)
	p.Reply(&turn, content)
	// Older releases give a reply's tool calls a message of their own, without tokens.
	if m.Tokens != nil || m.Model != "" && (p.LogsHistory || content.Size() > 0) {
		p.NoteIfUncounted(&turn)
	}
	p.answer(m)
	return err
}

// isMaskedCopy reports whether a message has been read before, with the results
// that the model was sent, and is now written again without some of them.
func (p *parser) isMaskedCopy(m *message, content kit.Content) bool {
	if !slices.ContainsFunc(content.Uses, func(use kit.Use) bool { return use.Lossy }) {
		return false
	}
	p.NeedWhole()
	return p.Knows(m.ID)
}

func (p *parser) answer(m *message) {
	for i := range m.ToolCalls {
		if call := &m.ToolCalls[i]; call.finished() {
			p.Answer(call.ID, call.result())
		}
	}
}
