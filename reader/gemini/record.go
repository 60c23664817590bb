package gemini

import (
	"bytes"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/genai"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// record is one line of a log. Its keys tell which kind it is.
type record struct {
	header
	message
	Set *struct {
		header
		Messages []message `json:"messages"`
	} `json:"$set"`
	Patch *struct {
		Updates []message `json:"updates"`
	} `json:"$patch"`
	RewindTo string `json:"$rewindTo"`
}

type header struct {
	SessionID   string `json:"sessionId"`
	ProjectHash string `json:"projectHash"`
	StartTime   string `json:"startTime"`
	Kind        string `json:"kind"`
	Title       string `json:"summary"`
}

type message struct {
	ID        string      `json:"id"`
	Timestamp string      `json:"timestamp"`
	Type      string      `json:"type"`
	Content   jsonrec.Raw `json:"content"`
	Model     string      `json:"model"`
	Tokens    *tokens     `json:"tokens"`
	Thoughts  []struct {
		Description jsonrec.Raw `json:"description"`
	} `json:"thoughts"`
	ToolCalls []toolCall `json:"toolCalls"`
}

// content leaves out the calls among its parts, which are in ToolCalls too.
func (m *message) content() kit.Content {
	content := genai.Content(genai.PartsOf(m.Content))
	content.Uses = nil
	for _, thought := range m.Thoughts {
		content.Thinking = append(content.Thinking, thought.Description)
	}
	for i := range m.ToolCalls {
		content.Uses = append(content.Uses, m.ToolCalls[i].use())
	}
	return content
}

// tokens has the cached ones inside its input, and thoughts beside its output.
type tokens struct {
	Input    jsonrec.Count `json:"input"`
	Cached   jsonrec.Count `json:"cached"`
	Tool     jsonrec.Count `json:"tool"`
	Output   jsonrec.Count `json:"output"`
	Thoughts jsonrec.Count `json:"thoughts"`
}

func (t *tokens) charge(turn *reader.Turn) error {
	if t == nil {
		return nil
	}
	var counts jsonrec.Counts
	usage := reader.Usage{
		Input:     counts.Required("input", t.Input),
		CacheRead: counts.Required("cached", t.Cached),
		Output:    counts.Required("output", t.Output),
		Reasoning: counts.Optional("thoughts", t.Thoughts),
	}
	usage.Input = counts.Without(usage.Input, usage.CacheRead) + counts.Optional("tool", t.Tool)
	return kit.Charge(turn, usage, counts)
}

type toolCall struct {
	genai.Call
	Status  string      `json:"status"`
	Result  jsonrec.Raw `json:"result"`
	Display jsonrec.Raw `json:"resultDisplay"`
	AgentID string      `json:"agentId"`
}

func (c *toolCall) use() kit.Use {
	use := c.Use()
	use.Lossy = c.masked()
	if name, isMCP := strings.CutPrefix(c.Name, "mcp_"); isMCP {
		server, tool, _ := strings.Cut(name, "_")
		use.Name = reader.MCPTool(server, tool)
	} else if server, tool, isMCP := strings.Cut(c.Name, "__"); isMCP { // as early releases have it
		use.Name = reader.MCPTool(server, tool)
	}
	if c.AgentID != "" && use.Kind != reader.Subagent { // a subagent may be a tool of its own
		use.Kind = reader.Subagent
		use.Subject = c.Name
	}
	return use
}

func (c *toolCall) finished() bool {
	return c.Status == "success" || c.Status == "error" || c.Status == "cancelled"
}

func (c *toolCall) result() kit.Result {
	result := genai.Result(c.Status, genai.PartsOf(c.Result), c.Display)
	result.ChildID = c.AgentID
	if c.Name == "run_shell_command" && result.Outcome == reader.OK {
		result.Outcome = kit.OutcomeOf(exitedBadly(c.Result))
	}
	return result
}

// exitedBadly reads the lines that follow a command's output. Its status is "success" whatever its exit.
func exitedBadly(result jsonrec.Raw) bool {
	const label, longestEnding = `\nExit Code: `, 200
	ending := result[max(0, len(result)-longestEnding):]
	at := bytes.LastIndex(ending, []byte(label))
	if at < 0 {
		return false
	}
	code := ending[at+len(label):]
	return len(code) > 0 && code[0] >= '1' && code[0] <= '9'
}

// masked reports whether a result has been replaced by a note, to save context.
func (c *toolCall) masked() bool {
	if !bytes.Contains(c.Result, []byte("tool_output_masked")) {
		return false
	}
	answer := genai.Content(genai.PartsOf(c.Result))
	return slices.ContainsFunc(answer.Text, func(text jsonrec.Raw) bool { return jsonrec.Opens(text, "<tool_output_masked") })
}
