package codex

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/internal/shell"
)

const (
	// maxWaiting bounds the tool uses kept for a result that may never come.
	maxWaiting = 128
	// maxActions is how many actions of one script are told apart.
	maxActions = 100
)

// toolUse is one request by the model to use a tool. It comes before the usage
// of the response that made it, and its output may come before that too.
type toolUse struct {
	CallID string        `json:"callId"`
	Name   string        `json:"name"`
	Time   reader.Millis `json:"time"`
	// Actions has one element, unless the tool runs a script that uses others.
	Actions   []action `json:"actions,omitempty"`
	ArgsBytes int64    `json:"argsBytes,omitempty"`
	Answered  bool     `json:"answered,omitempty"`
	// Running means that the output came while the command was still going.
	Running bool `json:"running,omitempty"`

	TurnID string        `json:"turnId,omitempty"`
	Index  int           `json:"index,omitempty"`
	Origin reader.Origin `json:"origin,omitempty"`
}

// action is one thing that a tool did.
type action struct {
	Call reader.ToolCall `json:"call"`
	// Reported means that an event has said how it went, which beats guessing
	// from the output.
	Reported bool `json:"reported,omitempty"`
}

func (u *toolUse) isScript() bool { return u.Name == "exec" }

func (p *parser) toolCalled(item *payload) error {
	p.Task.Asked = true
	if p.SkippingCopy {
		return nil
	}
	use := toolUse{CallID: cmp.Or(item.CallID, item.ID), Name: cmp.Or(item.Name, "local_shell"), Time: p.at}
	use.ArgsBytes = jsonrec.Size(item.Arguments) + jsonrec.Size(item.Input) + jsonrec.Size(item.Action)
	if server := reader.MCPServer(item.Namespace); server != "" {
		use.Name = reader.MCPTool(server, use.Name)
	}
	if use.isScript() {
		use.Actions = p.scriptActions(jsonrec.Text(item.Input))
	} else {
		call, _ := p.describe(use.Name, p.argumentsOf(item))
		use.Actions = []action{{Call: call}}
	}
	p.Calls = jsonl.Push(p.Calls, use, maxWaiting)
	return nil
}

func (p *parser) use(callID string) *toolUse {
	for i := range p.Calls {
		if p.Calls[i].CallID == callID {
			return &p.Calls[i]
		}
	}
	return nil
}

// adoptCalls gives the latest call the tool uses that have no turn yet.
func (p *parser) adoptCalls() {
	b := &p.Billing
	for i := range p.Calls {
		if use := &p.Calls[i]; use.TurnID == "" {
			use.TurnID = b.Last.ID
			use.Index = b.Tools
			use.Origin = b.Last.Origin
			b.Tools++
			p.emit(use)
		}
	}
	p.dropFinished()
}

func (p *parser) dropFinished() {
	p.Calls = slices.DeleteFunc(p.Calls, func(use toolUse) bool { return use.Answered && !use.Running && use.TurnID != "" })
}

// emit gives each action a record. Until a tool has answered, the number of its
// actions is open, so one pending record stands for them all.
func (p *parser) emit(use *toolUse) {
	if use.TurnID == "" {
		return
	}
	actions := use.Actions
	if !use.Answered {
		pending := reader.ToolCall{Name: use.Name, Kind: reader.Other}
		if !use.isScript() {
			pending = actions[0].Call
		}
		pending.Outcome = reader.Pending
		pending.Changes = nil
		actions = []action{{Call: pending}}
	}
	for i, action := range actions {
		call := action.Call
		call.Identity = reader.Identity{ID: use.TurnID + "#" + use.CallID, Time: use.Time, Origin: use.Origin}
		if i > 0 {
			call.ID += "." + strconv.Itoa(i+1)
			call.ArgsBytes = 0
		} else {
			call.ArgsBytes = use.ArgsBytes
		}
		call.TurnID = use.TurnID
		call.Index = use.Index*maxActions + i
		if call.Outcome != reader.OK {
			call.Changes = nil
			call.ResultHash = 0
		}
		p.Out.PutToolCall(call)
	}
}

func (p *parser) toolAnswered(item *payload) error {
	use := p.use(item.CallID)
	if use == nil || use.Answered {
		return nil
	}
	use.Answered = true
	result := p.resultOf(item.Output, p.line.Metadata.Limit)
	if use.isScript() {
		p.finishScript(use, item.Output, result)
	} else {
		use.Running = result.running && !use.Actions[0].Reported
		use.Actions[0].finish(result)
	}
	for i := range use.Actions { // each has its share of a cut
		call := &use.Actions[i].Call
		call.Cut = result.cut.Made && call.ResultBytes > 0
		call.WholeBytes = int64(float64(result.cut.Whole) * float64(call.ResultBytes) / float64(max(1, result.size)))
	}
	p.emit(use)
	p.dropFinished()
	return nil
}

func (a *action) finish(r result) {
	a.Call.ResultBytes = r.size
	a.Call.Attachments = r.images
	a.Call.ChildID = cmp.Or(a.Call.ChildID, r.childID)
	if !a.Reported || r.outcome == reader.Interrupted {
		a.Call.Outcome = r.outcome
	}
	if a.Call.Kind == reader.Read && !a.Reported {
		a.Call.ResultHash = r.body.hash()
	}
}

// report replaces the guess at an action with an event's account of it. An
// event from inside a script has an id of its own, so it is matched by content.
func (p *parser) report(event *payload, call reader.ToolCall) {
	use := p.use(cmp.Or(event.CallID, event.ID))
	if use == nil || use.isScript() {
		p.reportInScript(call)
		return
	}
	guess := use.Actions[0].Call
	call.Name = guess.Name
	call.ArgsHash = guess.ArgsHash
	call.ResultBytes = guess.ResultBytes
	call.Cut = guess.Cut
	call.WholeBytes = guess.WholeBytes
	if guess.Kind == reader.Edit && call.Kind != reader.Edit || use.Answered && !use.Running {
		return
	}
	use.Actions[0] = action{Call: call, Reported: true}
	use.Running = false
	p.emit(use)
	p.dropFinished()
}

func (p *parser) subagentStarted(event *payload) error {
	if use := p.use(cmp.Or(event.CallID, event.ID)); use != nil && !use.isScript() && use.Actions[0].Call.Kind == reader.Subagent {
		use.Actions[0].Call.ChildID = cmp.Or(event.ChildID, event.OldChildID)
	}
	return nil
}

var tools = kit.NewTools(kit.Tools{
	"exec_command shell shell_command local_shell container.exec": {Kind: reader.Shell, Subject: "cmd"},
	"apply_patch":                       {Kind: reader.Edit},
	"read_file view_image":              {Kind: reader.Read, Subject: "file_path path"},
	"grep_files list_dir":               {Kind: reader.Search, Folder: "path dir_path"},
	"spawn_agent":                       {Kind: reader.Subagent, Subject: "agent_type"},
	"write_stdin":                       {Item: string(reader.Shell)},
	"wait_agent close_agent send_input": {Item: string(reader.Subagent)},
	"update_plan":                       {Item: reader.Todo},
	"request_user_input":                {Item: reader.Question},
})

// describe says what a tool was asked to do, and gives the command or the file that it is about.
func (p *parser) describe(tool string, arguments jsonrec.Raw) (call reader.ToolCall, subject string) {
	use := tools.Use("", tool, arguments)
	if use.Kind == reader.Shell && use.Subject == "" {
		takeCommand(&use, jsonrec.At(use.Input, "command"))
	}
	dir := p.folder(jsonrec.TextAt(use.Input, "workdir"))
	switch {
	case use.Kind == reader.Edit:
		call = p.describePatch(cmp.Or(jsonrec.TextAt(use.Input, "input"), string(arguments)), p.Cwd)
	case use.Kind != reader.Shell || use.Subject == "":
		call = use.Call(p.Cwd)
		call.ArgsHash = jsonrec.Key(string(arguments))
	case strings.Contains(use.Subject, kit.PatchOpening) && shell.Name(use.Subject) == "apply_patch": // as older models did
		call = p.describePatch(use.Subject, dir)
	default:
		call = p.describeCommand(&use, dir, nil)
	}
	call.Name = tool
	if use.Kind == reader.Subagent {
		call.Target = cmp.Or(call.Target, defaultRole)
	}
	if use.Kind == reader.Shell {
		return call, use.Subject
	}
	return call, call.Target
}

func (r *room) argumentsOf(item *payload) jsonrec.Raw {
	for _, text := range []jsonrec.Raw{item.Arguments, item.Input} {
		if r.decoded = jsonrec.AppendText(r.decoded[:0], text); len(r.decoded) > 0 {
			return r.decoded
		}
	}
	return item.Action
}
