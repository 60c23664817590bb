package kit

import (
	"slices"
	"strings"

	"github.com/burn/burn/reader/internal/jsonrec"
)

// Content is what one message, or one tool's result, holds. Its texts are JSON values.
type Content struct {
	Text, Thinking []jsonrec.Raw
	// Attachments has a word for each of its images and documents.
	Attachments []string
	Uses        []Use
	// Failure is why a reply was cut short. Such a reply is no anchor.
	Failure string
}

// Text is content that is one string.
func Text(text jsonrec.Raw) Content { return Content{Text: []jsonrec.Raw{text}} }

// Attach adds attachments of no known type.
func (c *Content) Attach(count int) {
	c.Attachments = append(c.Attachments, slices.Repeat([]string{"attachment"}, count)...)
}

// Size is that of the content's text. An image's bytes say nothing of its tokens.
func (c Content) Size() int64 { return sizeOf(c.Text) }

// Opening gives the first text, decoded.
func (c Content) Opening() string {
	if len(c.Text) == 0 {
		return ""
	}
	return jsonrec.Text(c.Text[0])
}

// Opens reports whether the first text starts with one of the prefixes.
func (c Content) Opens(prefixes ...string) bool {
	return len(c.Text) > 0 && jsonrec.Opens(c.Text[0], prefixes...)
}

// Plain gives all the text, decoded, and then names the attachments.
func (c Content) Plain() string {
	var lines []string
	for _, text := range c.Text {
		lines = append(lines, jsonrec.Indent(text))
	}
	for _, name := range c.Attachments {
		lines = append(lines, "["+name+"]")
	}
	return strings.Join(lines, "\n")
}

func sizeOf(texts []jsonrec.Raw) (size int64) {
	for _, text := range texts {
		size += jsonrec.Size(text)
	}
	return size
}

// Block is one element of a message, as Anthropic's API and those like it have them.
type Block struct {
	Type     string      `json:"type"`
	Text     jsonrec.Raw `json:"text"`
	Thinking jsonrec.Raw `json:"thinking"`

	// A request to use a tool has its Input, or its Arguments.
	ID        string      `json:"id"`
	Name      string      `json:"name"`
	Input     jsonrec.Raw `json:"input"`
	Arguments jsonrec.Raw `json:"arguments"`

	ToolUseID string      `json:"tool_use_id"`
	Content   jsonrec.Raw `json:"content"`
	IsError   bool        `json:"is_error"`
}

// Blocks reads a list of blocks, and takes any other shape for text.
func Blocks(raw jsonrec.Raw) []Block {
	if !jsonrec.Present(raw) {
		return nil
	}
	if raw[0] != '[' {
		return []Block{{Type: "text", Text: raw}}
	}
	return jsonrec.Objects(raw, func(element jsonrec.Raw) Block { return Block{Type: "text", Text: element} })
}

// ContentOf gathers what some blocks hold, but for tools' calls and results.
func ContentOf(blocks []Block) (content Content) {
	for i := range blocks {
		content.add(&blocks[i])
	}
	return content
}

func (c *Content) add(b *Block) {
	switch {
	case len(b.Text) > 0:
		c.Text = append(c.Text, b.Text)
	case len(b.Thinking) > 0:
		c.Thinking = append(c.Thinking, b.Thinking)
	case strings.HasSuffix(b.Type, "image"), b.Type == "document":
		c.Attachments = append(c.Attachments, b.Type[strings.LastIndexByte(b.Type, '_')+1:])
	}
}

// Read is ContentOf the Blocks of a value, but shares its memory, and takes keys only as agents
// spell them. Such values are much of a log.
func Read(raw jsonrec.Raw) (content Content) {
	if jsonrec.Present(raw) && raw[0] != '[' {
		return Text(raw)
	}
	for element := range jsonrec.Elements(raw) {
		var b Block
		if jsonrec.Present(element) && element[0] != '{' {
			b.Text = element
		}
		for key, value := range jsonrec.Members(element) {
			switch string(key) {
			case "type":
				b.Type = jsonrec.Text(value)
			case "text":
				b.Text = value
			case "thinking":
				b.Thinking = value
			}
		}
		content.add(&b)
	}
	return content
}
