package ocstore

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// treeWalk reads one session's files. It is pooled for its buffer.
type treeWalk struct {
	root            string
	messages, parts files.Folder
	partsErr        error
	buffer          []byte
}

var treeWalks = sync.Pool{New: func() any { return &treeWalk{} }}

func (w *treeWalk) stamp(e *entry) (reader.Hash, error) {
	// A failed stat changes the sum, and the read that follows names the cause.
	info, _ := w.messages.Stat(e.id + ".json")
	sum := info.Stamp
	_ = w.eachPart(e, func(parts files.Folder, name string) {
		info, _ := parts.Stat(name)
		sum += info.Stamp
	})
	return sum, nil
}

func (w *treeWalk) read(e *entry, to sink) error { return w.readBy(w.load, e, to) }

// readAll leaves a dormant session's messages without stamps, which spares one
// system call in four. Should the session ever change, they are all read again.
func (w *treeWalk) readAll(h *history, load loader) error {
	read := w.read
	if !h.active {
		read = func(e *entry, to sink) error { return w.readBy(w.loadUnstamped, e, to) }
	}
	for i := range h.entries {
		if err := load(&h.entries[i], read); err != nil {
			return err
		}
	}
	return nil
}

type fileLoader func(folder files.Folder, name string, decode func([]byte) error) (files.Info, error)

func (w *treeWalk) readBy(load fileLoader, e *entry, to sink) error {
	info, err := load(w.messages, e.id+".json", to.message)
	e.stamp = info.Stamp
	if err != nil {
		if e.time == 0 {
			e.time = info.Modified
		}
		to.damaged(w.name(e, err))
		return nil
	}
	err = w.eachPart(e, func(parts files.Folder, name string) {
		info, err := load(parts, name, to.part)
		e.stamp += info.Stamp
		if err != nil {
			to.damaged(files.Skip(parts.Path(name), err))
		}
	})
	if err != nil {
		to.damaged(files.Skip(filepath.Join(w.root, "part", e.id), err))
	}
	return nil
}

func (w *treeWalk) name(e *entry, cause error) reader.Skip {
	return files.Skip(w.messages.Path(e.id+".json"), cause)
}

func (w *treeWalk) eachPart(e *entry, visit func(parts files.Folder, name string)) error {
	parts, err := files.Folder{}, w.partsErr
	if err == nil {
		parts, err = w.parts.Folder(e.id)
	}
	if files.Missing(err) {
		return nil
	} else if err != nil {
		return err
	}
	defer parts.Close()
	names, err := parts.Names()
	for _, name := range onlyJSON(names) {
		visit(parts, name)
	}
	return err
}

func (w *treeWalk) load(folder files.Folder, name string, decode func([]byte) error) (files.Info, error) {
	file, info, err := files.Open(folder.Path(name))
	if err != nil {
		return info, err
	}
	defer file.Close()
	var data []byte
	switch {
	case info.Size > jsonrec.MaxRecord:
		err = jsonrec.ErrTooLarge
	case info.Size > jsonrec.MaxWhole:
		data, err = jsonrec.Shrink(file)
	default:
		w.buffer = slices.Grow(w.buffer[:0], int(info.Size))
		n, readErr := io.ReadFull(file, w.buffer[:info.Size])
		// A file that shrank is being rewritten; decoding reports it as cut off.
		data = w.buffer[:n]
		if !errors.Is(readErr, io.EOF) && !errors.Is(readErr, io.ErrUnexpectedEOF) {
			err = readErr
		}
	}
	if err != nil {
		return info, err
	}
	return info, decode(data)
}

// loadUnstamped is load, but does not describe a file that is small and sound.
func (w *treeWalk) loadUnstamped(folder files.Folder, name string, decode func([]byte) error) (files.Info, error) {
	const small = 256 << 10
	w.buffer = slices.Grow(w.buffer[:0], small)
	data := folder.Head(name, w.buffer[:small])
	if len(data) == small || !bytes.HasSuffix(bytes.TrimSpace(data), []byte("}")) {
		return w.load(folder, name, decode)
	}
	if err := decode(data); err != nil {
		info, _ := folder.Stat(name) // its time only orders the damage
		return info, err
	}
	return files.Info{}, nil
}
