package codex

import (
	"maps"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// unbilled sizes what has happened since the latest call. A response's items
// come before its usage.
type unbilled struct {
	Text        int64 `json:"text,omitempty"`
	Thinking    int64 `json:"thinking,omitempty"`
	Injected    int64 `json:"injected,omitempty"`
	WebSearches int64 `json:"webSearches,omitempty"`
}

func (u *unbilled) moveTo(turn *reader.Turn) {
	turn.TextBytes = u.Text
	turn.ThinkingBytes = u.Thinking
	turn.InjectedBytes = u.Injected
	turn.WebSearches = u.WebSearches
	*u = unbilled{}
}

// sizeItem takes an item that is neither a message nor the use of a tool.
func (p *parser) sizeItem(item *payload) error {
	switch item.Type {
	case "reasoning":
		p.Unbilled.Thinking += kit.Read(item.Summary).Size() + kit.Read(item.Content).Size()
	case "web_search_call":
		if jsonrec.TextAt(item.Action, "type") == "search" { // and not a page that the model then opens
			p.Unbilled.WebSearches++
		}
	case "tool_search_output": // it brings definitions into the context
		p.Unbilled.Injected += jsonrec.Size(item.Tools)
	case "additional_tools":
		p.SetPrefix(p.at, reader.BuiltInTools, "", jsonrec.Size(item.Tools))
	}
	return nil
}

// instructed takes a message from Codex itself.
func (p *parser) instructed(content kit.Content) {
	for _, text := range content.Text {
		if jsonrec.Opens(text, "<skills_instructions>") {
			p.SetPrefix(p.at, reader.Skills, "", jsonrec.Size(text))
		} else {
			p.Unbilled.Injected += jsonrec.Size(text)
		}
	}
}

// noteSystemPrompt takes base_instructions, which is a string or has one inside.
func (p *parser) noteSystemPrompt(instructions jsonrec.Raw) {
	if !jsonrec.IsText(instructions) {
		instructions = jsonrec.At(instructions, "text")
	}
	p.SetPrefix(p.at, reader.SystemPrompt, "", jsonrec.Size(instructions))
}

// worldState has what is in force, or only the parts of it that have changed.
func (p *parser) worldState(item *payload) error {
	if text := jsonrec.At(item.State, "agents_md.text"); text != nil {
		// Codex joins the files that apply, so they go under the name of the nearest.
		path := p.absolute(jsonrec.TextAt(item.State, "agents_md.directory"), "AGENTS.md")
		p.Prefix.Replace(p.Out, p.at, reader.InstructionFile, jsonl.Sizes{path: jsonrec.Size(text)})
	}
	if p.Prefix[reader.Skills][""] == 0 {
		p.SetPrefix(p.at, reader.Skills, "", jsonrec.Size(jsonrec.At(item.State, "host_skills.body")))
	}
	var guidance map[string]jsonrec.Raw
	_ = jsonrec.Decode(jsonrec.At(item.State, "tools"), &guidance) // an unknown shape has no sizes
	for _, namespace := range slices.Sorted(maps.Keys(guidance)) {
		if server := reader.MCPServer(namespace); server != "" {
			p.SetPrefix(p.at, reader.MCPGuidance, server, jsonrec.Size(guidance[namespace]))
		}
	}
	return nil
}

// noteInstructions finds AGENTS.md in a message, which is the only place where
// releases without a world state have it. Some put the skills after it. It gives
// their size, which is then no longer the message's.
func (p *parser) noteInstructions(content kit.Content) (skillBytes int64) {
	for _, piece := range content.Text {
		if !jsonrec.Opens(piece, "# AGENTS.md instructions", "<user_instructions>") {
			continue
		}
		title, text, _ := strings.Cut(jsonrec.Text(piece), "\n")
		_, dir, _ := strings.Cut(title, " instructions for ")
		text = strings.TrimPrefix(text, "\n<INSTRUCTIONS>")
		text = strings.TrimSuffix(text, "\n</INSTRUCTIONS>")
		if at := strings.LastIndex(text, "\n## Skills\nA skill is"); at >= 0 {
			skillBytes = int64(len(text) - at)
			text = text[:at]
			p.SetPrefix(p.at, reader.Skills, "", skillBytes)
		}
		size := int64(len(strings.TrimPrefix(text, "\n")))
		p.Prefix.Replace(p.Out, p.at, reader.InstructionFile, jsonl.Sizes{p.absolute(dir, "AGENTS.md"): size})
	}
	return skillBytes
}
