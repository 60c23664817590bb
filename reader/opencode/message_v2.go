package opencode

import (
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// rowV2 is the data of a session_message row, of OpenCode 2 or of the second
// engine of late 1.x releases.
type rowV2[Content any] struct {
	Time  times  `json:"time"`
	Agent string `json:"agent"`
	Model struct {
		ProviderID string `json:"providerID"`
		ID         string `json:"id"`
	} `json:"model"`
	Content Content     `json:"content"`
	Finish  string      `json:"finish"`
	Cost    float64     `json:"cost"`
	Tokens  tokens      `json:"tokens"`
	Text    jsonrec.Raw `json:"text"`
	Summary jsonrec.Raw `json:"summary"`
	Status  string      `json:"status"`
	Reason  string      `json:"reason"`
}

type contentV2 struct {
	Type  string    `json:"type"`
	Name  string    `json:"name"`
	State toolState `json:"state"`
}

var rolesOfRows = map[string]role{"user": user, "synthetic": user, "assistant": assistant, "compaction": compaction}

func (d *decoder) row(data []byte) error {
	m := d.current
	if m.role = rolesOfRows[d.entry.rowType]; m.role == ignored {
		return nil
	}
	m.typed = d.entry.rowType == "user"
	var whole rowV2[[]contentV2]
	if d.skimmer.Decode(data, &whole) == nil {
		for i := range whole.Content {
			d.content(&whole.Content[i])
		}
		whole.Text, whole.Summary = d.skimmer.Whole(whole.Text), d.skimmer.Whole(whole.Summary)
		return whole.fill(m)
	}
	// Content of a shape that is new to us must not cost the turn.
	var bare rowV2[jsonrec.Raw]
	if err := jsonrec.Decode(data, &bare); err != nil {
		return err
	}
	return bare.fill(m)
}

func (v *rowV2[Content]) fill(m *message) error {
	m.created, m.textBytes = v.Time.Created, jsonrec.Size(v.Text)
	m.provider, m.model, m.agent, m.finish = v.Model.ProviderID, v.Model.ID, v.Agent, v.Finish
	switch m.role {
	case assistant:
		// A summary of 1.x that had no compaction part was migrated as such a row.
		m.open, m.isSummary = v.Time.Completed == 0, v.Agent == "compaction"
	case compaction:
		m.agent, m.isSummary, m.textBytes = "compaction", true, jsonrec.Size(v.Summary)
		m.trigger, m.outcome = triggerOf(v.Reason != "manual"), outcomeOfStatus(v.Status)
		m.open = m.outcome == reader.Pending
	default:
		return nil
	}
	billed, err := newCall(v.Tokens, v.Cost)
	if billed.usage.Total() > 0 {
		m.calls = []call{billed}
	}
	return err
}

func outcomeOfStatus(status string) reader.Outcome {
	switch status {
	case "completed", "": // the second engine writes its row only on success
		return reader.OK
	case "running", "pending":
		return reader.Pending
	}
	return reader.Failed
}

// rowPart reads a session_part row, which stands in for an element of content.
func (d *decoder) rowPart(data []byte) error {
	var content contentV2
	err := d.skimmer.Decode(data, &content)
	if err == nil {
		d.content(&content)
	}
	return err
}

func (d *decoder) content(c *contentV2) {
	if c.Type == "tool" || c.Type == "" && c.Name != "" {
		d.current.tools = append(d.current.tools, d.toolCall(c.Name, &c.State, true))
	}
}
