package ocstore

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/shell"
)

var toolKinds = map[string]reader.ToolKind{
	"read": reader.Read,
	"edit": reader.Edit, "multiedit": reader.Edit, "write": reader.Edit, "patch": reader.Edit, "apply_patch": reader.Edit,
	"bash": reader.Shell, "shell": reader.Shell,
	"grep": reader.Search, "glob": reader.Search, "list": reader.Search, "codesearch": reader.Search, "websearch": reader.Search,
	"task": reader.Subagent, "subagent": reader.Subagent,
}

func kindOf(tool string) reader.ToolKind { return cmp.Or(toolKinds[tool], reader.Other) }

// toolState covers every layout. Plug-ins put what they like in these fields,
// so most are left raw.
type toolState struct {
	Status  string      `json:"status"`
	Input   jsonrec.Raw `json:"input"`
	Output  jsonrec.Raw `json:"output"`
	Content []struct {
		Text jsonrec.Raw `json:"text"`
	} `json:"content"`
	Error       jsonrec.Raw  `json:"error"`
	Attachments []struct{}   `json:"attachments"`
	Metadata    toolMetadata `json:"metadata"`
	Structured  jsonrec.Raw  `json:"structured"`
	Time        struct {
		Compacted reader.Millis `json:"compacted"`
	} `json:"time"`
}

type toolMetadata struct {
	Exit jsonrec.Raw `json:"exit"`
	// Keys match in any case, so this is also the sessionId of 1.x.
	SessionID jsonrec.Raw `json:"sessionID"`
	Diff      jsonrec.Raw `json:"diff"`
	FileDiff  jsonrec.Raw `json:"filediff"`
	Files     jsonrec.Raw `json:"files"`
	Exists    jsonrec.Raw `json:"exists"`
}

type toolInput struct {
	FilePath     string      `json:"filePath"`
	Path         string      `json:"path"`
	Offset       jsonrec.Raw `json:"offset"`
	Limit        jsonrec.Raw `json:"limit"`
	Command      string      `json:"command"`
	Workdir      string      `json:"workdir"`
	OldString    jsonrec.Raw `json:"oldString"`
	NewString    jsonrec.Raw `json:"newString"`
	Content      jsonrec.Raw `json:"content"`
	Pattern      string      `json:"pattern"`
	URL          string      `json:"url"`
	Description  string      `json:"description"`
	Agent        string      `json:"agent"`
	SubagentType string      `json:"subagent_type"`
}

// restore puts back the long strings of what the model sent and was shown.
func (s *toolState) restore(from *jsonrec.Skimmer) {
	s.Input = from.Whole(s.Input)
	s.Output = from.Whole(s.Output)
	s.Error = from.Whole(s.Error)
	s.Structured = from.Whole(s.Structured)
	for i := range s.Content {
		s.Content[i].Text = from.Whole(s.Content[i].Text)
	}
}

func (s *toolState) input() toolInput {
	var input toolInput
	_ = jsonrec.DecodeLeniently(s.Input, &input) // a model may send anything; what does fit is kept
	return input
}

// toolCall fills in all but the call's identity and its turn.
func (d *decoder) toolCall(name string, s *toolState, withChanges bool) reader.ToolCall {
	s.Input = jsonrec.Compact(s.Input) // once, and while its long strings are set aside
	s.restore(&d.skimmer)
	call := reader.ToolCall{Name: name, Kind: kindOf(name), Outcome: s.outcome(), PrunedAt: s.Time.Compacted, ArgsBytes: jsonrec.Size(s.Input)}
	call.Attachments = int64(len(s.Attachments))
	if name == "invalid" && call.Outcome == reader.OK { // OpenCode's stand-in for a call that it could not parse
		call.Outcome = reader.Failed
	}
	for _, piece := range s.result() {
		call.ResultBytes += jsonrec.Size(piece)
		if call.Kind == reader.Read {
			call.ResultHash += jsonrec.Hash(piece)
		}
	}
	if call.Kind == reader.Search || call.Kind == reader.Other {
		call.ArgsHash = jsonrec.Hash(s.Input)
		return call
	}
	input := s.input()
	path := files.Absolute(d.history.header.Directory, cmp.Or(input.FilePath, input.Path))
	switch call.Kind {
	case reader.Read:
		call.Target = path
		call.ArgsHash = jsonrec.Key(path, int64(jsonrec.Hash(input.Offset)), int64(jsonrec.Hash(input.Limit)))
	case reader.Shell: // the description changes from one attempt to the next
		call.Target = shell.Name(input.Command)
		call.ArgsHash = jsonrec.Key(input.Workdir + "\x00" + input.Command)
	case reader.Subagent:
		call.Target = cmp.Or(input.SubagentType, input.Agent)
		call.ArgsHash = jsonrec.Hash(s.Input)
		call.ChildID = jsonrec.Text(s.Metadata.SessionID)
	default:
		call.Target = path
		call.ArgsHash = jsonrec.Hash(s.Input)
		call.OldHash = jsonrec.Hash(input.OldString)
		call.NewHash = jsonrec.Hash(input.NewString)
		// A patch call names its files only in its result.
		if call.Outcome == reader.OK && (withChanges || path == "") {
			s.Metadata.Files = d.skimmer.Whole(s.Metadata.Files)
			s.Metadata.FileDiff = d.skimmer.Whole(s.Metadata.FileDiff)
			s.describeEdit(&call, &input, &d.history.header, withChanges)
		}
	}
	return call
}

// result gives the values that the model was shown.
func (s *toolState) result() []jsonrec.Raw {
	switch {
	case present(s.Output):
		return []jsonrec.Raw{s.Output}
	case present(s.Error):
		return []jsonrec.Raw{s.Error}
	case len(s.Content) == 0:
		return []jsonrec.Raw{s.Structured}
	}
	pieces := make([]jsonrec.Raw, len(s.Content))
	for i := range pieces {
		pieces[i] = s.Content[i].Text
	}
	return pieces
}

func (s *toolState) outcome() reader.Outcome {
	switch s.Status {
	case "completed":
		if s.exitCode() != 0 {
			return reader.Failed
		}
		return reader.OK
	case "error":
		if stoppedByUser(s.Error) {
			return reader.Interrupted
		}
		return reader.Failed
	}
	return reader.Pending
}

func (s *toolState) exitCode() int {
	exit := s.Metadata.Exit
	if len(exit) == 0 && len(s.Structured) > 0 {
		var structured toolMetadata
		_ = jsonrec.Decode(s.Structured, &structured) // only a shell's has an exit code
		exit = structured.Exit
	}
	if !present(exit) {
		return 0
	}
	code, _ := strconv.Atoi(string(exit)) // 0 for a plug-in's own use of the name
	return code
}

// failure is an error in any of its shapes: a string, 1.x's object, or 2.x's.
type failure struct {
	Type    string `json:"type"`
	Name    string `json:"name"`
	Message string `json:"message"`
	Data    struct {
		Message string `json:"message"`
	} `json:"data"`
}

func decodeFailure(raw jsonrec.Raw) failure {
	f := failure{Message: jsonrec.Text(raw)}
	if f.Message == "" && present(raw) {
		_ = jsonrec.Decode(raw, &f) // an unknown shape is just an error without words
	}
	f.Message = cmp.Or(f.Message, f.Data.Message, f.Name, f.Type)
	return f
}

func stoppedByUser(raw jsonrec.Raw) bool {
	f := decodeFailure(raw)
	message := strings.TrimPrefix(f.Message, "Error: ")
	return f.Type == "aborted" || strings.HasPrefix(message, "The user ") ||
		message == "Tool execution aborted" || message == "Tool execution interrupted"
}
