//go:build unix

package files

import (
	"errors"
	"io"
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
	return infoOf(&stat), nil
}

// Open opens a regular file inside this folder.
func (f Folder) Open(name string) (io.ReadCloser, Info, error) {
	// Without O_NONBLOCK, a stray FIFO would hang the open.
	fd, err := f.open(name, unix.O_NONBLOCK)
	if err != nil {
		return nil, Info{}, err
	}
	var stat unix.Stat_t
	if err = unix.Fstat(fd, &stat); err == nil && stat.Mode&unix.S_IFMT != unix.S_IFREG {
		err = errNotRegular
	}
	if err != nil {
		_ = unix.Close(fd)
		return nil, Info{}, f.failure("open", name, err)
	}
	return descriptor(fd), infoOf(&stat), nil
}

// Head gives what one read of a file puts in buffer, which is nothing if it fails.
func (f Folder) Head(name string, buffer []byte) []byte {
	fd, err := f.open(name, unix.O_NONBLOCK)
	if err != nil {
		return nil
	}
	n, _ := descriptor(fd).Read(buffer)
	_ = unix.Close(fd) // nothing was written
	return buffer[:n]
}

func (f Folder) open(name string, flags int) (int, error) {
	fd, err := retry(func() (int, error) { return unix.Openat(f.fd, name, unix.O_RDONLY|unix.O_CLOEXEC|flags, 0) })
	if err != nil {
		return -1, f.failure("open", name, err)
	}
	return fd, nil
}

func (f Folder) failure(op, name string, err error) error {
	return &fs.PathError{Op: op, Path: filepath.Join(f.path, name), Err: err}
}

func infoOf(stat *unix.Stat_t) Info {
	return newInfo(stat.Size, stat.Mtim.Nano(), reader.Hash(stat.Ino))
}

type descriptor int

func (d descriptor) Read(p []byte) (int, error) {
	n, err := retry(func() (int, error) { return unix.Read(int(d), p) })
	if err == nil && n == 0 && len(p) > 0 {
		return 0, io.EOF
	}
	return max(n, 0), err
}

func (d descriptor) Close() error { return unix.Close(int(d)) }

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
