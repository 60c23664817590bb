package kilo

import (
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
	"github.com/burn/burn/reader/internal/ocdisk"
	"github.com/burn/burn/reader/internal/ocstore"
)

// New returns the reader, which also implements reader.Adviser and transcript.Reader.
func New(env reader.Env) reader.Reader {
	return ocstore.New(env, ocstore.Product{
		Name: ocstore.Kilo, Version: 2, DatabaseVariable: "KILO_DB", Advice: &adviceTable, Disk: onDisk(env),
		Upstream: ocstore.OpenCode, CostIncludesSubagents: true,
	})
}

var settingsNames = []string{"kilo.json", "kilo.jsonc", "opencode.json", "opencode.jsonc"}

func onDisk(env reader.Env) disk.Files {
	return ocdisk.Product{
		Name: "kilo", SettingsNames: settingsNames,
		Folders: []string{".kilocode", ".kilo"}, RuleFiles: ".kilo/rules/*.md", Releases: releases,
	}.Files(env)
}

var releases = []disk.Measured{
	{From: "7.0.0", Sizes: []disk.Size{ // measured on 7.7.9
		{Agents: "general", Tools: 38_797},
		{Agents: "code general", Models: "gpt", System: 14_370, Tools: 41_121},
		{Agents: "code general", System: 13_286, Tools: 43_416},
		{Agents: "explore", System: 5_979, Tools: 35_769},
	}},
}
