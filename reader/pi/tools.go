package pi

import (
	"cmp"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/internal/unified"
)

var tools = kit.NewTools(kit.Tools{
	"read":            {Kind: reader.Read, Subject: "path"},
	"write":           {Kind: reader.Edit, Subject: "path", Content: "content"},
	"edit":            {Kind: reader.Edit, Subject: "path", Old: "oldText", New: "newText", List: "edits"},
	"bash powershell": {Kind: reader.Shell, Subject: "command"},
	"grep ls":         {Kind: reader.Search, Subject: "pattern", Folder: "path", Glob: "glob"},
	"find glob":       {Kind: reader.Search, Subject: "pattern", Folder: "path", Glob: "pattern"},

	// These come from extensions, or from oh-my-pi.
	"subagent task":                                                   {Kind: reader.Subagent, Subject: "agent"},
	"fetch webfetch web_fetch fetch_content":                          {Site: "url"},
	"ask_user ask_user_question AskUserQuestion":                      {Item: reader.Question},
	"todo_write todowrite update_plan TaskCreate TaskUpdate TaskList": {Item: reader.Todo},
})

var notices = kit.Notices{
	{At: kit.AtEnd, Clue: "[Showing lines ", Pattern: `\[Showing lines ` + kit.KeptLines + `[^\]]*\]`},
	{At: kit.AtStart, Clue: "Warning: truncated output", Pattern: `^"Warning: truncated output \(original token count: (?P<tokens>\d+)`},
}

// details is what a tool stores beside its result.
type details struct {
	// An edit has a listing with line numbers, and from 1.10 a patch too.
	Listing string `json:"diff"`
	Patch   string `json:"patch"`

	// The rest tell of the subagents that it ran.
	RunID string `json:"runId"`
	Runs  []run  `json:"results"`
	// Finished has those that it waited for.
	Finished []struct {
		Runs []run `json:"results"`
	} `json:"completions"`
	// Model is that of a tool which makes calls itself.
	Model string `json:"model"`
}

func (p *parser) toolResult(m *message, identity reader.Identity) error {
	d := detailsOf(m)
	runs := p.runsIn(&d, identity)
	p.answer(m, &d, p.firstChild(runs))
	return p.billRuns(runs, m, &d, identity)
}

func detailsOf(m *message) (d details) {
	_ = jsonrec.DecodeLeniently(m.Details, &d) // each tool has a shape of its own
	return d
}

func (p *parser) answer(m *message, d *details, childID string) {
	result := kit.Result{Outcome: kit.OutcomeOf(m.IsError), Content: contentOf(m.Content), ChildID: childID}
	result.Cut = notices.Find(result.Content.Text...)
	result.Applied.Diff = cmp.Or(d.Patch, unified.FromNumbered(d.Listing, " "))
	if m.IsError && strings.HasSuffix(result.Content.Opening(), " aborted") {
		result.Outcome = reader.Interrupted
	}
	p.Answer(m.ToolCallID, result)
}
