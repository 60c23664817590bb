// Package genai reads the message parts of Google's API, and the tools and
// files that Gemini CLI and its fork Qwen Code have in common.
package genai

import (
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// Part is one block of a message.
type Part struct {
	Text       jsonrec.Raw `json:"text"`
	Thought    bool        `json:"thought"`
	InlineData *struct{}   `json:"inlineData"`
	FileData   *struct{}   `json:"fileData"`
	Call       *Call       `json:"functionCall"`
	Response   *Response   `json:"functionResponse"`
}

// Call is a request to use a tool.
type Call struct {
	ID   string      `json:"id"`
	Name string      `json:"name"`
	Args jsonrec.Raw `json:"args"`
}

// Response is a tool's answer.
type Response struct {
	ID   string `json:"id"`
	Body struct {
		Output jsonrec.Raw `json:"output"`
		Error  jsonrec.Raw `json:"error"`
	} `json:"response"`
	Attachments []struct{} `json:"parts"`
}

// PartsOf reads a string, one part, or a list of parts.
func PartsOf(content jsonrec.Raw) []Part {
	if jsonrec.IsText(content) {
		return []Part{{Text: content}}
	}
	if len(content) == 0 || content[0] != '{' {
		return jsonrec.Objects[Part](content, nil)
	}
	var part Part
	_ = jsonrec.DecodeLeniently(content, &part) // an unknown shape is an empty part
	return []Part{part}
}

// Content gathers what parts hold, tools' answers included.
func Content(parts []Part) (content kit.Content) {
	for _, part := range parts {
		switch {
		case part.Call != nil:
			content.Uses = append(content.Uses, part.Call.Use())
		case part.Response != nil:
			content.Text = append(content.Text, part.Response.text())
			content.Attach(len(part.Response.Attachments))
		case part.InlineData != nil, part.FileData != nil:
			content.Attach(1)
		case part.Thought:
			content.Thinking = append(content.Thinking, part.Text)
		default:
			content.Text = append(content.Text, part.Text)
		}
	}
	return content
}

// Failed reports whether the answer is an error.
func (r *Response) Failed() bool { return jsonrec.Size(r.Body.Error) > 0 }

func (r *Response) text() jsonrec.Raw {
	if r.Failed() {
		return r.Body.Error
	}
	return r.Body.Output
}

// Tools has those of both agents.
var Tools = kit.NewTools(kit.Tools{
	"read_file read_many_files": {Kind: reader.Read, Subject: "file_path absolute_path"},
	"replace edit":              {Kind: reader.Edit, Subject: "file_path", Old: "old_string", New: "new_string"},
	"write_file":                {Kind: reader.Edit, Subject: "file_path", Content: "content"},
	"run_shell_command":         {Kind: reader.Shell, Subject: "command", Folder: "dir_path directory"},
	"grep_search search_file_content list_directory": {Kind: reader.Search, Subject: "pattern", Folder: "dir_path path", Glob: "include_pattern include glob"},
	"glob": {Kind: reader.Search, Subject: "pattern", Folder: "dir_path path", Glob: "pattern"},
	"invoke_agent delegate_to_agent agent task": {Kind: reader.Subagent, Subject: "agent_name subagent_type"},
	"web_fetch":                  {Site: "url prompt"},
	"activate_skill skill":       {Subject: "name skill"},
	"google_web_search":          {Item: reader.WebSearch},
	"ask_user ask_user_question": {Item: reader.Question},
	"write_todos todo_write task_create task_update task_list": {Item: reader.Todo},
})

// Use says what a call asks for.
func (c *Call) Use() kit.Use { return Tools.Use(c.ID, c.Name, c.Args) }

var notices = kit.Notices{
	{At: kit.AtStart, Clue: "Output too large. ", Pattern: `^"Output too large\. Showing first`},
	// The rest are Qwen Code's.
	kit.SavedToFile,
	{At: kit.AtStart, Clue: "Tool output was too large", Pattern: `^"Tool output was too large`},
	{At: kit.AtEnd, Clue: "truncated]", Pattern: `(?:\.\.\. \[truncated\]|\[\d+ lines? truncated\] \.\.\.)"$`},
}

// cutOf sizes a result that was cut by what the user was shown, which is whole.
func cutOf(content kit.Content, display jsonrec.Raw) kit.Cut {
	cut := notices.Find(content.Text...)
	if !cut.Made {
		return cut
	}
	if !jsonrec.IsText(display) {
		display = jsonrec.At(display, "output")
	}
	if shown := jsonrec.Size(display); shown > content.Size() {
		cut.Whole = max(cut.Whole, shown)
	}
	return cut
}

// Result reads a finished call: its status, its answer, and what the user was shown.
func Result(status string, answer []Part, display jsonrec.Raw) kit.Result {
	result := kit.Result{Outcome: reader.OK, Content: Content(answer), Applied: applied(display)}
	result.Cut = cutOf(result.Content, display)
	for _, part := range answer {
		if part.Response != nil && part.Response.Failed() {
			result.Outcome = reader.Failed
		}
	}
	switch status {
	case "error":
		result.Outcome = reader.Failed
	case "cancelled":
		result.Outcome = reader.Interrupted
	}
	return result
}

func applied(display jsonrec.Raw) kit.Applied {
	var edit struct {
		Diff      string  `json:"fileDiff"`
		Before    *string `json:"originalContent"`
		After     *string `json:"newContent"`
		Truncated bool    `json:"truncatedForSession"`
	}
	// Any other tool shows a string, or an object without these fields.
	if jsonrec.DecodeLeniently(display, &edit) != nil || edit.Truncated {
		return kit.Applied{}
	}
	evidence := kit.Applied{Diff: edit.Diff}
	if edit.Before != nil && edit.After != nil {
		evidence.Versions = &kit.Versions{Before: *edit.Before, After: *edit.After}
	}
	return evidence
}
