package kit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/linediff"
)

// PatchOpening starts the argument of apply_patch, the edit tool of OpenAI's models.
const PatchOpening = "*** Begin Patch"

// Patches has what a patch does to each file, by its path.
type Patches map[string]FilePatch

// FilePatch is the hunks of a unified diff, and the file's new path if it moves.
type FilePatch struct{ Diff, MovePath string }

// ParsePatch reads the patch that a model wrote, which has no line numbers and
// does not list the lines of a file that it deletes.
func ParsePatch(patch string) Patches {
	patches := Patches{}
	_, patch, _ = strings.Cut(patch, PatchOpening)
	var path string
	for section := range strings.SplitSeq(patch, "\n*** ") {
		header, body, _ := strings.Cut(section, "\n")
		switch verb, name, _ := strings.Cut(strings.TrimSpace(header), ": "); verb {
		case "Add File":
			patches[name] = FilePatch{Diff: "@@ -0,0 +1 @@\n" + body + "\n"}
		case "Delete File":
			patches[name] = FilePatch{}
		case "Update File":
			path = name
			patches[name] = FilePatch{Diff: "@@\n" + body + "\n"}
		case "Move to":
			patches[path] = FilePatch{Diff: "@@\n" + body + "\n", MovePath: name}
		}
	}
	return patches
}

// DescribePatches gives the edit that patches make, when they are applied in dir.
func DescribePatches(patches Patches, project, dir string) reader.ToolCall {
	call := reader.ToolCall{Kind: reader.Edit}
	var removed, added []int64
	for _, path := range slices.Sorted(maps.Keys(patches)) {
		file := files.Absolute(dir, cmp.Or(patches[path].MovePath, path))
		change := linediff.Parse(files.Relative(project, file), patches[path].Diff)
		for _, hunk := range change.Hunks {
			removed = appendLines(removed, hunk.Removed)
			added = appendLines(added, hunk.Added)
		}
		call.Target = cmp.Or(call.Target, file)
		call.Changes = append(call.Changes, change)
	}
	if len(removed)+len(added) > 0 {
		call.OldHash = jsonrec.Key("", removed...)
		call.NewHash = jsonrec.Key("", added...)
	}
	call.ArgsHash = jsonrec.Key(call.Target, int64(call.OldHash), int64(call.NewHash))
	return call
}

func appendLines(numbers []int64, hashes []uint32) []int64 {
	numbers = slices.Grow(numbers, len(hashes))
	for _, hash := range hashes {
		numbers = append(numbers, int64(hash))
	}
	return numbers
}
