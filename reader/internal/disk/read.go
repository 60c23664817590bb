package disk

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
)

const (
	// No context holds a larger text. A plugin may be a bundle, and settings may hold a history.
	largestText = 4 << 20
	largestCode = 32 << 20
	// mostEntries bounds a walk that a link has led astray.
	mostEntries = 10_000
)

// memory has the answer to each question that was put to the disk.
type memory map[[2]string]answer

type answer struct {
	value   any
	skipped []reader.Skip
}

// once asks a question about a path only the first time. Every look that
// needs the answer hears of the files that were skipped on the way to it.
func once[T any](l *Look, question, path string, ask func() T) T {
	key := [2]string{question, path}
	known, asked := l.seen[key]
	if !asked {
		outer := l.skipped
		l.skipped = nil
		known.value = ask()
		known.skipped = l.skipped
		l.skipped = outer
		l.seen[key] = known
	}
	for _, skip := range known.skipped {
		l.skip(skip)
	}
	value, _ := known.value.(T)
	return value
}

func (l *Look) skip(skip reader.Skip) {
	if !slices.Contains(l.skipped, skip) {
		l.skipped = append(l.skipped, skip)
	}
}

// stat gives nil if nothing can be found at the path.
func (l *Look) stat(path string) fs.FileInfo {
	if !filepath.IsAbs(path) {
		return nil
	}
	return once(l, "stat", path, func() fs.FileInfo {
		// Most paths are in a folder that is not there, which one stat settles for them all.
		if dir := filepath.Dir(path); dir != path && !l.IsDir(dir) {
			return nil
		}
		info, err := os.Stat(path)
		if err != nil && !files.Missing(err) {
			l.skip(files.Skip(path, err))
		}
		return info
	})
}

// Exists reports whether anything is at the path.
func (l *Look) Exists(path string) bool { return l.stat(path) != nil }

// IsDir follows links.
func (l *Look) IsDir(path string) bool {
	info := l.stat(path)
	return info != nil && info.IsDir()
}

// First gives the first of the named files that is in the folder, or "".
func (l *Look) First(dir string, names ...string) string {
	for _, name := range names {
		if path := In(dir, name); l.Exists(path) && !l.IsDir(path) {
			return path
		}
	}
	return ""
}

// target follows the links in a path.
func (l *Look) target(path string) string {
	return once(l, "target", path, func() string {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
		return path
	})
}

// read gives a file's text. It reports false for a file that is missing or has been skipped.
func (l *Look) read(path string, largest int64) (text string, file reader.File, ok bool) {
	info := l.stat(path)
	if info == nil || info.IsDir() {
		return "", file, false
	}
	if info.Size() > largest {
		l.skip(reader.Skip{Path: path, Reason: fmt.Sprintf("larger than %d MB", largest>>20)})
		return "", file, false
	}
	text, err := readText(path, largest)
	if err != nil {
		l.skip(files.Skip(path, err))
		return "", file, false
	}
	return text, reader.File{Path: path, Size: info.Size(), Changed: files.InfoOf(info).Modified}, true
}

func readText(path string, largest int64) (string, error) {
	file, _, err := files.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(file, largest), unicode.BOMOverride(transform.Nop)))
	return string(data), err
}

// List gives the paths in a folder, in order, without the hidden ones.
func (l *Look) List(dir string) []string {
	if !l.IsDir(dir) {
		return nil
	}
	return once(l, "list", dir, func() (paths []string) {
		names, err := files.Names(dir)
		if err != nil {
			l.skip(files.Skip(dir, err))
		}
		for _, name := range slices.Sorted(slices.Values(names)) {
			paths = append(paths, filepath.Join(dir, name))
		}
		return paths
	})
}

// walk shows every path below a folder to visit, which says whether to go into it.
func (l *Look) walk(top string, visit func(path string) (enter bool)) {
	entries := 0
	var enter func(dir string, above []string)
	enter = func(dir string, above []string) {
		target := l.target(dir)
		if slices.ContainsFunc(above, func(parent string) bool { return Within(target, parent) }) {
			l.skip(reader.Skip{Path: dir, Reason: "links to a folder that holds it"})
			return
		}
		for _, path := range l.List(dir) {
			if entries++; entries > mostEntries {
				l.skip(reader.Skip{Path: top, Reason: fmt.Sprintf("holds more than %d files", mostEntries)})
				return
			}
			if filepath.Base(path) != "node_modules" && visit(path) && l.IsDir(path) {
				enter(path, append(above, target))
			}
		}
	}
	if l.IsDir(top) {
		enter(top, nil)
	}
}

// Below lists the files at any depth in a folder whose names have an ending.
func (l *Look) Below(dir, ending string) []string {
	if !l.IsDir(dir) {
		return nil
	}
	return once(l, "below"+ending, dir, func() (paths []string) {
		l.walk(dir, func(path string) bool {
			if strings.HasSuffix(path, ending) {
				paths = append(paths, path)
			}
			return true
		})
		return paths
	})
}

// Glob lists the paths that match a pattern, in which ** stands for any number of folders.
func (l *Look) Glob(pattern string) []string {
	if !filepath.IsAbs(pattern) {
		return nil
	}
	return once(l, "glob", pattern, func() (paths []string) {
		top, name, deep := strings.Cut(pattern, "**"+string(filepath.Separator))
		matches, _ := filepath.Glob(filepath.Clean(top)) // a bad pattern matches nothing
		if !deep {
			return matches
		}
		for _, dir := range matches {
			for _, path := range l.Below(dir, filepath.Ext(name)) {
				if matched, _ := filepath.Match(filepath.Base(name), filepath.Base(path)); matched {
					paths = append(paths, path)
				}
			}
		}
		return paths
	})
}
