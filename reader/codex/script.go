package codex

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// Newer models have one tool, exec, whose input is JavaScript that calls the
// others. Its actions are first guessed from the script's text, then replaced
// by the events that report them. Legacy logs have no events for commands.

func (p *parser) scriptActions(script string) []action {
	actions := []action{}
	for _, use := range scriptUses(script) {
		call, _ := p.describe(use.tool, jsonrec.Raw(use.arguments))
		actions = append(actions, action{Call: call})
	}
	if len(actions) == 0 {
		actions = append(actions, action{Call: reader.ToolCall{Name: "exec", Kind: reader.Other, ArgsHash: jsonrec.Key(script)}})
	}
	return actions
}

type scriptUse struct{ tool, arguments string }

// scriptUses finds the commands and patches that a script gives as literals.
func scriptUses(script string) []scriptUse {
	var uses []scriptUse
	for len(uses) < maxActions {
		_, rest, found := strings.Cut(script, "tools.")
		if !found {
			break
		}
		script = rest
		if argument, ok := strings.CutPrefix(rest, "apply_patch("); ok {
			if patch, after, ok := stringLiteral(argument); ok {
				uses = append(uses, scriptUse{"apply_patch", patch})
				script = after
			}
		} else if argument, ok := strings.CutPrefix(rest, "exec_command("); ok {
			if object, ok := commandLiteral(argument); ok {
				uses = append(uses, scriptUse{"exec_command", object})
			}
		}
	}
	return uses
}

// commandLiteral reads the start of {cmd: "..."} and gives it back as JSON.
func commandLiteral(text string) (string, bool) {
	key, value, _ := strings.Cut(text[:min(len(text), 32)], ":")
	if strings.Trim(key, "{\"' \n\t") != "cmd" {
		return "", false
	}
	value = strings.TrimSpace(text[min(len(text), 32)-len(value):])
	_, after, ok := stringLiteral(value)
	if !ok {
		return "", false
	}
	return `{"cmd":` + value[:len(value)-len(after)] + "}", true
}

// stringLiteral reads a string in double quotes from the start of text.
func stringLiteral(text string) (value, rest string, ok bool) {
	text = strings.TrimSpace(text)
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil || quoted[0] != '"' {
		return "", "", false
	}
	return jsonrec.Text(jsonrec.Raw(quoted)), text[len(quoted):], true
}

// reportInScript finds the running script that an event came from: the one that
// was expected to do this, or else the oldest.
func (p *parser) reportInScript(call reader.ToolCall) {
	var oldest *toolUse
	for i := range p.Calls {
		use := &p.Calls[i]
		if !use.isScript() || use.Answered {
			continue
		}
		if at := slices.IndexFunc(use.Actions, func(guess action) bool { return guess.mayBe(call) }); at >= 0 {
			use.Actions[at] = action{Call: call, Reported: true}
			return
		}
		if oldest == nil {
			oldest = use
		}
	}
	if oldest != nil && len(oldest.Actions) < maxActions {
		oldest.Actions = append(oldest.Actions, action{Call: call, Reported: true})
	}
}

func (a *action) mayBe(call reader.ToolCall) bool {
	if call.Kind == reader.Edit {
		return !a.Reported && a.Call.Kind == reader.Edit && a.Call.Target == call.Target
	}
	return !a.Reported && a.Call.ArgsHash == call.ArgsHash
}

// finishScript settles the actions that no event reported, from what the script printed.
func (p *parser) finishScript(u *toolUse, output jsonrec.Raw, whole result) {
	if slices.ContainsFunc(u.Actions, func(a action) bool { return a.Reported && a.Call.Kind != reader.Edit }) {
		// This log reports commands, so a guess that is left was wrong.
		u.Actions = slices.DeleteFunc(u.Actions, func(a action) bool { return !a.Reported && a.Call.Kind != reader.Edit })
	} else if len(u.Actions) > 1 && u.Actions[0].Call.Name == "exec" {
		u.Actions = u.Actions[1:]
	}
	var printed []structuredOutput
	if slices.ContainsFunc(u.Actions, func(a action) bool { return !a.Reported }) {
		printed = p.commandOutputs(output)
	}
	for i := range u.Actions {
		a, r := &u.Actions[i], whole
		switch {
		case a.Reported:
			continue
		case a.Call.Name == "exec_command" && len(printed) > 0:
			r = result{outcome: kit.OutcomeOf(printed[0].ExitCode != 0), size: jsonrec.Size(printed[0].Output), body: escapedOf(printed[0].Output)}
			printed = printed[1:]
		case a.Call.Kind == reader.Edit && bytes.Contains(whole.body, []byte("apply_patch verification failed")):
			r.outcome = reader.Failed
			r.size = 0
		default:
			r.size = 0
		}
		a.finish(r)
	}
	u.share(whole.size)
}

func (p *parser) commandOutputs(output jsonrec.Raw) []structuredOutput {
	var outputs []structuredOutput
	for _, text := range kit.Read(output).Text {
		if printed, ok := p.structured(text); ok && printed.ChunkID != "" {
			outputs = append(outputs, printed)
		}
	}
	return outputs
}

// share divides a script's output, which is all that enters the context, among
// its actions in proportion to what each produced.
func (u *toolUse) share(size int64) {
	var produced int64
	for _, a := range u.Actions {
		produced += a.Call.ResultBytes
	}
	left := size
	for i := range u.Actions {
		call := &u.Actions[i].Call
		call.ResultBytes = int64(float64(size) * float64(call.ResultBytes) / float64(max(produced, 1)))
		left -= call.ResultBytes
	}
	u.Actions[0].Call.ResultBytes += left
}
