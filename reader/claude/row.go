package claude

import (
	"strings"

	"github.com/burn/burn/reader/internal/jsonrec"
)

// row is one line of a log, with the fields of every type that is read.
type row struct {
	Type       string `json:"type"`
	Subtype    string `json:"subtype"`
	UUID       string `json:"uuid"`
	ParentUUID string `json:"parentUuid"`
	Timestamp  string `json:"timestamp"`
	SessionID  string `json:"sessionId"`
	Cwd        string `json:"cwd"`
	Version    string `json:"version"`

	IsSidechain bool   `json:"isSidechain"`
	AgentID     string `json:"agentId"`
	AgentType   string `json:"attributionAgent"`

	RequestID        string    `json:"requestId"`
	RequestSessionID string    `json:"requestSessionId"`
	ForkedFrom       *struct{} `json:"forkedFrom"`

	Message           message     `json:"message"`
	CostUSD           float64     `json:"costUSD"`
	IsAPIErrorMessage bool        `json:"isApiErrorMessage"`
	IsMeta            bool        `json:"isMeta"`
	IsCompactSummary  bool        `json:"isCompactSummary"`
	ToolUseResult     jsonrec.Raw `json:"toolUseResult"`
	ToolDenialKind    string      `json:"toolDenialKind"`

	CompactMetadata struct {
		Trigger string `json:"trigger"`
	} `json:"compactMetadata"`
	// Data is the body of a progress row.
	Data jsonrec.Raw `json:"data"`

	CustomTitle string `json:"customTitle"`
	AITitle     string `json:"aiTitle"`
	Summary     string `json:"summary"`
}

type message struct {
	ID         string  `json:"id"`
	Model      string  `json:"model"`
	StopReason string  `json:"stop_reason"`
	Usage      usage   `json:"usage"`
	Content    []block `json:"content"`
}

// block is one element of a message's content.
type block struct {
	Type     string      `json:"type"`
	Text     jsonrec.Raw `json:"text"`
	Thinking jsonrec.Raw `json:"thinking"`

	ID    string      `json:"id"`
	Name  string      `json:"name"`
	Input jsonrec.Raw `json:"input"`

	ToolUseID string      `json:"tool_use_id"`
	Content   jsonrec.Raw `json:"content"`
	IsError   bool        `json:"is_error"`
}

// decode replaces the row. A row of a type that is not read may hold anything.
func (r *row) decode(line []byte) error {
	*r = row{ToolUseResult: r.ToolUseResult[:0], Data: r.Data[:0]}
	if jsonrec.Decode(line, r) == nil {
		return nil
	}
	err := r.decodePlain(line)
	if err == nil {
		return nil
	}
	var head struct {
		Type    string `json:"type"`
		Subtype string `json:"subtype"`
	}
	if jsonrec.Decode(line, &head) != nil {
		return err
	}
	if *r = (row{Type: head.Type, Subtype: head.Subtype}); r.isConversation() {
		return err
	}
	*r = row{}
	return nil
}

// decodePlain allows for content that is one string. Most is a list of blocks,
// and decoding that along with its row saves a fifth of the time.
func (r *row) decodePlain(line []byte) error {
	var plain struct {
		row
		Message struct {
			message
			Content jsonrec.Raw `json:"content"`
		} `json:"message"`
	}
	err := jsonrec.Decode(line, &plain)
	if err == nil {
		*r = plain.row
		r.Message = plain.Message.message
		r.Message.Content, err = blocksOf(plain.Message.Content)
	}
	return err
}

func (r *row) isConversation() bool {
	return r.Type == "user" || r.Type == "assistant" || r.Type == "system" && r.Subtype == "compact_boundary"
}

// isSynthetic marks the row that stands in for a request that failed.
func (r *row) isSynthetic() bool { return r.Message.Model == "<synthetic>" || r.IsAPIErrorMessage }

// blocksOf reads content that is either a list of blocks or one string.
func blocksOf(content jsonrec.Raw) ([]block, error) {
	if len(content) > 0 && content[0] == '"' {
		return []block{{Type: "text", Text: content}}, nil
	}
	return jsonrec.List[block](content)
}

// resultBlocks reads a tool's result, taking any unknown shape for text.
func resultBlocks(result block) []block {
	blocks, err := blocksOf(result.Content)
	if err != nil {
		return []block{{Type: "text", Text: result.Content}}
	}
	return blocks
}

// textSize leaves images out, because their bytes say nothing of their tokens.
func textSize(blocks []block) int64 {
	var size int64
	for _, block := range blocks {
		size += jsonrec.Size(block.Text)
	}
	return size
}

// opensWith reports whether a JSON string starts with one of the prefixes.
func opensWith(text jsonrec.Raw, prefixes ...string) bool {
	head := string(text[:min(len(text), 80)])
	head = strings.Replace(strings.TrimPrefix(head, `"`), `\u003c`, "<", 1)
	for _, prefix := range prefixes {
		if strings.HasPrefix(head, prefix) {
			return true
		}
	}
	return false
}
