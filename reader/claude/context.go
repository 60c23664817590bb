package claude

import (
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// attachment is text that Claude Code adds to the conversation.
type attachment struct {
	Type    string      `json:"type"`
	Content jsonrec.Raw `json:"content"`
	Snippet jsonrec.Raw `json:"snippet"`
	Prompt  jsonrec.Raw `json:"prompt"`
	Files   []struct {
		Path    string      `json:"path"`
		Content jsonrec.Raw `json:"content"`
	} `json:"files"`
	IsInitial    bool          `json:"isInitial"`
	AddedNames   []string      `json:"addedNames"`
	AddedLines   []jsonrec.Raw `json:"addedLines"`
	AddedBlocks  []jsonrec.Raw `json:"addedBlocks"`
	RemovedNames []string      `json:"removedNames"`
}

// attach sizes an attachment. Whatever is not part of the prefix goes with the next turn.
func (s step) attach() {
	var a attachment
	_ = jsonrec.Decode(s.row.Attachment, &a) // each type has a shape of its own; what fits is kept
	s.Injected += max(0, a.size(s.row.Rendered)-s.addToPrefix(&a))
}

// size goes by the text as it was sent, where a release stores that.
func (a *attachment) size(rendered jsonrec.Raw) (size int64) {
	pieces := slices.Collect(jsonrec.Elements(rendered))
	for _, piece := range pieces {
		size += contentSize(jsonrec.At(piece, "content"))
	}
	if len(pieces) > 0 || a.Type == "hook_system_message" { // which only the user sees
		return size
	}
	for _, text := range slices.Concat(a.AddedLines, a.AddedBlocks, []jsonrec.Raw{a.Content, a.Snippet, a.Prompt}) {
		size += contentSize(text)
	}
	return size
}

func contentSize(content jsonrec.Raw) int64 { return kit.Read(content).Size() }

// addToPrefix gives the size of what it took.
func (s step) addToPrefix(a *attachment) (taken int64) {
	grow := func(kind reader.PrefixKind, name string, from, by int64) {
		s.SetPrefix(s.at, kind, name, max(0, from+by))
		taken += max(0, by)
	}
	list := func(kind reader.PrefixKind, size int64) {
		listed := s.Prefix[kind][""]
		if a.IsInitial {
			listed = 0
		}
		grow(kind, "", listed, size)
	}
	switch a.Type {
	case "instructions":
		for _, file := range a.Files {
			grow(reader.InstructionFile, files.Absolute(s.Session.Project, file.Path), 0, jsonrec.Size(file.Content))
		}
	case "skill_listing":
		list(reader.Skills, jsonrec.Size(a.Content))
	case "agent_listing_delta":
		list(reader.Subagents, a.size(nil))
	case "mcp_instructions_delta":
		for i := range min(len(a.AddedNames), len(a.AddedBlocks)) {
			grow(reader.MCPGuidance, a.AddedNames[i], 0, jsonrec.Size(a.AddedBlocks[i]))
		}
		for _, server := range a.RemovedNames {
			grow(reader.MCPGuidance, server, 0, 0)
		}
	case "deferred_tools_delta":
		for i, tool := range slices.Concat(a.AddedNames, a.RemovedNames) {
			size := int64(len(tool) + len("\n"))
			if i >= len(a.AddedNames) {
				size = -size
			}
			if server := reader.MCPServer(tool); server != "" {
				grow(reader.MCPToolNames, server, s.Prefix[reader.MCPToolNames][server], size)
			}
		}
	}
	return taken
}

// reshape sizes the system prompt and the tool definitions of the calls that follow.
func (s step) reshape() {
	definitions := slices.Collect(jsonrec.Elements(jsonrec.At(s.row.Shape, "tools")))
	if len(definitions) == 0 { // a side call, such as one for a title
		return
	}
	var builtIn int64
	servers := jsonl.Sizes{}
	for _, definition := range definitions {
		if string(jsonrec.At(definition, "defer_loading")) == "true" {
			continue
		}
		if server := reader.MCPServer(jsonrec.TextAt(definition, "name")); server != "" {
			servers[server] += jsonrec.Size(definition)
		} else {
			builtIn += jsonrec.Size(definition)
		}
	}
	s.SetPrefix(s.at, reader.SystemPrompt, "", contentSize(jsonrec.At(s.row.Shape, "system")))
	s.SetPrefix(s.at, reader.BuiltInTools, "", builtIn)
	s.Prefix.Replace(s.Out, s.at, reader.MCPTools, servers)
}
