package codex

import (
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/release"
)

const (
	// defaultResultTokens is where Codex cuts a result unless it is told otherwise.
	defaultResultTokens = 10_000
	// appsServer is built in, and so has no table to turn it off in.
	appsServer = "codex_apps"
)

// capResults needs one key only, since Codex cuts the result of every tool.
func capResults(tokens int64, on *advice.Agent) reader.Cap {
	if tokens >= defaultResultTokens {
		return reader.Cap{}
	}
	// Codex lets a fifth more than its limit through.
	size := tokens * advice.BytesPerToken * 6 / 5
	return reader.Cap{
		Setting: topLevel(on, "tool_output_token_limit", tokens),
		Cut:     func(result reader.ToolResult) int64 { return advice.Cut(result, size, size) },
		Usual: func(reader.ToolResult) reader.Limit {
			return advice.Shortening(defaultResultTokens*advice.BytesPerToken, tokens*advice.BytesPerToken)
		},
	}
}

// dropServer needs the server's table: Codex does not start if one has no command or URL.
func dropServer(want reader.Change, on *advice.Agent) reader.Setting {
	if want.Server == appsServer {
		return reader.Setting{}
	}
	return on.TurnOff(want.Server, "mcp_servers", "Add the line to the table that is there: Codex does not start with the header twice.")
}

// subagentModel moves every subagent: a model for one role takes a file of its own.
func subagentModel(want reader.Change, on *advice.Agent) reader.Setting {
	if release.Before(on.Release, "0.145") || !slices.Contains(spawnable(on.Release), want.Model) {
		return reader.Setting{}
	}
	setting := advice.Edits("A subagent that is started with a model keeps that one.", advice.Set(want.Model, "agents", "default_subagent_model"))
	return advice.Pasted(setting, "Put it last, or in your [agents] table.")
}

// subagentModels leaves out the models in use: Codex runs a session on any
// model, but starts no subagent at all unless the model is on its own list.
func subagentModels(use reader.ModelUse, version string) []string {
	if use.Provider != "openai" {
		return nil
	}
	return spawnable(version)
}

// spawnable lists the small models that a release accepts whatever the parent's
// model. 0.145 refuses gpt-5.6-luna under gpt-5.6-sol.
func spawnable(version string) []string {
	if release.Before(version, "0.160") {
		return []string{"gpt-5.6-terra"}
	}
	return []string{"gpt-5.6-terra", "gpt-5.6-luna", "gpt-6-luna"}
}
