package claude

import (
	"cmp"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// progress is the body of a progress row.
type progress struct {
	Type    string      `json:"type"`
	AgentID string      `json:"agentId"`
	Message jsonrec.Raw `json:"message"`
}

// takeEcho takes a subagent's message that older releases echoed in the
// parent's log. The subagent's own log has the better claim.
func (p *parser) takeEcho(outer *row) error {
	data := &outer.Progress
	if data.Type != "agent_progress" || data.AgentID == "" || len(data.Message) == 0 {
		return nil
	}
	if p.ID == "" {
		p.Begin(outer.SessionID, reader.Session{})
	}
	p.Launched(outer.ParentToolUseID, data.AgentID)
	inner := p.echo
	if err := inner.decode(data.Message); err != nil {
		return err
	}
	// Its records start with its first reply, and its transcript with the prompt before that.
	if inner.Type != "assistant" && (inner.Type != "user" || p.findInline(data.AgentID) == nil && !p.Transcribes()) {
		return nil
	}
	inner.Timestamp = cmp.Or(inner.Timestamp, outer.Timestamp)
	if p.Transcribes() {
		inner.UUID = cmp.Or(inner.UUID, outer.UUID)
	}
	inner.Cwd = outer.Cwd
	inner.Version = outer.Version
	inner.GitBranch = outer.GitBranch
	s := p.inline(data.AgentID)
	s.Echo = s.Echo || s.AsOf == 0
	if !s.Echo {
		return nil
	}
	return p.converse(s, inner)
}
