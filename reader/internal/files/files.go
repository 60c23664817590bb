// Package files holds what every reader needs to know about files and paths.
package files

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
)

var errNotRegular = errors.New("not a regular file")

// Info is what a reader needs to know of a file.
type Info struct {
	Size     int64
	Modified reader.Millis
	// Stamp changes when the file is written or replaced, even under its old mtime.
	Stamp reader.Hash
}

// Stat describes the file at path, following symbolic links.
func Stat(path string) (Info, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Info{}, err
	}
	return InfoOf(info), nil
}

// InfoOf converts the result of a stat.
func InfoOf(info fs.FileInfo) Info {
	return newInfo(info.Size(), info.ModTime().UnixNano(), inode(info))
}

func newInfo(size, modifiedNanos int64, inode reader.Hash) Info {
	return Info{Size: size, Modified: reader.Millis(modifiedNanos / 1e6), Stamp: jsonrec.Key("", size, modifiedNanos, int64(inode))}
}

// Open opens and describes a regular file. Without O_NONBLOCK, opening a FIFO would wait for a writer.
func Open(path string) (*os.File, Info, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, Info{}, err
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, Info{}, cmp.Or[error](err, &fs.PathError{Op: "open", Path: path, Err: errNotRegular})
	}
	return file, InfoOf(info), nil
}

// ReadSmall reads a file that holds one record or a few labels.
func ReadSmall(path string) ([]byte, error) {
	file, _, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, jsonrec.MaxWhole))
}

// Start gives up to so many of a file's first bytes, or nothing if it cannot be read.
func Start(path string, most int64) []byte { return peek(path, most, false) }

// End is [Start] for its last bytes.
func End(path string, most int64) []byte { return peek(path, most, true) }

func peek(path string, most int64, atEnd bool) []byte {
	file, info, err := Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text := make([]byte, min(info.Size, most))
	var from int64
	if atEnd {
		from = info.Size - int64(len(text))
	}
	n, _ := file.ReadAt(text, from) // whatever there is
	return text[:n]
}

// Missing reports whether err means that nothing is at the path.
func Missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Names lists a folder in no order, without the hidden files that operating
// systems leave behind (.DS_Store, ._*). A missing folder is empty.
func Names(dir string) ([]string, error) {
	folder, err := OpenFolder(dir)
	if err != nil {
		if Missing(err) {
			return nil, nil
		}
		return nil, err
	}
	defer folder.Close()
	return folder.Names()
}

// Path is that of a file inside the folder.
func (f Folder) Path(name string) string { return filepath.Join(f.path, name) }

// IsDir follows symbolic links.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Skip names a path with the cause of err, which need not repeat the path.
func Skip(path string, err error) reader.Skip {
	if wrapped, ok := errors.AsType[*fs.PathError](err); ok {
		err = wrapped.Err
	}
	return reader.Skip{Path: path, Reason: err.Error()}
}

// Absolute resolves a path that an agent recorded against the agent's folder.
// The store may come from another system, so both kinds of separator are read.
func Absolute(dir, file string) string {
	if file == "" {
		return ""
	}
	file = strings.ReplaceAll(reader.BareURL(file), `\`, "/") // some tools read a URL as they do a file
	if dir != "" && !isAbsolute(file) {
		file = strings.TrimRight(strings.ReplaceAll(dir, `\`, "/"), "/") + "/" + file
	}
	if spelt, isWindows := reader.WindowsPath(file); isWindows {
		return spelt
	}
	if file[0] == '/' && !strings.Contains(file, "/.") && !strings.Contains(file, "//") && !strings.HasSuffix(file, "/") {
		return file // as most are, which is quicker to see than to clean
	}
	return path.Clean(file)
}

func isAbsolute(file string) bool { return path.IsAbs(file) || len(file) > 2 && file[1] == ':' }

// Around gives the deepest absolute path that has all of some paths or globs in
// it, or "" if that cannot be told.
func Around(dir string, paths []string) string {
	var shared []string
	for i, name := range paths {
		if strings.IndexAny(name, "~-") == 0 || reader.HasURL(name) {
			return ""
		}
		steps := strings.SplitAfter(strings.TrimSuffix(Absolute(dir, cmp.Or(name, ".")), "/")+"/", "/")
		kept := 0
		for kept < len(steps) && !strings.ContainsAny(steps[kept], "*?{") && (i == 0 || kept < len(shared) && steps[kept] == shared[kept]) {
			kept++
		}
		shared = steps[:kept]
	}
	around := strings.Join(shared, "")
	if !isAbsolute(around) {
		return ""
	}
	return Absolute("", around)
}

// Relative shortens a recorded path that lies inside dir.
func Relative(dir, file string) string {
	file = Absolute(dir, file)
	if dir == "" {
		return file
	}
	return strings.TrimPrefix(file, Absolute("", dir)+"/")
}

func visible(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, ".") })
}
