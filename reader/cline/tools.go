package cline

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/internal/release"
	"github.com/burn/burn/reader/internal/unified"
)

// maxItems is how many of the files or commands of one call are told apart.
const maxItems = 100

var tools = kit.NewTools(kit.Tools{
	"read_files":        {Kind: reader.Read, Subject: "path"},
	"run_commands":      {Kind: reader.Shell, Subject: "command"},
	"editor":            {Kind: reader.Edit, Subject: "path", Old: "old_text", New: "new_text"},
	"apply_patch":       {Kind: reader.Edit, Patch: "input"},
	"search_codebase":   {Kind: reader.Search, Folder: "path"},
	"spawn_agent":       {Kind: reader.Subagent},
	"fetch_web_content": {Item: reader.WebFetch},
})

var notices = kit.Notices{
	{At: kit.AtEnd, Clue: "[Showing lines ", Pattern: `\[Showing lines ` + kit.KeptLines + `\+?(?: lines)?\. Use start_line`},
	{At: kit.InMiddle, Clue: "[... output truncated: ", Pattern: `output truncated: (?P<bytes>\d+) chars total`},
}

// Cline stores more of a command's output than it sends, and leaves no notice of that.
const (
	mostSent     = 8000
	mostSentFrom = "3.0.76"
)

// itemID names an item of a call's list. The first has the call's own id.
func itemID(useID string, index int) string {
	if index == 0 {
		return useID
	}
	return useID + "." + strconv.Itoa(index+1)
}

// usesOf gives a use for each file that a call reads, and each command that it runs.
func usesOf(call *kit.Block) (uses []kit.Use) {
	items, _ := jsonrec.List[jsonrec.Raw](jsonrec.At(call.Input, "files"))
	if call.Name == "run_commands" {
		items, _ = jsonrec.List[jsonrec.Raw](jsonrec.At(call.Input, "commands"))
	}
	if len(items) == 0 || len(items) > maxItems || call.Name != "read_files" && call.Name != "run_commands" {
		items = []jsonrec.Raw{call.Input}
	}
	for i, item := range items {
		uses = append(uses, useOf(itemID(call.ID, i), call.Name, item))
	}
	return uses
}

// useOf takes a call's arguments, or one item of its list, which may be just a string.
func useOf(id, name string, input jsonrec.Raw) kit.Use {
	if server, tool, isMCP := strings.Cut(name, "__"); isMCP {
		name = reader.MCPTool(server, tool)
	}
	use := tools.Use(id, name, input)
	switch name {
	case "read_files":
		use.Subject = cmp.Or(use.Subject, jsonrec.Text(input))
	case "run_commands":
		use.RunWords(append([]string{cmp.Or(use.Subject, jsonrec.Text(input))}, jsonrec.Texts(jsonrec.At(input, "args"))...))
	case "editor":
		if edit := use.Edit.Replaced; edit.Before == "" && !jsonrec.Present(jsonrec.At(input, "insert_line")) {
			use.Edit = kit.Edit{Written: &edit.After}
		}
	case "search_codebase":
		use.Subject = strings.Join(jsonrec.Texts(jsonrec.At(input, "queries")), "; ")
	case "spawn_agent":
		use.Subject = "subagent"
	case "fetch_web_content":
		use.Site = string(input)
	}
	return use
}

// item is what a built-in tool says of one file, command or query.
type item struct {
	Result  jsonrec.Raw `json:"result"`
	Error   jsonrec.Raw `json:"error"`
	Success *bool       `json:"success"`
	// These are for any other tool.
	Type string      `json:"type"`
	Text jsonrec.Raw `json:"text"`
}

// itemsOf reads a list of items, or a string that may hold one as JSON.
func itemsOf(content jsonrec.Raw) []item {
	if !jsonrec.IsText(content) {
		return jsonrec.Objects[item](content, nil)
	}
	var only item
	if jsonrec.DecodeLeniently([]byte(jsonrec.Text(content)), &only) != nil || only.Success == nil {
		only = item{Text: content}
	}
	return []item{only}
}

// answer gives each use of a call its own item, or all of them to a call that is one use.
func (p *parser) answer(result *kit.Block) {
	items := itemsOf(result.Content)
	uses := 1
	for p.Awaits(itemID(result.ToolUseID, uses)) {
		uses++
	}
	for i := range uses {
		var own []item
		switch {
		case len(items) == uses:
			own = items[i : i+1]
		case i == 0:
			own = items
		}
		id := itemID(result.ToolUseID, i)
		answer := resultOf(own, result.IsError)
		if p.AwaitsShell(id) && release.Within(p.head.Origin.Version, mostSentFrom, "") {
			answer.Cut.Limit(answer.Content.Size(), mostSent)
		}
		p.Answer(id, answer)
	}
}

func resultOf(items []item, failed bool) kit.Result {
	var result kit.Result
	for _, it := range items {
		failed = failed || it.Success != nil && !*it.Success
		if it.Type == "image" {
			result.Content.Attach(1)
		}
		for _, text := range []jsonrec.Raw{it.Result, it.Error, it.Text} {
			if jsonrec.Size(text) > 0 {
				result.Content.Text = append(result.Content.Text, text)
			}
		}
	}
	result.Outcome = kit.OutcomeOf(failed)
	result.Cut = notices.Find(result.Content.Text...)
	if len(result.Content.Text) != 1 || !jsonrec.Opens(result.Content.Text[0], "Edited ", "File created") {
		return result
	}
	report := result.Content.Opening()
	result.Applied.Created = strings.HasPrefix(report, "File created")
	if !strings.Contains(report, "\n... diff truncated (") {
		result.Applied.Diff = unified.FromNumbered(report, ": ")
	}
	return result
}
