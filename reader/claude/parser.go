package claude

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// maxInline is how many subagents inside one main log are followed at a time.
const maxInline = 32

// logState is all that one pass over a log hands to the next.
type logState struct {
	// Main is the conversation that the log is named after.
	Main thread `json:"main"`
	// Inline are the subagents that older releases wrote into the main log.
	Inline    []*thread `json:"inline,omitempty"`
	TitleRank int       `json:"titleRank,omitempty"`
	// Damaged means that some line could not be read.
	Damaged bool `json:"damaged,omitempty"`
	// Account says who pays. The row that gives it has no time.
	Account string `json:"account,omitempty"`
	// Tip has the latest rows, as far back as the last typed prompt.
	Tip []reader.Hash `json:"tip,omitempty"`
	// AwaitedLeaves are the rows that would make a summary this log's own.
	AwaitedLeaves []reader.Hash `json:"awaitedLeaves,omitempty"`
	// Lacking is a forked session whose log did not have what was needed of it.
	// This log is read again when that one's stamp changes.
	Lacking      string      `json:"lacking,omitempty"`
	LackingStamp reader.Hash `json:"lackingStamp,omitempty"`
}

// parser folds the rows of one log into records.
type parser struct {
	logState
	*kit.File
	ctx       context.Context
	agentID   string
	calls     []summaryCall
	callsRead reader.LogRead
	// echo is the row inside a progress row.
	row, echo *row

	chain     kit.Chain
	summaries []summary
	queue     queue
}

// parsers lets one log use the memory that another has needed.
var parsers = sync.Pool{New: func() any { return &parser{row: &row{}, echo: &row{}} }}

func newParser(ctx context.Context, file *kit.File) *parser {
	path := file.Path
	p := parsers.Get().(*parser)
	*p = parser{File: file, ctx: ctx, agentID: agentOf(path), row: p.row, echo: p.echo, chain: p.chain.Emptied()}
	if p.agentID != "" {
		p.Agent, p.Title = readMeta(path)
	} else if id := stem(path); jsonl.IsUUID(id) {
		p.Begin(id, reader.Session{})
	}
	// Most sessions have no such file, and a bad one is reported as a unit of its own.
	calls, _, _ := loadCalls(ctx, callsPath(path), &p.callsRead)
	p.calls = slices.DeleteFunc(calls, func(call summaryCall) bool { return call.agentID != p.agentID })
	return p
}

// companions fingerprints what the records take from other files.
func (p *parser) companions() reader.Hash {
	key := jsonrec.Key(p.Agent + strconv.FormatBool(p.callsRead.Damaged))
	for _, call := range p.calls {
		key = jsonrec.Key(call.turn.ID, int64(key))
	}
	return key
}

func (p *parser) visit(line []byte, afterDamage bool) error {
	p.Damaged = p.Damaged || afterDamage
	if last := p.Main.lastResponse(); afterDamage && last != nil {
		last.Interrupted = true // or so the lost line may have said
	}
	r := p.row
	if err := r.decode(line); err != nil {
		return err
	}
	if p.Script != nil && p.Session.ParentID == "" && !r.IsSidechain {
		p.followQueue(line)
	}
	switch r.Type {
	case "user", "assistant", "system":
		if p.AsOf == 0 && !r.hasIDs() { // another program's log
			return nil
		}
		if r.isConversation() {
			return p.converse(p.conversationOf(r), r)
		}
		p.note(r)
	case "attachment", "api-request-shape", "api-request-route", "pr-link":
		p.note(r)
	case "summary":
		p.noteSummary(r)
	case "ai-title":
		p.entitle(r.AITitle, aiTitle)
	case "custom-title":
		p.entitle(r.CustomTitle, customTitle)
	case "queue-operation":
		// In a fork this is the only early row that bears the fork's own time.
		if at, err := jsonl.Time(r.Timestamp, 0); err == nil && p.AsOf == 0 && p.Main.Created == 0 {
			p.Main.Created = at
		}
	case "progress":
		if !r.IsSidechain {
			p.follow(r, "", false)
		}
		return p.takeEcho(r)
	}
	return nil
}

// note takes a row that is no message, but says something of the conversation.
func (p *parser) note(r *row) {
	if r.SessionID == "" || r.IsSidechain && r.AgentID == "" && p.agentID == "" {
		return
	}
	s := p.conversationOf(r)
	if r.Type == "api-request-route" {
		p.Account = cmp.Or(accounts[r.Credential], p.Account)
		return
	}
	at, err := s.Time(r.Timestamp)
	if err != nil {
		return
	}
	s.row = r
	s.at = at
	switch {
	case r.Type == "attachment":
		s.attach()
	case r.Type == "api-request-shape":
		s.reshape()
	case r.Type == "pr-link":
		s.Note(at, reader.PullRequest, r.PullRequestURL)
	case r.Subtype == "microcompact_boundary":
		s.Prune(at, r.PruneMetadata.UseIDs...)
	}
	if r.Type == "system" || r.Type == "attachment" {
		s.finishLast()
	}
	if s.thread == &p.Main {
		p.follow(r, "", false)
	}
}

var accounts = map[string]string{"login": "plan", "key": "key"}

func (p *parser) converse(s step, r *row) error {
	at, err := s.Time(r.Timestamp)
	if err != nil {
		return err
	}
	if s.ID == "" {
		return errors.New("the row names no session")
	}
	s.row = r
	s.at = at
	s.Session.Project = cmp.Or(s.Session.Project, r.Cwd)
	recordID := "" // of the record that the row belongs to
	typed := false
	switch {
	case r.Type == "assistant":
		recordID, err = s.assistant(cmp.Or(r.AgentType, p.Agent))
	case r.Type == "user" && r.IsCompactSummary:
		s.summarised()
	case r.Type == "user":
		prompt, found := s.user(r.Message.Content)
		recordID = prompt.ID
		typed = found && (!prompt.Injected || jsonrec.Opens(commandIn(r), shellCommand))
	default:
		p.boundary(s)
		recordID = s.rowID()
	}
	if err != nil && !jsonrec.IsLackingCount(err) {
		return err
	}
	if s.Script != nil {
		s.transcribe(recordID, cmp.Or(r.AgentType, p.Agent))
	}
	s.advance()
	s.Note(at, reader.Account, p.Account)
	if s.thread == &p.Main {
		p.follow(r, recordID, typed)
	}
	return err
}
