package pi

import (
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// prefix has the size of each section of the system prompt, and of each tool's
// definition. A system message gives only those that have changed.
type prefix struct {
	Sections jsonl.Sizes `json:"sections,omitempty"`
	Tools    jsonl.Sizes `json:"tools,omitempty"`
}

func (p *prefix) apply(c *kit.Conversation, m *message, at reader.Millis) {
	for name, text := range m.Sections {
		switch name {
		case "skills":
			c.SetPrefix(at, reader.Skills, "", jsonrec.Size(text))
		case "project_context":
			c.Prefix.Replace(c.Out, at, reader.InstructionFile, instructionFiles(c.Session.Project, jsonrec.Text(text)))
		default:
			kit.Put(&p.Sections, name, jsonrec.Size(text))
		}
	}
	for _, tool := range m.ToolsRemoved {
		delete(p.Tools, jsonrec.TextAt(tool, "name"))
	}
	for _, tool := range m.ToolsAdded {
		kit.Put(&p.Tools, jsonrec.TextAt(tool, "name"), jsonrec.Size(tool))
	}
	var system int64
	for _, size := range p.Sections {
		system += size
	}
	servers := jsonl.Sizes{}
	for name, size := range p.Tools {
		servers[reader.MCPServer(name)] += size
	}
	c.SetPrefix(at, reader.SystemPrompt, "", system)
	c.SetPrefix(at, reader.BuiltInTools, "", servers[""])
	delete(servers, "")
	c.Prefix.Replace(c.Out, at, reader.MCPTools, servers)
}

// instructionFiles sizes each <project_instructions path="..."> of a section.
func instructionFiles(project, section string) jsonl.Sizes {
	const longestPath = 1024
	sizes := jsonl.Sizes{}
	for _, file := range strings.Split(section, `<project_instructions path="`)[1:] {
		path, content, found := strings.Cut(file, `">`+"\n")
		if found && len(path) <= longestPath && !strings.Contains(path, "\n") {
			sizes[files.Absolute(project, path)] = int64(len(content))
		}
	}
	return sizes
}
