package kit

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// maxSubagents is how many subagents in one file are followed at a time.
const maxSubagents = 64

// File is one pass over one file: where it starts, and what it has found.
type File struct {
	// Conversation is the main one. It has no ID until Begin, in this pass or an earlier one.
	Conversation
	Path string
	// Context fingerprints whatever else a log's records depend on. When it
	// changes, the log is read from its start.
	Context reader.Hash
	// Log says how much was intact. Its ID starts as a hash of the file's name.
	Log reader.LogRead
	// LosesMessages is for a file from which a rewind deletes. The messages that
	// an earlier pass saw, and that others have replaced, are then undone.
	LosesMessages bool

	cursor, next reader.Cursor
	resumed      bool
	needsWhole   bool
	provisional  bool
	startsOver   bool
	// subagents are saved for the next pass, and touched are all that this one has met.
	subagents, touched []*Conversation
	records            []*jsonl.Records
	// wanted has the sessions whose text is to be gathered.
	wanted map[string]bool
}

// NewFile starts a pass from the file's beginning.
func NewFile(path string) *File {
	// A nil list would be saved as null, and restoring that would unset the pointer to it.
	f := &File{Path: path, subagents: []*Conversation{}, Log: reader.LogRead{ID: jsonrec.Key(filepath.Base(path))}}
	f.attach(&f.Conversation)
	return f
}

// Lines visits the lines that no earlier pass has, having restored the state
// that those left. The state is a pointer to a struct, which is stored as JSON
// and must hold no conversation text.
func (f *File) Lines(ctx context.Context, state any, visit func(line []byte, afterDamage bool) error) error {
	saved := struct {
		Own       any              `json:"own"`
		Main      *Conversation    `json:"main"`
		Subagents *[]*Conversation `json:"subagents"`
	}{state, &f.Conversation, &f.subagents}
	pass := jsonl.Pass{Path: f.Path, Context: jsonrec.Key("file", int64(f.Context)), State: &saved, Visit: visit, Read: &f.Log}
	next, err := pass.Run(ctx, f.cursor)
	f.resumed = pass.Resumed
	f.next.Resume = next.Resume
	f.next.Unsettled = next.Unsettled
	// The log's own damage comes first, where the next pass looks for it.
	f.next.Skipped = append(next.Skipped, f.next.Skipped...)
	if f.AsOf == 0 { // what it has so far has no session to go with
		f.StartOver()
	}
	return err
}

// NeedWhole is for a line that refers to something that the state does not hold.
// A resumed pass is then thrown away, and the log is read from its start.
func (f *File) NeedWhole() { f.needsWhole = true }

// Watch is for a log that needed something of another, and did not get it. It
// is looked at whenever its store changes, and read again if that other has.
func (f *File) Watch(otherChanged bool) {
	f.next.Watching = true
	f.needsWhole = f.needsWhole || otherChanged
}

// StartOver has the next pass begin with the first line.
func (f *File) StartOver() { f.startsOver = true }

// Provisional has this pass's records yield to those of one that is not, and
// become void where that one does not make them.
func (f *File) Provisional() { f.provisional = true }

// Doubt takes the error, if any, of a file beside this one. Unless that is
// only missing, it is named, and this pass is provisional.
func (f *File) Doubt(path string, err error) {
	if err != nil && !files.Missing(err) {
		f.Skip(files.Skip(path, err))
		f.Provisional()
	}
}

// Skip names something that could not be read.
func (f *File) Skip(skips ...reader.Skip) { f.next.Skipped = append(f.next.Skipped, skips...) }

// Transcribes reports whether this pass is for transcripts, and not for records.
func (f *File) Transcribes() bool { return f.wanted != nil }

// Records gives this pass's batch for a session that is no conversation of this file.
func (f *File) Records(sessionID string) *jsonl.Records {
	for _, records := range slices.Backward(f.records) {
		if records.SessionID == sessionID {
			return records
		}
	}
	records := &jsonl.Records{Batch: reader.Batch{SessionID: sessionID}}
	f.records = append(f.records, records)
	return records
}

// Begin starts the main conversation.
func (f *File) Begin(sessionID string, session reader.Session) {
	f.ID = sessionID
	f.Session = session
	f.AsOf = session.Created
	f.transcribeIfWanted(&f.Conversation)
}

// Subagent gives a conversation that the main one started, and that is in the same file.
func (f *File) Subagent(sessionID string, at reader.Millis) *Conversation {
	for _, c := range slices.Backward(f.subagents) {
		if c.ID == sessionID {
			c.AsOf = max(c.AsOf, at)
			return f.attach(c)
		}
	}
	session := reader.Session{ParentID: f.ID, Project: f.Session.Project, Release: f.Session.Release, Created: at}
	c := &Conversation{ID: sessionID, Session: session, AsOf: at}
	f.subagents = jsonl.Push(f.subagents, c, maxSubagents)
	return f.attach(c)
}

func (f *File) attach(c *Conversation) *Conversation {
	if c.file == nil {
		c.file = f
		c.Out = jsonl.NewRecords()
		f.touched = append(f.touched, c)
		f.transcribeIfWanted(c)
	}
	return c
}

func (f *File) transcribeIfWanted(c *Conversation) {
	if f.wanted[c.ID] {
		c.Script = newScript()
	}
}

// batches ends the pass.
func (f *File) batches() []reader.Batch {
	if f.provisional {
		f.Log = reader.LogRead{ID: f.Log.ID, Damaged: true}
	}
	if f.LosesMessages {
		f.noteLosses()
	}
	var batches, remainders []reader.Batch
	for _, c := range f.touched {
		if c.AsOf != 0 {
			remainders = append(remainders, c.remainderBatches()...)
			batches = append(batches, c.batches()...)
		}
	}
	for _, records := range f.records {
		if records.Len() > 0 {
			records.Log = f.Log
			batches = append(batches, records.Batch)
		}
	}
	// These come last, or one would be taken for a repeat of a record that is about to be void.
	return append(batches, remainders...)
}
