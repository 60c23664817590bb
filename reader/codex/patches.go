package codex

import (
	"cmp"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/internal/unified"
)

// fileChange is what a patch did to one file.
type fileChange struct {
	Type     string `json:"type"`
	Diff     string `json:"unified_diff"`
	Content  string `json:"content"`
	MovePath string `json:"move_path"`
}

// unified gives the change as the hunks of a unified diff.
func (c fileChange) unified() string {
	switch c.Type {
	case "add":
		return unified.Created(c.Content)
	case "delete":
		return unified.Deleted(c.Content)
	}
	return c.Diff
}

func (p *parser) patchEnded(event *payload) error {
	call := kit.DescribePatches(patchesOf(event.Changes), p.Session.Project, p.Cwd)
	call.Name = "apply_patch"
	call.Outcome = event.outcome(event.Success != nil && !*event.Success)
	if len(event.Changes) > 0 { // the oldest events say only whether it worked, as the output does
		p.report(event, call)
	}
	return nil
}

func patchesOf(changes map[string]fileChange) kit.Patches {
	patches := kit.Patches{}
	for path, change := range changes {
		patches[path] = kit.FilePatch{Diff: change.unified(), MovePath: change.MovePath}
	}
	return patches
}

// describePatch works out an edit from the patch that the model wrote.
func (p *parser) describePatch(patch, dir string) reader.ToolCall {
	call := kit.DescribePatches(kit.ParsePatch(patch), p.Session.Project, cmp.Or(dir, p.Cwd))
	call.ArgsHash = jsonrec.Key(patch)
	return call
}
