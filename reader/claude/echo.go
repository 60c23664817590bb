package claude

import (
	"cmp"
	"slices"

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
	p.Main.ID = cmp.Or(p.Main.ID, outer.SessionID)
	p.Main.Waiting.Launched(p.file.Records(p.Main.ID), outer.ParentToolUseID, data.AgentID)
	inner := rows.Get().(*row)
	defer rows.Put(inner)
	if err := inner.decode(data.Message); err != nil {
		return err
	}
	if inner.Type != "assistant" && (inner.Type != "user" || !p.hasInline(data.AgentID)) {
		return nil
	}
	inner.Timestamp = cmp.Or(inner.Timestamp, outer.Timestamp)
	inner.Cwd = outer.Cwd
	inner.Version = outer.Version
	inner.GitBranch = outer.GitBranch
	c := p.inline(data.AgentID)
	c.Echo = c.Echo || c.AsOf == 0
	if !c.Echo {
		return nil
	}
	return p.converse(c, inner)
}

func (p *parser) hasInline(id string) bool {
	return slices.ContainsFunc(p.Inline, func(c *conversation) bool { return c.ID == id })
}
