package copilot

import (
	"cmp"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

type toolRequest struct {
	ID        string      `json:"toolCallId"`
	Name      string      `json:"name"`
	Arguments jsonrec.Raw `json:"arguments"`
	Server    string      `json:"mcpServerName"`
	Tool      string      `json:"mcpToolName"`
}

var tools = kit.NewTools(kit.Tools{
	"skill":                   {Subject: "skill"},
	"view":                    {Kind: reader.Read, Subject: "path"},
	"edit str_replace insert": {Kind: reader.Edit, Subject: "path", Old: "old_str", New: "new_str"},
	"create":                  {Kind: reader.Edit, Subject: "path", Content: "file_text"},
	"apply_patch":             {Kind: reader.Edit, Patch: "input"},
	"bash powershell":         {Kind: reader.Shell, Subject: "command"},
	"grep rg":                 {Kind: reader.Search, Subject: "pattern", Folder: "paths path", Glob: "glob"},
	"glob":                    {Kind: reader.Search, Subject: "pattern", Folder: "paths path", Glob: "pattern"},
	"task":                    {Kind: reader.Subagent, Subject: "agent_type"},
	"web_fetch":               {Site: "url"},
	"ask_user":                {Item: reader.Question},
})

var notices = kit.Notices{
	{At: kit.AtStart, Clue: " too large to read at once", Pattern: `^"(?:File|Output) too large to read at once \(` + kit.SizeInUnits},
	{At: kit.AtEnd, Clue: "[Output truncated. ", Pattern: `\[Output truncated\. Use view_range`},
	{At: kit.AtEnd, Clue: "see original output for full results]", Pattern: `\[omitted \d+ match`},
}

func (r *toolRequest) use() kit.Use {
	switch {
	case r.Server != "":
		return tools.Use(r.ID, reader.MCPTool(r.Server, cmp.Or(r.Tool, strings.TrimPrefix(r.Name, r.Server+"-"))), r.Arguments)
	case r.Name == "str_replace_editor": // early releases have one tool for files
		use := tools.Use(r.ID, jsonrec.TextAt(r.Arguments, "command"), r.Arguments)
		use.Name = r.Name
		return use
	}
	return tools.Use(r.ID, r.Name, r.Arguments)
}

type toolOutcome struct {
	Result struct {
		Content     jsonrec.Raw `json:"content"`
		Detailed    jsonrec.Raw `json:"detailedContent"`
		Attachments []struct{}  `json:"binaryResultsForLlm"`
	} `json:"result"`
	// Error is an object for a tool, and a string for a compaction.
	Error jsonrec.Raw `json:"error"`
}

func (d *data) toolResult() kit.Result {
	result := kit.Result{Outcome: kit.OutcomeOf(!d.Success || exitedBadly(d.Result.Content)), Content: kit.Text(d.Result.Content)}
	result.Content.Attach(len(d.Result.Attachments))
	if len(d.Result.Content) == 0 {
		result.Content.Text[0] = jsonrec.At(d.Error, "message")
	}
	result.Cut = notices.Find(result.Content.Text...)
	if code := jsonrec.TextAt(d.Error, "code"); code == "rejected" || code == "denied" {
		result.Outcome = reader.Interrupted
	}
	// A read has a diff too, which changes nothing. In 1.0.65 a new file's has a line too many.
	if jsonrec.Opens(d.Result.Content, "File ", "Modified ", "Added ") {
		result.Applied.Diff = jsonrec.Text(d.Result.Detailed)
	}
	result.Applied.Created = jsonrec.Opens(d.Result.Content, "Created file ")
	return result
}

// exitedBadly reads the note that ends a command's output, such as "<exited with exit code 1>".
// Its call succeeds whatever its exit.
func exitedBadly(output jsonrec.Raw) bool {
	const longestNote = 40
	ending := string(output[max(0, len(output)-longestNote):])
	_, code, found := strings.Cut(ending, " with exit code ")
	return found && !strings.HasPrefix(code, "0") && strings.Contains(strings.ReplaceAll(code, `\u003e`, ">"), ">")
}
