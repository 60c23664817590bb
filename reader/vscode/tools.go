package vscode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

var tools = kit.NewTools(kit.Tools{
	"read_file":                         {Kind: reader.Read, Subject: "path"},
	"execute_command":                   {Kind: reader.Shell, Subject: "command", Folder: "cwd"},
	"write_to_file write_file new_rule": {Kind: reader.Edit, Subject: "path absolutePath", Content: "content"},
	"replace_in_file apply_diff":        {Kind: reader.Edit, Subject: "path absolutePath"},
	"edit edit_file search_replace":     {Kind: reader.Edit, Subject: "file_path target_file", Old: "old_string", New: "new_string"},
	"search_and_replace":                {Kind: reader.Edit, Subject: "path file_path", Old: "search", New: "replace", List: "operations"},
	"insert_content":                    {Kind: reader.Edit, Subject: "path", Old: "search", New: "content"},
	"apply_patch":                       {Kind: reader.Edit, Patch: "patch"},
	"search_files codebase_search":      {Kind: reader.Search, Subject: "regex query", Folder: "path"},
	"list_files":                        {Kind: reader.Search, Subject: "path", Folder: "path"},
	"list_code_definition_names":        {Kind: reader.Search, Subject: "path", Folder: "path"},
	"new_task use_subagents":            {Kind: reader.Subagent, Subject: "mode"},
	"web_fetch":                         {Item: reader.WebFetch, Site: "url"},
	"update_todo_list":                  {Item: reader.Todo},
	"read_command_output":               {Item: "shell"},
	"skill use_skill":                   {Subject: "skill skill_name"},
	// These are listed so that they are found in a reply's text.
	"use_mcp_tool access_mcp_resource browser_action web_search switch_mode fetch_instructions": {},
	"run_slash_command generate_image load_mcp_documentation delete_file":                       {},
})

// speech has the tools by which the model only talks. The chat has what they say.
var speech = []string{
	"attempt_completion", "ask_followup_question", "plan_mode_respond", "plan_mode_response", "act_mode_respond", "summarize_task", "condense",
}

// request is one call of a tool. It is a use for each file that it names, and none if it is speech.
type request struct {
	// id is the provider's. A request that was written as XML has none.
	id          string
	uses        []kit.Use
	createdFile bool
}

func requestsIn(reply *message, turnID string, createdFile bool) (requests []request) {
	var blocks, written []kit.Block
	for _, block := range kit.Blocks(reply.Content) {
		switch block.Type {
		case "tool_use":
			blocks = append(blocks, block)
		case "text":
			written = append(written, requestsInText(jsonrec.Text(block.Text))...)
		}
	}
	if len(blocks) == 0 {
		blocks = written
	}
	for i, block := range blocks {
		r := request{id: block.ID, createdFile: createdFile}
		for j, input := range inputsOf(&block) {
			r.uses = append(r.uses, useOf(fmt.Sprint(turnID, ".", i, ".", j), block.Name, input))
		}
		requests = append(requests, r)
	}
	return requests
}

func inputsOf(block *kit.Block) []jsonrec.Raw {
	const mostFiles = 100
	if slices.Contains(speech, block.Name) {
		return nil
	}
	each, _ := jsonrec.List[jsonrec.Raw](jsonrec.At(block.Input, "files"))
	takesFiles := block.Name == "read_file" || block.Name == "apply_diff"
	if takesFiles && len(each) > 0 && len(each) <= mostFiles {
		return each
	}
	return []jsonrec.Raw{block.Input}
}

func useOf(id, name string, input jsonrec.Raw) kit.Use {
	if server, tool, found := strings.Cut(strings.TrimPrefix(name, "mcp--"), "--"); found {
		name = reader.MCPTool(server, tool)
	}
	use := tools.Use(id, name, input)
	switch name {
	case "use_mcp_tool":
		server := jsonrec.TextAt(input, "server_name")
		tool := jsonrec.TextAt(input, "tool_name")
		if isName(server) && isName(tool) {
			use.Name = reader.MCPTool(server, tool)
		}
	case "replace_in_file", "apply_diff":
		use.Edit = editIn(jsonrec.TextAt(input, "diff"))
	case "apply_patch":
		use.Edit.Patch = cmp.Or(use.Edit.Patch, jsonrec.TextAt(input, "input"))
	case "search_and_replace":
		if jsonrec.Present(jsonrec.At(input, "old_string")) { // it became another name for this
			use.Edit = tools.Use(id, "edit", input).Edit
		}
	case "new_task":
		if use.Subject == "" { // Cline's offers to start afresh
			use.Kind = reader.Other
		}
	}
	return use
}

func isName(text string) bool {
	const longest = 100
	return text != "" && len(text) <= longest && !strings.Contains(text, "\n")
}

// Roo Code puts line numbers after SEARCH.
var searchAndReplace = reader.Pattern(`(?ms)^[-<]{3,} SEARCH>?\r?\n(?::\w+_line:.*?^-{3,}\r?\n)?(.*?)^={3,}\r?\n(.*?)^[+>]{3,} REPLACE`)

func editIn(diff string) kit.Edit {
	var before, after []string
	for _, match := range searchAndReplace().FindAllStringSubmatch(diff, -1) {
		before = append(before, match[1])
		after = append(after, match[2])
	}
	if len(before) == 0 {
		return kit.Edit{}
	}
	return kit.Replacing(strings.Join(before, ""), strings.Join(after, ""))
}
