package cline

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

type parser struct {
	*kit.File
	head     head
	manifest manifest
	// summary is that of the latest compaction, until the messages reach its time.
	summary *message
	visited int
	// importedAt is when the session came from another agent, until the messages reach that time.
	importedAt reader.Millis
}

func read(ctx context.Context, file *kit.File) error {
	p := &parser{File: file}
	document, err := kit.ReadDocument(ctx, file.Path, &p.head)
	if err != nil {
		return err
	}
	if p.head.SessionID == "" && len(document.Messages) == 0 {
		file.Messages(document, nil)
		return nil
	}
	p.begin(ctx)
	if p.isTeammate() {
		p.Session.Created = startOfTask(document.Messages)
	}
	p.loadSummary(ctx)
	file.Messages(document, p.visit)
	p.endImport()
	if p.summary != nil {
		p.compact()
	}
	p.undoInOrigin(ctx)
	return nil
}

func (p *parser) begin(ctx context.Context) {
	id := p.head.SessionID
	parentID := p.head.Origin.ParentID
	if parentID == "" { // the file may be damaged, or of an early release
		parentID = parentInPath(p.Path)
	}
	if id == "" {
		id = strings.TrimPrefix(parentID+"__"+stem(p.Path), "__")
	}
	p.readCompanion(ctx, manifestPath(filepath.Dir(p.Path), cmp.Or(parentID, stem(p.Path))), &p.manifest)
	p.Begin(id, reader.Session{ParentID: parentID, Project: p.manifest.Cwd, Release: p.head.Origin.Version})
	if parentID != "" {
		p.Agent = p.head.Agent
		return
	}
	started, _ := jsonl.Time(p.manifest.StartedAt, 0) // zero if it is missing
	p.Session.Created = cmp.Or(startInID(id), started)
	p.AsOf = p.Session.Created
	p.Secondary = p.manifest.Cwd == ""
	p.importedAt, _ = jsonl.Time(p.manifest.Metadata.Import.At, 0) // likewise
	p.entitle()
}

func (p *parser) isTeammate() bool {
	return p.head.Agent == "teammate" || strings.Contains(p.ID, "__teamtask__")
}

// startOfTask gives the time of a teammate's latest prompt. Each task has a file
// of its own, which repeats the earlier ones if the conversation went on.
func startOfTask(messages []jsonrec.Raw) reader.Millis {
	for _, text := range slices.Backward(messages) {
		var m message
		if jsonrec.DecodeLeniently(text, &m) != nil || m.Role != "user" || m.isMidRun() || !m.Time.Plausible() {
			continue
		}
		if content, results := m.read(); len(results) == 0 && !m.isInjected(content) {
			return m.Time
		}
	}
	return 0
}

// endImport leaves the messages so far to the agent that they came from.
func (p *parser) endImport() {
	if p.importedAt != 0 {
		p.Disown()
		p.importedAt = 0
	}
}

// readCompanion gives the messages of a file that may be missing.
func (p *parser) readCompanion(ctx context.Context, path string, head any) []jsonrec.Raw {
	document, err := kit.ReadDocument(ctx, path, head)
	if err == nil {
		err = document.Damage
	}
	if err != nil {
		p.Doubt(path, err)
		return nil
	}
	return document.Messages
}

// loadSummary reads only the first message. The rest are copies of those that were kept.
func (p *parser) loadSummary(ctx context.Context) {
	messages := p.readCompanion(ctx, compactionPath(p.Path), &struct{}{})
	var first message
	if len(messages) == 0 || jsonrec.DecodeLeniently(messages[0], &first) != nil {
		return
	}
	if first.Metadata.Kind == "compaction_summary" && first.Metadata.GeneratedAt.Plausible() {
		p.summary = &first
	}
}

func (p *parser) compact() {
	at := p.summary.Metadata.GeneratedAt
	identity := p.Identity("compaction-"+strconv.FormatInt(int64(at), 10), at)
	p.Compact(reader.CompactionEvent{Identity: identity}, kit.Text(p.summary.Metadata.Summary), nil)
	p.summary = nil
}

func (p *parser) visit(text []byte) error {
	var m message
	p.visited++
	if err := jsonrec.DecodeLeniently(text, &m); err != nil {
		return err
	}
	m.Time = cmp.Or(m.Time, p.AsOf)
	if !m.Time.Plausible() {
		return errors.New("its time is missing or impossible")
	}
	if m.Time > p.importedAt {
		p.endImport()
	}
	if p.summary != nil && m.Time > p.summary.Metadata.GeneratedAt {
		p.compact()
	}
	p.noteStart(m.Time)
	identity := p.Identity(cmp.Or(m.ID, "message-"+strconv.Itoa(p.visited)), m.Time)
	if p.isTeammate() && identity.Origin == reader.Own { // the file may not have its own task yet
		identity.Origin = reader.Unmarked
	}
	content, results := m.read()
	if p.endsOldTask(&m, content) {
		defer p.Disown()
	}
	for i := range results {
		p.answer(&results[i])
	}
	switch {
	case m.Metadata.DisplayRole == "error":
		p.Fail(identity.ID, m.Time, content.Opening())
	case m.Role == "assistant":
		turn := reader.Turn{Identity: identity, Provider: m.Model.Provider, Model: m.Model.ID}
		err := m.Metrics.charge(&turn)
		p.Reply(&turn, content)
		if turn.Model != "" && !m.Metadata.DisplayOnly {
			p.NoteIfUncounted(&turn)
		}
		return err
	case len(content.Text) > 0 || len(content.Attachments) > 0:
		p.prompt(identity, content, m.isInjected(content) || len(results) > 0)
		if m.isMidRun() {
			p.Script.MarkMidTurn(identity.ID)
		}
	}
	return nil
}

// noteStart dates from the first message what the files hold only the latest value of.
func (p *parser) noteStart(at reader.Millis) {
	if p.visited > 1 {
		return
	}
	p.Session.Created = cmp.Or(p.Session.Created, at)
	p.Note(at, reader.Branch, p.manifest.Metadata.Git.Branch)
	p.SetPrefix(at, reader.SystemPrompt, "", jsonrec.Size(p.head.SystemPrompt))
}

// undoInOrigin marks what /undo took back. It starts a new session with the
// messages that it kept, and leaves the old one whole.
func (p *parser) undoInOrigin(ctx context.Context) {
	originID := filepath.Base(p.manifest.Metadata.RestoredFrom)
	if p.manifest.Metadata.RestoredFrom == "" || p.Session.ParentID != "" || p.Log.Damaged {
		return
	}
	origin, err := kit.ReadDocument(ctx, filepath.Join(filepath.Dir(p.Path), "..", originID, originID+messagesSuffix), &struct{}{})
	if err != nil { // it is reported when it is read as a unit
		return
	}
	out := p.Records(originID)
	for _, text := range origin.Messages {
		var m message
		if jsonrec.DecodeLeniently(text, &m) != nil || m.ID == "" || m.Time > p.Session.Created || p.Knows(m.ID) {
			continue
		}
		if _, results := m.read(); len(results) == 0 {
			out.Undone = append(out.Undone, m.ID)
		}
	}
}
