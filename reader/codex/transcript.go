package codex

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/transcript"
)

// transcriber adds the text to what the parser makes of each line, reverted prompts included.
type transcriber struct {
	*parser
	// parts is the response under way, whose id comes only with its usage.
	parts []transcript.Part
}

func (t *transcriber) visit(text []byte, afterDamage bool) error {
	before := t.mark()
	err := t.parser.visit(text, afterDamage)
	if err != nil && !jsonrec.IsLackingCount(err) || t.SkippingCopy || t.Script == nil {
		return err
	}
	body := t.line.body()
	t.gather(t.line.kind(), body)
	for _, turn := range t.Out.Turns[before.turns:] {
		t.show(turn.ID, turn.Model).Agent = turn.Agent
	}
	for _, prompt := range t.Out.Prompts[before.prompts:] {
		t.flush("")
		t.ShowPrompt(prompt, shown(promptContent(body)))
		if t.Task.ID != "" && t.Task.Prompts > 1 {
			t.Script.MarkMidTurn(prompt.ID)
		}
	}
	for _, event := range t.Out.Compactions[before.compactions:] {
		for _, id := range event.SummaryIDs { // that call's reply is the summary, and is shown once
			t.Script.Remove(id)
		}
		t.parts = nil
		t.Script.Show(event.ID, transcript.Compaction, event.Time, shown(kit.Read(body.Message)))
	}
	return nil
}

// show ends the response under way.
func (t *transcriber) show(id, model string) *transcript.Message {
	message := t.Script.Message(id, transcript.Assistant, t.at)
	message.Model = model
	message.Parts = t.parts
	t.parts = nil
	return message
}

func (t *transcriber) gather(kind string, body *payload) {
	switch kind {
	case "item/reasoning":
		t.add(kit.Content{Thinking: shown(kit.Read(body.Summary)).Text})
	case "item/message":
		if body.Role == "assistant" {
			t.add(shown(kit.Read(body.Content)))
		}
	case "item/function_call", "item/custom_tool_call", "item/local_shell_call":
		t.add(kit.Content{Uses: []kit.Use{t.useOf(body)}})
	case "item/function_call_output", "item/custom_tool_call_output":
		if tool := t.Script.Tool(body.CallID); tool != nil {
			tool.Output, tool.Outcome = t.readableOutput(body.Output)
		}
	case "FileChange", "patch_apply_end":
		t.addPatches(body.Changes)
	case "turn_aborted":
		t.flush("interrupted")
	case "task_complete", "turn_complete":
		t.flush(jsonrec.TextAt(body.Error, "message"))
	}
}

func (t *transcriber) add(content kit.Content) { t.parts = append(t.parts, t.Script.Parts(content)...) }

// flush ends a response that left no usage, and so is no turn.
func (t *transcriber) flush(failure string) {
	if len(t.parts) > 0 || failure != "" {
		id := "unbilled-" + strconv.FormatInt(int64(t.at), 10) + "-" + strconv.Itoa(len(t.Script.Messages))
		t.show(id, t.Model).Error = failure
	}
}

func (t *transcriber) useOf(item *payload) kit.Use {
	name := cmp.Or(item.Name, "local_shell")
	input := string(t.argumentsOf(item))
	tool := kit.Use{ID: cmp.Or(item.CallID, item.ID), Name: name, Input: jsonrec.Quote(input)}
	uses := []scriptUse{{name, input}}
	if name == "exec" {
		uses = scriptUses(input)
	} else if jsonrec.Decode([]byte(input), &struct{}{}) == nil {
		tool.Input = jsonrec.Raw(input)
	}
	var subjects []string
	for i, use := range uses {
		call, subject := t.describe(use.tool, jsonrec.Raw(use.arguments))
		subjects = append(subjects, subject)
		if i == 0 || tool.Kind == call.Kind {
			tool.Kind = call.Kind
		} else {
			tool.Kind = reader.Shell
		}
	}
	tool.Kind = cmp.Or(tool.Kind, reader.Other)
	tool.Subject = strings.Join(subjects, "; ")
	return tool
}

// readableOutput unwraps what a script's commands printed, and counts the
// script as failed if any of them did.
func (t *transcriber) readableOutput(output jsonrec.Raw) (string, reader.Outcome) {
	whole := t.resultOf(output, 0)
	printed := t.commandOutputs(output)
	if len(printed) == 0 {
		return whole.body.text(), whole.outcome
	}
	var text strings.Builder
	for _, command := range printed {
		text.WriteString(jsonrec.Text(command.Output))
		if command.ExitCode != 0 {
			whole.outcome = reader.Failed
		}
	}
	return text.String(), whole.outcome
}

// addPatches puts diffs with the response that asked for them, which has
// usually been billed by the time they are applied.
func (t *transcriber) addPatches(changes map[string]fileChange) {
	parts := &t.parts
	if len(t.parts) == 0 && len(t.Script.Messages) > 0 {
		parts = &t.Script.Messages[len(t.Script.Messages)-1].Parts
	}
	*parts = append(*parts, kit.PatchParts(patchesOf(changes), t.Session.Project)...)
}

// shown joins a message's pieces of text into one.
func shown(message kit.Content) kit.Content {
	return kit.Content{Text: []jsonrec.Raw{jsonrec.Quote(plainText(message))}, Attachments: message.Attachments}
}
