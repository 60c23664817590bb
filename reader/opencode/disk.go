package opencode

import (
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
	"github.com/burn/burn/reader/internal/ocdisk"
)

func onDisk(env reader.Env) disk.Files {
	return ocdisk.Product{
		Name: "opencode", SettingsNames: []string{"opencode.json", "opencode.jsonc"},
		Folders: []string{".opencode"}, Second: "2.0.0", Releases: releases,
	}.Files(env)
}

const (
	// mains are the built-in personas that a user talks to. The general subagent has their system prompt.
	mains = "build plan"
	all   = mains + " general"
)

var exploreLacks = []reader.PrefixKind{reader.Skills, reader.MCPTools}

var releases = []disk.Measured{
	{From: "1.0.0", Sizes: []disk.Size{ // measured on 1.2.27
		{Agents: "general", Tools: 19_278},
		{Agents: all, Models: "claude", System: 8_773, Tools: 35_877},
		{Agents: all, Models: "gpt-5", System: 7_935, Tools: 34_330},
		{Agents: all, Models: "gemini", System: 15_927, Tools: 35_877},
		{Agents: all, System: 10_245, Tools: 35_877},
		{Agents: "explore", System: 1_251, Tools: 18_889, Lacks: exploreLacks},
	}},
	{From: "1.14.0", Sizes: []disk.Size{ // measured on 1.15.0, but for the other makers' prompts, which are those of 1.19.6
		{Agents: "general", Tools: 21_131},
		{Agents: all, Models: "claude", System: 9_284, Tools: 36_304},
		{Agents: all, Models: "codex", System: 8_436, Tools: 34_330},
		{Agents: all, Models: "gpt-5", System: 10_318, Tools: 34_330},
		{Agents: all, Models: "gpt-4", System: 12_114, Tools: 36_304},
		{Agents: all, Models: "gemini", System: 16_416, Tools: 36_304},
		{Agents: all, System: 9_562, Tools: 36_304},
		{Agents: "explore", System: 1_219, Tools: 19_374, Lacks: exploreLacks},
	}},
	{From: "1.15.3", Sizes: []disk.Size{ // measured on 1.18.3 and 1.19.6; published sessions show the tools shrinking here
		{Agents: "general", Tools: 14_259},
		{Agents: mains, Models: "gpt-5", Tools: 18_993},
		{Agents: mains, Tools: 20_801},
		{Agents: "explore", Tools: 13_583, Lacks: exploreLacks},
	}},
	{From: "2.0.0", Sizes: []disk.Size{ // measured on 2.2.5
		{Agents: "general", Tools: 8_587},
		{Agents: all, Models: "claude", System: 8_921, Tools: 12_685},
		{Agents: all, Models: "gpt", System: 9_948, Tools: 12_036},
		{Agents: all, System: 8_594, Tools: 12_685},
		{Agents: "explore", System: 1_367, Tools: 7_457, Lacks: exploreLacks},
	}},
}
