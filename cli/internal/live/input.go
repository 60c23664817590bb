package live

import (
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/burn/burn/reader"
)

// maxInput is the most that is read of an agent's JSON, which may hold a pasted file.
const maxInput = 16 << 20

// Input is what Claude Code, Codex and burn's plugin give a hook or a status line.
// A number is untyped where one that is missing or malformed must not be taken for zero.
type Input struct {
	SessionID string `json:"session_id"`
	Log       string `json:"transcript_path"`
	Folder    string `json:"cwd"`

	// These are a hook's.
	Event   string `json:"hook_event_name"`
	Prompt  string `json:"prompt"`
	TaskID  string `json:"turn_id"`
	AgentID string `json:"agent_id"`
	// Sender is who sent the prompt, where the agent says.
	Sender string `json:"source"`
	// FromPlugin is set by burn's own plugin for OpenCode.
	FromPlugin bool `json:"opencode"`

	// These are a status line's. A hook's model is a string, and so is left empty.
	Model struct {
		ID string `json:"id"`
	} `json:"model"`
	Cost struct {
		USD any `json:"total_cost_usd"`
	} `json:"cost"`
	Window struct {
		Usage *struct {
			Input      int64 `json:"input_tokens"`
			Output     int64 `json:"output_tokens"`
			CacheRead  int64 `json:"cache_read_input_tokens"`
			CacheWrite int64 `json:"cache_creation_input_tokens"`
		} `json:"current_usage"`
	} `json:"context_window"`
	Cache struct {
		Life string `json:"ttl"`
		// Expires is in seconds.
		Expires int64 `json:"expires_at"`
	} `json:"prompt_cache"`
	Limits map[string]window `json:"rate_limits"`
}

// ReadObject reads one JSON object, and does not wait for the stream to end.
func ReadObject(stream io.Reader) ([]byte, error) {
	text := transform.NewReader(io.LimitReader(stream, maxInput), unicode.BOMOverride(transform.Nop))
	var object json.RawMessage
	if json.NewDecoder(text).Decode(&object) != nil || object[0] != '{' {
		return nil, errors.New("stdin is not an agent's JSON object of at most 16 MiB")
	}
	return object, nil
}

// ParseInput leaves out a field of the wrong type and keeps the rest, as only
// the standard library's decoder does.
func ParseInput(object []byte) *Input {
	in := &Input{}
	_ = json.Unmarshal(object, in)
	return in
}

// Source names the agent that is calling.
func (in *Input) Source() string {
	if in.FromPlugin {
		return "opencode"
	}
	if in.TaskID != "" || strings.HasPrefix(filepath.Base(in.Log), "rollout-") {
		return "codex"
	}
	return "claude-code"
}

// amend puts what the agent says of its last call over what the log has so far.
func (in *Input) amend(c conversation) conversation {
	stated := in.Window.Usage
	if stated == nil {
		return c
	}
	usage := reader.Usage{Input: stated.Input, Output: stated.Output, CacheRead: stated.CacheRead, CacheWrite: stated.CacheWrite}
	switch {
	case usage.Check() != nil:
		return c
	case usage.Context() == 0: // just compacted
		return conversation{}
	case c.Time == 0:
		c.moveTo(&reader.Turn{Provider: "anthropic", Model: strings.TrimSuffix(in.Model.ID, "[1m]"), Usage: usage})
	}
	c.Context = usage.Context()
	c.Reply = usage.Output
	life, _ := time.ParseDuration(in.Cache.Life) // zero if it is absent
	expires := reader.Millis(in.Cache.Expires * 1000)
	if life > 0 && expires.Plausible() {
		c.Life = life
		c.Time = max(c.Time, expires-reader.Millis(life.Milliseconds()))
	}
	return c
}
