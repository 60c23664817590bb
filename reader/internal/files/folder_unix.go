//go:build unix

package files

import (
	"errors"
	"io/fs"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/burn/burn/reader"
)

// Folder reads many small files. Opening them relative to the folder, without
// an os.File, takes half the CPU of os.ReadFile.
type Folder struct {
	path string
	fd   int
}

// OpenFolder opens the folder at path.
func OpenFolder(path string) (Folder, error) { return Folder{fd: unix.AT_FDCWD}.Folder(path) }

// Folder opens a folder inside this one.
func (f Folder) Folder(name string) (Folder, error) {
	fd, err := f.open(name, unix.O_DIRECTORY)
	return Folder{path: f.path + name + "/", fd: fd}, err // errors clean the path; most folders have none
}

// Close releases the folder.
func (f Folder) Close() { _ = unix.Close(f.fd) } // nothing was written

// Names lists the folder once, in no order, without hidden files.
func (f Folder) Names() ([]string, error) {
	var names []string
	var buffer [4096]byte
	for {
		n, err := retry(func() (int, error) { return unix.ReadDirent(f.fd, buffer[:]) })
		if err != nil {
			return nil, &fs.PathError{Op: "list", Path: filepath.Clean(f.path), Err: err}
		}
		if n == 0 {
			return visible(names), nil
		}
		_, _, names = unix.ParseDirent(buffer[:n], -1, names)
	}
}

// Stat describes a file or folder inside this one.
func (f Folder) Stat(name string) (Info, error) {
	var stat unix.Stat_t
	if _, err := retry(func() (int, error) { return 0, unix.Fstatat(f.fd, name, &stat, 0) }); err != nil {
		return Info{}, f.failure("stat", name, err)
	}
	return newInfo(stat.Size, stat.Mtim.Nano(), reader.Hash(stat.Ino)), nil
}

// Head gives what one read of a file puts in buffer, which is nothing if it fails.
func (f Folder) Head(name string, buffer []byte) []byte {
	fd, err := f.open(name, unix.O_NONBLOCK) // or a stray FIFO would hang it
	if err != nil {
		return nil
	}
	n, _ := retry(func() (int, error) { return unix.Read(fd, buffer) })
	_ = unix.Close(fd) // nothing was written
	return buffer[:max(n, 0)]
}

func (f Folder) open(name string, flags int) (int, error) {
	fd, err := retry(func() (int, error) { return unix.Openat(f.fd, name, unix.O_RDONLY|unix.O_CLOEXEC|flags, 0) })
	if err != nil {
		return -1, f.failure("open", name, err)
	}
	return fd, nil
}

func (f Folder) failure(op, name string, err error) error {
	return &fs.PathError{Op: op, Path: f.Path(name), Err: err}
}

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}

func inode(info fs.FileInfo) reader.Hash {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return reader.Hash(stat.Ino)
	}
	return 0
}
