package codex

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// thread is all that one pass over a log hands to the next.
type thread struct {
	ID      string         `json:"id"`
	Session reader.Session `json:"session"`
	// Started and AsOf are the times of the log's first and latest lines.
	Started reader.Millis `json:"started,omitempty"`
	AsOf    reader.Millis `json:"asOf,omitempty"`
	Agent   string        `json:"agent,omitempty"`

	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	Tier     string `json:"tier,omitempty"`
	Cwd      string `json:"cwd,omitempty"`
	// CompactionHash differs between models that cannot share a history.
	CompactionHash string `json:"compactionHash,omitempty"`

	// Copying is set while the lines may be copies of another thread's.
	Copying bool `json:"copying,omitempty"`
	// Hollow means that the copies lack their usage records, and so cannot be
	// matched with their originals.
	Hollow         bool  `json:"hollow,omitempty"`
	OwnFromOrdinal int64 `json:"ownFromOrdinal,omitempty"`
	// Base is the history that precedes this log, until it has been consulted.
	Base *base `json:"base,omitempty"`
	// Lacking is a log that was consulted and not there.
	Lacking string `json:"lacking,omitempty"`

	Task    task    `json:"task,omitzero"`
	Prompts int64   `json:"prompts,omitempty"`
	Billing billing `json:"billing,omitzero"`
	// Compaction is the latest one, until its task ends or makes another call.
	Compaction *reader.CompactionEvent `json:"compaction,omitempty"`
	Calls      []toolUse               `json:"calls,omitempty"`
}

// parser folds the lines of one log into records.
type parser struct {
	thread
	name logName
	// past is nil when the log is itself being read as another's history.
	past *history
	line line
	at   reader.Millis
	out  jsonl.Records
}

func newParser(path string, past *history) *parser { return &parser{name: nameOf(path), past: past} }

type handler = func(*parser, *payload) error

// handlerOf gives nil for the kinds of line that are not read.
func handlerOf(kind string) handler {
	switch kind {
	case "session_meta":
		return (*parser).sessionMeta
	case "turn_context":
		return (*parser).turnContext
	case "thread_settings_applied":
		return (*parser).settingsApplied
	case "task_started", "turn_started":
		return (*parser).taskStarted
	case "task_complete", "turn_complete", "turn_aborted":
		return (*parser).taskEnded
	case "user_message", "UserMessage":
		return (*parser).typedPrompt
	case "item/message", "item/agent_message":
		return (*parser).message
	case "agent_message", "AgentMessage":
		return (*parser).spoke
	case "token_usage_record":
		return (*parser).usageRecord
	case "token_count":
		return (*parser).tokenCount
	case "compacted":
		return (*parser).compacted
	case "item/function_call", "item/custom_tool_call", "item/local_shell_call":
		return (*parser).toolCalled
	case "item/function_call_output", "item/custom_tool_call_output":
		return (*parser).toolAnswered
	case "CommandExecution", "exec_command_end":
		return (*parser).commandEnded
	case "FileChange", "patch_apply_end":
		return (*parser).patchEnded
	case "SubAgentActivity", "sub_agent_activity", "collab_agent_spawn_end":
		return (*parser).subagentStarted
	}
	return nil
}

func (p *parser) visit(text []byte, afterDamage bool) error {
	if afterDamage {
		p.lostLine()
	}
	l := &p.line
	if err := l.decode(text); err != nil {
		return err
	}
	handle := handlerOf(l.kind())
	if handle == nil {
		return nil
	}
	var err error
	if p.at, err = jsonl.Time(l.Timestamp, p.AsOf); err != nil {
		return err
	}
	if p.ID == "" && l.Type != "session_meta" {
		if p.ID = p.name.threadID; p.ID == "" {
			return errors.New("no session_meta line says whose log this is")
		}
	}
	if p.OwnFromOrdinal > 0 && l.Ordinal >= p.OwnFromOrdinal {
		p.endCopy()
	}
	if err := handle(p, l.body()); err != nil {
		return err
	}
	p.Started, p.AsOf = cmp.Or(p.Started, p.at), max(p.AsOf, p.at)
	p.Session.Created = cmp.Or(p.Session.Created, p.at)
	return nil
}

// lostLine allows for what a damaged line may have been.
func (p *parser) lostLine() {
	if p.ID == "" { // the line that says whether this is a fork
		p.ID, p.Copying = p.name.threadID, true
	}
	p.Billing.Unsure = p.Billing.Recorded
}

func (p *parser) sessionMeta(meta *payload) error {
	recorded := storesRecords(meta.Release)
	spawn := spawnOf(meta)
	if p.ID != "" && (p.AsOf != 0 || p.ID != meta.ID) {
		// Any later one is an ancestor's, and opens a copy of its history.
		if meta.ID != p.ID && p.Billing.Last.ID == "" {
			p.Copying, p.Hollow = true, p.Hollow || recorded && spawn.ParentID != ""
		}
		return nil
	}
	if p.ID = cmp.Or(meta.ID, p.name.threadID); p.ID == "" {
		return errors.New("the session has no id")
	}
	created, _ := jsonl.Time(meta.Timestamp, p.at) // the line's own time will do instead
	p.Session = reader.Session{ParentID: spawn.ParentID, Project: meta.Cwd, Release: meta.Release, Created: created}
	p.Agent, p.Provider, p.Cwd = spawn.Role, meta.Provider, meta.Cwd
	p.Base, p.OwnFromOrdinal, p.Billing.Recorded = meta.Base, meta.OwnFromOrdinal, recorded
	p.Copying = meta.Base == nil && (meta.ForkedFrom != "" || meta.OwnFromOrdinal > 0)
	p.Hollow = p.Copying && recorded && spawn.ParentID != ""
	if p.Hollow {
		p.Base = &base{LogID: cmp.Or(meta.ForkedFrom, spawn.ParentID)}
	}
	if meta.Base != nil && (p.name.revertID != "" || meta.Base.LogID == p.ID) {
		p.revert(meta.Base.Until)
	}
	return nil
}

// storesRecords reports whether a release is known to write token_usage_record.
func storesRecords(release string) bool {
	var major, minor int
	_, err := fmt.Sscanf(release, "%d.%d", &major, &minor)
	return err == nil && (major > 0 || minor >= 154)
}

// spawn says who started a subagent, and as what.
type spawn struct {
	ParentID string `json:"parent_thread_id"`
	Role     string `json:"agent_role"`
}

func spawnOf(meta *payload) spawn {
	var source struct {
		Subagent jsonrec.Raw `json:"subagent"`
	}
	var subagent struct {
		Spawn spawn `json:"thread_spawn"`
	}
	// Either may be a string: the program that ran Codex, or a built-in subagent's name.
	_ = jsonrec.Decode(meta.Source, &source)
	_ = jsonrec.Decode(source.Subagent, &subagent)
	return spawn{
		ParentID: cmp.Or(meta.ParentID, subagent.Spawn.ParentID),
		Role:     cmp.Or(meta.AgentRole, subagent.Spawn.Role, jsonrec.Text(source.Subagent)),
	}
}

func (p *parser) turnContext(context *payload) error {
	p.Model, p.Cwd = cmp.Or(context.Model, p.Model), cmp.Or(context.Cwd, p.Cwd)
	p.Session.Project = cmp.Or(p.Session.Project, p.Cwd)
	p.CompactionHash = jsonrec.Text(context.CompactionHash)
	p.billOldModel()
	return nil
}

func (p *parser) settingsApplied(event *payload) error {
	if event.ThreadID == p.ID {
		p.endCopy()
	}
	p.Provider, p.Tier = cmp.Or(event.Settings.Provider, p.Provider), event.Settings.Tier
	if p.Tier == "default" || p.Tier == "auto" {
		p.Tier = ""
	}
	return nil
}

// endCopy notes that the thread's own part of the log has begun.
func (p *parser) endCopy() {
	if p.Copying && p.Billing.Last.Origin != reader.Unmarked {
		p.Calls = nil
	}
	p.Copying, p.Hollow, p.OwnFromOrdinal = false, false, 0
}

// identity leaves it to the ledger to find the original of a possible copy,
// since older logs do not say where their copies end.
func (p *parser) identity(id string, key reader.Hash) reader.Identity {
	identity := reader.Identity{ID: id, Time: p.at, Key: key}
	if p.Copying {
		identity.Origin = reader.Unmarked
	}
	return identity
}

func (p *parser) batches() []reader.Batch {
	if p.AsOf == 0 {
		return nil
	}
	batch := p.out.Batch
	batch.SessionID, batch.AsOf, batch.Session = p.ID, p.AsOf, &p.Session
	return []reader.Batch{batch}
}
