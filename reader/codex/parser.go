package codex

import (
	"cmp"
	"errors"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// thread is all that one pass over a log hands to the next.
type thread struct {
	// Started is the time of the log's first line.
	Started reader.Millis `json:"started,omitempty"`

	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	Tier     string `json:"tier,omitempty"`
	Effort   string `json:"effort,omitempty"`
	Cwd      string `json:"cwd,omitempty"`
	// CompactionHash differs between models that cannot share a history.
	CompactionHash string `json:"compactionHash,omitempty"`

	// Paused means that time has passed since the log was created.
	Paused bool `json:"paused,omitempty"`
	// Copying is set while the lines may be copies of another thread's.
	Copying bool `json:"copying,omitempty"`
	// SkippingCopy means that the copied lines are known to be the parent's, and
	// to lack their usage records. They give no records.
	SkippingCopy   bool  `json:"skippingCopy,omitempty"`
	OwnFromOrdinal int64 `json:"ownFromOrdinal,omitempty"`
	// Base is the history that precedes this log, until it has been consulted.
	Base *base `json:"base,omitempty"`
	// Continues means that the running total may not start from zero.
	Continues bool `json:"continues,omitempty"`
	// Lacking is a thread whose logs were consulted, and were missing, damaged
	// or cut short. This log is read again when their stamp changes.
	Lacking      string      `json:"lacking,omitempty"`
	LackingStamp reader.Hash `json:"lackingStamp,omitempty"`

	Task    task    `json:"task,omitzero"`
	Prompts int64   `json:"prompts,omitempty"`
	Billing billing `json:"billing,omitzero"`
	// Compaction is the latest one, until its task ends or makes another call.
	Compaction *reader.CompactionEvent `json:"compaction,omitempty"`
	Calls      []toolUse               `json:"calls,omitempty"`

	Unbilled unbilled              `json:"unbilled,omitzero"`
	Limits   []reader.LimitReading `json:"limits,omitempty"`
	// DamagedPast means that a line of the history that was consulted could not be read.
	DamagedPast bool `json:"damagedPast,omitempty"`
}

// parser folds the lines of one log into records.
type parser struct {
	thread
	*kit.File
	name logName
	// past is nil for a transcript, and when the log is itself being read as another's history.
	past *history
	*room
	at reader.Millis

	// commands spares parsing each one again when its event comes.
	commands map[reader.Hash]parsed

	// promptMarks has where each prompt of this pass began, unless it has been
	// rolled back. A rollback in a resumed pass needs the whole log.
	promptMarks []mark
	promptsRead int64
}

// room is memory that one log leaves to the next. Each field holds only its latest value.
type room struct {
	line line
	// decoded is a string that holds JSON, and joined the texts of a tool's output.
	decoded, joined []byte
}

var rooms = sync.Pool{New: func() any { return &room{} }}

func newParser(file *kit.File) *parser {
	return &parser{File: file, name: nameOf(file.Path), room: rooms.Get().(*room)}
}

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
	case "task_complete", "turn_complete":
		return (*parser).taskEnded
	case "turn_aborted":
		return (*parser).taskAborted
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
	case "thread_rolled_back":
		return (*parser).rolledBack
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
	case "thread_name_updated":
		return (*parser).named
	case "item/reasoning", "item/web_search_call", "item/tool_search_output", "item/additional_tools":
		return (*parser).sizeItem
	case "world_state":
		return (*parser).worldState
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
	if p.at, err = p.Time(l.Timestamp); err != nil {
		return err
	}
	if p.ID == "" && l.Type != "session_meta" {
		p.Begin(p.name.threadID, reader.Session{})
		if p.ID == "" {
			return errors.New("no session_meta line says whose log this is")
		}
	}
	p.Paused = p.Paused || p.AsOf != 0 && p.at-p.AsOf > burstGap
	if p.OwnFromOrdinal > 0 && l.Ordinal >= p.OwnFromOrdinal {
		p.endCopy()
	}
	err = handle(p, l.body())
	if err != nil && !jsonrec.IsLackingCount(err) {
		return err
	}
	p.Started = cmp.Or(p.Started, p.at)
	p.AsOf = max(p.AsOf, p.at)
	p.Session.Created = cmp.Or(p.Session.Created, p.at)
	return err
}

// lostLine allows for what a damaged line may have been.
func (p *parser) lostLine() {
	if p.ID == "" { // the lost line was session_meta, so assume a fork
		p.Begin(p.name.threadID, reader.Session{})
		p.Copying = true
		p.Continues = true
	}
	p.Billing.Unsure = p.Billing.Recorded
}
