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
