package kilo

import (
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/disk"
	"github.com/burn/burn/reader/internal/ocdisk"
)

var settingsNames = []string{"kilo.json", "kilo.jsonc", "opencode.json", "opencode.jsonc"}

func onDisk(env reader.Env) disk.Files {
	return ocdisk.Product{
		Name: "kilo", SettingsNames: settingsNames,
		Folders: []string{".kilocode", ".kilo"}, RuleFiles: ".kilo/rules/*.md", Releases: releases,
	}.Files(env)
}
