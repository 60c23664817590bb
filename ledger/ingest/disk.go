package ingest

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/reader"
)

// skippedFilePrefix starts the note of why a file was skipped, so that it is new only once.
const skippedFilePrefix = "f"

// disk is one run's look at the files of one agent.
type disk struct {
	reader.Disk
	loads map[[2]string][]reader.Loaded // by folder and release
}

// IsLocal reports whether a store is where this machine's agent keeps its own.
// Any other may be a copy from a machine that had other files.
func IsLocal(r reader.Reader, path string) bool {
	store := followed(path)
	return slices.ContainsFunc(r.Agent().Homes, func(home string) bool {
		below, err := filepath.Rel(followed(home), store)
		return err == nil && filepath.IsLocal(below)
	})
}

func followed(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	path, _ = filepath.Abs(path) // without it, nothing is in there
	return path
}

// findDisk gives nil if the store's sessions cannot be charged this machine's files.
func (p *pass) findDisk() *disk {
	files, knowsFiles := p.reader.(reader.DiskReader)
	if !knowsFiles || !IsLocal(p.reader, p.store.Path) {
		return nil
	}
	if p.disks[p.state.Source] == nil {
		p.disks[p.state.Source] = &disk{Disk: files.Disk(), loads: map[[2]string][]reader.Loaded{}}
	}
	return p.disks[p.state.Source]
}

// addFromDisk sizes the files that were there when the batch's session began.
func (p *pass) addFromDisk(ctx context.Context, batch *reader.Batch) {
	session := batch.Session
	if p.disk == nil || session.Created == 0 {
		return
	}
	folder := cmp.Or(batch.Folder, session.Project)
	key := [2]string{folder, session.Release}
	loads, looked := p.disk.loads[key]
	if !looked {
		var skipped []reader.Skip
		loads, skipped = p.disk.Loads(folder, session.Release)
		loads = slices.DeleteFunc(slices.Clone(loads), isNamedBySecret)
		p.disk.loads[key] = loads
		p.skippedFiles = append(p.skippedFiles, skipped...)
	}
	p.history.learn(ctx, loads, session.Created)
	logsFiles := slices.ContainsFunc(batch.Prefix, func(part reader.PrefixPart) bool { return part.Kind == reader.InstructionFile })
	for _, part := range p.history.partsAt(loads, session.Created) {
		if part.Kind == reader.InstructionFile && part.Inside != part.Kind && logsFiles {
			continue
		}
		// The size is in the id, so that a later look at the disk replaces nothing.
		sum := xxhash.Sum64String(string(part.Kind) + ":" + part.Name + ":" + strconv.FormatInt(part.Bytes, 10))
		part.ID = "@" + strconv.FormatUint(sum>>24, 36)
		batch.Prefix = append(batch.Prefix, part)
	}
}

// reportSkippedFiles names each file once.
func (r *run) reportSkippedFiles(ctx context.Context) error {
	if len(r.skippedFiles) == 0 {
		return nil
	}
	return r.ledger.View(ctx, func(view *ledger.View) error {
		r.result.SkippedFiles = problems(r.skippedFiles, nil)
		for i, problem := range r.result.SkippedFiles {
			key := skippedFilePrefix + problem.Path
			r.result.SkippedFiles[i].New = view.Note(key) != problem.Reason
			r.queue.notes[key] = []byte(problem.Reason)
		}
		return nil
	})
}
