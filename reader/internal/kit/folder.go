package kit

import (
	"path/filepath"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// Folder is the usual layout: one folder under the user's home, with session
// files a few levels down. Its methods suit a Format.
type Folder struct {
	// Path leads from the home to the folder, with slashes.
	Path string
	// Depth is how many levels of folders lie between it and the files.
	Depth int
	// Enter, if set, picks the folders to look in.
	Enter func(dir, name string) bool
	// Deeper, if set, picks the folders to look in beyond Depth.
	Deeper func(dir string) bool
	// IsSession picks the files. It must refuse those of other agents.
	IsSession func(dir, name string) bool
	// Companions, if set, names the other files that a session's records depend on.
	Companions func(path string) []string
	// Shared, if set, stamps what all the sessions under a root depend on.
	Shared func(root string) reader.Hash
}

// Roots takes a home, any folder from there down to the files, or one file.
func (f Folder) Roots(path string) []string {
	for below := f.Path; below != ""; _, below, _ = strings.Cut(below, "/") {
		root := filepath.Join(path, below)
		// A project's folder may have the name of the one that it is in.
		if below != filepath.Base(path) && files.IsDir(root) {
			return []string{root}
		}
	}
	return []string{path}
}

// List finds the session files at root.
func (f Folder) List(root string) (jsonl.Tree, error) {
	tree := jsonl.Tree{Own: strings.HasSuffix(filepath.ToSlash(root), f.Path)}
	enter := func(dir, name string, depth int) bool {
		inReach := depth <= f.Depth || f.Deeper != nil && f.Deeper(dir)
		return inReach && (f.Enter == nil || f.Enter(dir, name))
	}
	err := tree.Walk(root, jsonl.Rules{IsLog: f.IsSession, Enter: enter})
	if f.Companions != nil {
		tree.Restamp(func(path string) reader.Hash { return jsonl.Stamp(f.Companions(path)...) })
	}
	if f.Shared != nil && len(tree.Units) > 0 {
		tree.Shared = f.Shared(root)
	}
	return tree, err
}

// Beside gives the path of a file next to the folder, from any path in that
// folder. It is empty for a path that is not in one.
func (f Folder) Beside(path, name string) string {
	for range f.Depth + 2 {
		if filepath.Base(path) == filepath.Base(f.Path) {
			return filepath.Join(filepath.Dir(path), name)
		}
		path = filepath.Dir(path)
	}
	return ""
}

// Opens reports whether the first record of a log satisfies match.
func Opens[T any](path string, match func(first *T) bool) bool {
	matched := false
	jsonl.Sniff(path, func(line []byte) bool {
		var first T
		matched = jsonrec.DecodeLeniently(line, &first) == nil && match(&first)
		return true
	})
	return matched
}

// Head gives the first few hundred bytes of a file, or nothing if it cannot be read.
func Head(path string) jsonrec.Raw { return files.Start(path, 512) }

// SessionInHead is the SessionOf for files that open with a "sessionId".
func SessionInHead(path string) string { return jsonrec.TextAt(Head(path), "sessionId") }
