package codex

import (
	"strconv"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// line is one record of a log.
type line struct {
	Timestamp string `json:"timestamp"`
	// Ordinal is the line's place in the thread's history. Legacy logs have none.
	Ordinal int64   `json:"ordinal"`
	Type    string  `json:"type"`
	Payload payload `json:"payload"`
	// Metadata has the most tokens of a tool's output that are sent. The log may have more.
	Metadata struct {
		Limit uint32 `json:"fallback_token_limit_override"`
	} `json:"metadata"`
}

// payload has the fields of every type of record that is read.
type payload struct {
	Type     string `json:"type"`
	ID       string `json:"id"`
	ThreadID string `json:"thread_id"`
	TaskID   string `json:"turn_id"`
	Model    string `json:"model"`
	Cwd      string `json:"cwd"`

	// session_meta
	Timestamp      string      `json:"timestamp"`
	Release        string      `json:"cli_version"`
	Provider       string      `json:"model_provider"`
	ForkedFrom     string      `json:"forked_from_id"`
	ParentID       string      `json:"parent_thread_id"`
	Source         jsonrec.Raw `json:"source"`
	Role           string      `json:"role"`
	AgentRole      string      `json:"agent_role"`
	Base           *base       `json:"history_base"`
	OwnFromOrdinal int64       `json:"subagent_history_start_ordinal"`
	Git            struct {
		Branch string `json:"branch"`
		Remote string `json:"repository_url"`
	} `json:"git"`
	Instructions jsonrec.Raw `json:"base_instructions"`

	// world_state and additional_tools
	State jsonrec.Raw `json:"state"`
	Tools jsonrec.Raw `json:"tools"`

	// thread_name_updated
	ThreadName string `json:"thread_name"`

	// turn_context, task_started, task_complete and thread_settings_applied
	Effort         string      `json:"effort"`
	CompactionHash jsonrec.Raw `json:"comp_hash"`
	Attribution    *struct{}   `json:"turn_attribution"`
	ContextWindow  int64       `json:"model_context_window"`
	Error          jsonrec.Raw `json:"error"`
	Settings       struct {
		Provider string `json:"model_provider_id"`
		Tier     string `json:"service_tier"`
	} `json:"thread_settings"`

	// token_usage_record and token_count
	ResponseID string      `json:"response_id"`
	Usage      loggedUsage `json:"usage"`
	Info       *struct {
		Total         *loggedUsage `json:"total_token_usage"`
		Last          *loggedUsage `json:"last_token_usage"`
		ContextWindow int64        `json:"model_context_window"`
	} `json:"info"`
	Limits *rateLimits `json:"rate_limits"`

	// compacted
	SummaryID     string      `json:"compaction_response_id"`
	WindowID      jsonrec.Raw `json:"window_id"`
	SummaryRecord *payload    `json:"latest_token_usage_record"`

	// thread_rolled_back
	Prompts int `json:"num_turns"`

	// messages
	Message jsonrec.Raw `json:"message"`
	Content jsonrec.Raw `json:"content"`
	Summary jsonrec.Raw `json:"summary"`

	// tool calls and their outputs
	CallID    string      `json:"call_id"`
	Namespace string      `json:"namespace"`
	Name      string      `json:"name"`
	Arguments jsonrec.Raw `json:"arguments"`
	Input     jsonrec.Raw `json:"input"`
	Action    jsonrec.Raw `json:"action"`
	Output    jsonrec.Raw `json:"output"`

	// item_completed wraps in Item what older events have at the top.
	Item       *payload              `json:"item"`
	Command    jsonrec.Raw           `json:"command"`
	Parsed     []parsedCommand       `json:"parsed_cmd"`
	ExitCode   int                   `json:"exit_code"`
	Printed    jsonrec.Raw           `json:"aggregated_output"`
	Status     jsonrec.Raw           `json:"status"`
	Success    *bool                 `json:"success"`
	Changes    map[string]fileChange `json:"changes"`
	ChildID    string                `json:"agent_thread_id"`
	OldChildID string                `json:"new_thread_id"`
}

// outcome is that of the command or the patch that an event ends.
func (event *payload) outcome(failed bool) reader.Outcome {
	status := jsonrec.Text(event.Status)
	if status == "declined" {
		return reader.Interrupted
	}
	return kit.OutcomeOf(failed || status == "failed")
}

// base says which part of another log a log continues.
type base struct {
	// LogID is a thread's id, or the second id in the name of a revert's log.
	LogID string `json:"thread_id"`
	Until int64  `json:"end_ordinal_exclusive"`
}

// kind is the most specific type that the line has.
func (l *line) kind() string {
	switch l.Type {
	case "response_item":
		return "item/" + l.Payload.Type
	case "event_msg":
		return l.body().Type
	}
	return l.Type
}

// body is the part of the line that its kind describes.
func (l *line) body() *payload {
	if l.Type == "event_msg" && l.Payload.Type == "item_completed" && l.Payload.Item != nil {
		return l.Payload.Item
	}
	return &l.Payload
}

// decode replaces the line.
func (l *line) decode(text []byte) error {
	// The memory of the fields that can be large is reused.
	item := l.Payload.Item
	if item == nil {
		item = &payload{}
	}
	if item.Type != "" || l.Payload.Type == "item_completed" {
		*item = payload{Printed: item.Printed[:0], Content: item.Content[:0], Command: item.Command[:0]}
	}
	last := &l.Payload
	*l = line{Payload: payload{
		Item:      item,
		Output:    last.Output[:0],
		Content:   last.Content[:0],
		Message:   last.Message[:0],
		Arguments: last.Arguments[:0],
		Input:     last.Input[:0],
		Printed:   last.Printed[:0],
		Summary:   last.Summary[:0],
		Command:   last.Command[:0],
	}}
	return jsonrec.DecodeLeniently(text, l)
}

// madeID names a record that Codex gave no id.
func madeID(kind string, key reader.Hash) string {
	return kind + "-" + strconv.FormatUint(uint64(key), 16)
}
