package claude

import (
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/release"
)

const (
	// defaultShellBytes is the lowest of the limits that Claude Code has by default.
	defaultShellBytes = 30_000
	// These are the others. That of a read is 25,000 tokens.
	defaultMCPBytes  = 50_000
	defaultReadBytes = 100_000
	// A shell or MCP result over its limit goes to a file, and leaves about so much.
	shellPreviewBytes = 2200
	mcpNoticeBytes    = 1300
)

func capResults(tokens int64, on *advice.Agent) reader.Cap {
	size := tokens * advice.BytesPerToken
	if size >= defaultShellBytes {
		return reader.Cap{}
	}
	shellLeft := int64(shellPreviewBytes)
	usualShell := reader.Limit{Most: defaultShellBytes, Left: shellPreviewBytes}
	if release.Before(on.Release, "2.1.75") {
		shellLeft = size
		usualShell = advice.Shortening(defaultShellBytes, size)
	}
	setting := advice.Edits("It covers file reads, shell output and MCP results.",
		limit(on, "CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS", tokens),
		limit(on, "MAX_MCP_OUTPUT_TOKENS", tokens),
		limit(on, "BASH_MAX_OUTPUT_LENGTH", size),
	)
	setting.Rivals = []reader.SettingEdit{advice.Set(nil, "bashOutputMaxChars")}
	return reader.Cap{
		Setting: setting,
		Cut: func(result reader.ToolResult) int64 {
			switch {
			case result.Tool == "Bash":
				return advice.Cut(result, size, shellLeft)
			case result.Tokens <= tokens:
				return 0
			case result.Tool == "Read":
				// It returns the first page, or an error after which the model must ask for one.
				return result.Tokens - tokens
			case reader.MCPServer(result.Tool) != "":
				return advice.Cut(result, mcpNoticeBytes, mcpNoticeBytes)
			}
			return 0
		},
		Usual: func(result reader.ToolResult) reader.Limit {
			switch {
			case result.Tool == "Bash" && result.Failed: // it is cut shorter than the cap anyway
			case result.Tool == "Bash":
				return usualShell
			case result.Tool == "Read" && result.Failed: // it was refused, and nothing is left
				return reader.Limit{Most: defaultReadBytes}
			case result.Tool == "Read":
				return reader.Limit{Most: defaultReadBytes, Left: defaultReadBytes}
			case reader.MCPServer(result.Tool) != "":
				return reader.Limit{Most: defaultMCPBytes, Left: mcpNoticeBytes}
			}
			return reader.Limit{}
		},
	}
}

// cacheLifetime sets promptCacheTtl or, in the releases before it, turns on the
// variable that has the same effect.
func cacheLifetime(lifetime, olderVariable string) func(reader.Change, *advice.Agent) reader.Setting {
	return func(_ reader.Change, on *advice.Agent) (setting reader.Setting) {
		switch {
		case release.Before(on.Release, "2.1.108"):
			return setting
		case release.Before(on.Release, "2.1.243"):
			setting = advice.Edits("", variable(olderVariable, 1))
		default:
			setting = advice.Edits("", advice.Set(lifetime, "promptCacheTtl"))
			setting.Rivals = rivals("CLAUDE_CODE_PROMPT_CACHE_TTL")
		}
		if lifetime != "5m" {
			setting.Rivals = append(setting.Rivals, rivals("FORCE_PROMPT_CACHING_5M")...)
		}
		return setting
	}
}

// notInToolNames matches what Claude Code turns into an underscore when it puts
// a server's name into those of its tools.
var notInToolNames = reader.Pattern(`[^A-Za-z0-9_-]`)

// dropServer denies the server by name, whichever file or scope defines it.
func dropServer(want reader.Change, on *advice.Agent) reader.Setting {
	// The settings' schema allows no other characters in a serverName.
	name := notInToolNames().ReplaceAllString(want.Server, "_")
	edits := []reader.SettingEdit{advice.Add(map[string]any{"serverName": name}, "deniedMcpServers")}
	// The real name may be "plugin:a:b" or "claude.ai Gmail", which only a rule
	// on the tools' names reaches. 2.1.75 still sends tools that are denied so.
	if strings.Contains(name, "_") {
		if release.Before(on.Release, "2.1.108") {
			return reader.Setting{}
		}
		edits = append(edits, advice.Add("mcp__"+name, "permissions", "deny"))
	}
	return advice.Edits("", advice.For(want.Project, edits...)...)
}

// subagentModel moves every subagent: the settings cannot name one type.
func subagentModel(want reader.Change, on *advice.Agent) reader.Setting {
	// 2.1.251 made the variable a mere default, and 2.1.257 added a way to force it.
	if release.Within(on.Release, "2.1.251", "2.1.257") {
		return reader.Setting{}
	}
	edits := []reader.SettingEdit{variable("CLAUDE_CODE_SUBAGENT_MODEL", want.Model)}
	if !release.Before(on.Release, "2.1.257") {
		edits = append(edits, variable("CLAUDE_CODE_SUBAGENT_MODEL_FORCE", 1))
	}
	return advice.Edits("", edits...)
}

// ignorePath starts its rule with one slash, which stands for the project's folder.
func ignorePath(want reader.Change, on *advice.Agent) reader.Setting {
	if release.Before(on.Release, "2.1.199") || !advice.Closes(want, "read", "search", "cat") {
		return reader.Setting{}
	}
	pattern := "/" + want.Path
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	note := "Claude Code can then not read or search " + want.Path + ", even when you ask, nor print it with cat. Other shell commands can."
	return advice.Edits(note, advice.For(want.Project, advice.Add("Read("+pattern+")", "permissions", "deny"))...)
}

// withHaiku adds the release's own small model, unless a gateway is serving another maker's.
func withHaiku(use reader.ModelUse, version string) []string {
	if !strings.HasPrefix(use.Models[0], "claude-") {
		return use.Models
	}
	haiku := "claude-haiku-5-5"
	if release.Before(version, "2.1.300") {
		haiku = "claude-haiku-4-5"
	}
	return advice.With(use, provider, haiku)
}
