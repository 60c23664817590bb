//go:build !unix

package files

import (
	"io/fs"
	"os"

	"github.com/burn/burn/reader"
)

// Folder reads many small files.
type Folder struct{ path string }

// OpenFolder opens the folder at path.
func OpenFolder(path string) (Folder, error) { return Folder{}.Folder(path) }

// Folder opens a folder inside this one.
func (f Folder) Folder(name string) (Folder, error) {
	path := f.Path(name)
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() {
		err = &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return Folder{path}, err
}

// Close releases the folder.
func (Folder) Close() {}

// Names lists the folder once, in no order, without hidden files.
func (f Folder) Names() ([]string, error) {
	dir, err := os.Open(f.path)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(-1)
	return visible(names), err
}

// Stat describes a file or folder inside this one.
func (f Folder) Stat(name string) (Info, error) { return Stat(f.Path(name)) }

// Head gives what one read of a file puts in buffer, which is nothing if it fails.
func (f Folder) Head(name string, buffer []byte) []byte {
	file, err := os.Open(f.Path(name))
	if err != nil {
		return nil
	}
	defer file.Close()
	n, _ := file.Read(buffer)
	return buffer[:n]
}

func inode(fs.FileInfo) reader.Hash { return 0 }
