package reader

import (
	"cmp"
	"strings"
	"unicode"
)

// The items that tools without a [ToolKind] have in common.
const (
	WebFetch  = "web-fetch"
	WebSearch = "web-search"
	Todo      = "todo"
	Question  = "question"
)

// ToolItem names one of the agent's tools that has no kind. An MCP tool becomes "server_tool".
func (a Agent) ToolItem(tool string) string {
	if item := a.Items[tool]; item != "" {
		return item
	}
	for _, item := range []string{WebFetch, WebSearch} { // however it is spelt
		if letters(tool) == letters(item) {
			return item
		}
	}
	tool = strings.TrimPrefix(strings.ToLower(tool), mcpMark)
	return cmp.Or(strings.Replace(tool, "__", "_", 1), "other")
}

const mcpMark = "mcp__"

// MCPTool gives a server's tool the name that the ledger knows it by.
func MCPTool(server, tool string) string { return mcpMark + server + "__" + tool }

// MCPServer gives the server in a name such as "mcp__wiki__search" or "mcp__wiki",
// or "" for a tool of the agent's own.
func MCPServer(tool string) string {
	rest, found := strings.CutPrefix(tool, mcpMark)
	if !found {
		return ""
	}
	server, _, _ := strings.Cut(rest, "__")
	return server
}

// MayServe reports whether a tool's name may be that of one of a server's tools.
// Agents rewrite the punctuation in a server's name, each in its own way.
func MayServe(server, tool string) bool {
	return strings.HasPrefix(letters(tool), letters(server)) || strings.HasPrefix(letters(tool), "mcp"+letters(server))
}

// letters keeps a name's letters and digits, in lower case.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
