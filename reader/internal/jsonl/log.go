// Package jsonl follows logs that grow by one JSON record a line.
//
// A reader folds a log's lines into a state and some [Records]. The state is
// saved with the offset of the last whole line, so a later pass carries on
// exactly as one long pass would have.
package jsonl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/cespare/xxhash/v2"
	"github.com/goccy/go-json"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// MaxNamed is how many of a log's damaged lines are named one by one.
const MaxNamed = 20

// log is an open file and how far it has been read.
type log struct {
	path string
	file *os.File
	info files.Info
	at   position
	// damaged counts the unreadable lines, those of earlier passes included.
	damaged int
	named   []reader.Skip
	// ending is what is wrong with the end of the file, which may yet change.
	ending error
	// writing means that the last line seems to be still on its way.
	writing bool
	// sought is the earlier pass's landmark, if this one starts afresh.
	landmark, sought landmark
}

// position is the start of the first line that has not been read.
type position struct {
	Offset      int64 `json:"offset"`
	Newlines    int64 `json:"newlines"`
	AfterDamage bool  `json:"afterDamage,omitempty"`
	// FirstDamaged is the number of the first line that gave nothing, or zero.
	FirstDamaged int64 `json:"firstDamaged,omitempty"`
}

// bookmark is the content of Cursor.Resume.
type bookmark struct {
	At       position    `json:"at"`
	Size     int64       `json:"size"`
	Stamp    reader.Hash `json:"stamp"`
	Ends     reader.Hash `json:"ends"`
	Context  reader.Hash `json:"context,omitempty"`
	Damaged  int         `json:"damaged,omitempty"`
	Landmark landmark    `json:"landmark,omitzero"`
	State    jsonrec.Raw `json:"state"`
}

// Pass describes how to fold one log into a state.
type Pass struct {
	Path string
	// Context fingerprints whatever else the records depend on. When it
	// changes, the log is read from its start.
	Context reader.Hash
	// State is a pointer. What it points to is stored as JSON, and so must hold no conversation text.
	State any
	// Visit is given each line, which is valid until it returns, and whether a
	// damaged one came just before. Its error marks the line as damaged; a
	// [jsonrec.LackingCount] only names it.
	Visit func(line []byte, afterDamage bool) error
	// Read, if set, is told how much of the log has been intact. Its ID is left alone.
	Read *reader.LogRead
	// Resumed says that Run carried on from an earlier pass.
	Resumed bool
}

// ErrStop ends a pass early when Visit returns it.
var ErrStop = errors.New("stop reading")

// Run visits the lines that the cursor has not covered, or every line if the
// file has been truncated or replaced, and returns the next cursor.
func (p *Pass) Run(ctx context.Context, cursor reader.Cursor) (reader.Cursor, error) {
	file, info, err := files.Open(p.Path)
	if err != nil {
		return cursor, err
	}
	defer file.Close()
	log := &log{path: p.Path, file: file, info: info}
	if p.Read != nil {
		defer log.describe(p.Read)
	}
	if log.compressed() {
		err = log.readCompressed(ctx, p.Visit)
		return reader.Cursor{Skipped: log.skipped()}, err
	}
	if err := p.resume(log, cursor); err != nil {
		return cursor, err
	}
	if err := log.read(ctx, io.NewSectionReader(log.file, log.at.Offset, log.info.Size-log.at.Offset), p.Visit); err != nil {
		return cursor, err
	}
	state, err := json.Marshal(p.State)
	if err != nil {
		return cursor, err
	}
	resume, err := json.Marshal(bookmark{
		At: log.at, Size: log.info.Size, Stamp: log.info.Stamp, Ends: log.ends(log.at.Offset),
		Context: p.Context, Damaged: log.damaged, Landmark: log.landmark, State: state,
	})
	return reader.Cursor{Resume: resume, Skipped: log.skipped(), Unsettled: log.writing}, err
}

func (p *Pass) resume(log *log, cursor reader.Cursor) error {
	var mark bookmark
	if jsonrec.Decode(cursor.Resume, &mark) != nil {
		return nil //nolint:nilerr // without a bookmark it starts from the first line
	}
	// A file that changed without growing was not appended to.
	appended := log.info.Size > mark.Size || log.info.Stamp == mark.Stamp
	named := min(mark.Damaged, MaxNamed)
	if mark.Context != p.Context || !appended || named > len(cursor.Skipped) || log.ends(mark.At.Offset) != mark.Ends {
		log.sought = mark.Landmark
		return nil
	}
	log.at = mark.At
	log.landmark = mark.Landmark
	log.damaged = mark.Damaged
	log.named = slices.Clone(cursor.Skipped[:named])
	p.Resumed = true
	return json.Unmarshal(mark.State, p.State)
}

// ends fingerprints the first and last bytes before offset.
func (l *log) ends(offset int64) reader.Hash {
	var sample [4096]byte
	span := min(max(offset, 0), int64(len(sample)/2))
	// A short read leaves zeros, and so a fingerprint that does not match.
	_, _ = l.file.ReadAt(sample[:span], 0)
	_, _ = l.file.ReadAt(sample[span:2*span], offset-span)
	return reader.Hash(xxhash.Sum64(sample[:2*span]))
}

func (l *log) damage(err error) {
	if !jsonrec.IsLackingCount(err) {
		l.at.AfterDamage = true
		l.at.FirstDamaged = cmp.Or(l.at.FirstDamaged, l.at.Newlines+1)
	}
	l.damaged++
	if l.damaged <= MaxNamed {
		l.named = append(l.named, l.skip(err))
	}
}

func (l *log) describe(read *reader.LogRead) {
	read.IntactLines = l.at.Newlines
	read.Damaged = l.at.FirstDamaged > 0 || l.ending != nil
	if l.at.FirstDamaged > 0 {
		read.IntactLines = l.at.FirstDamaged - 1
	}
	if l.landmark.Lost > 0 { // there is no telling where from
		read.Damaged = true
		read.IntactLines = 0
	}
}

func (l *log) skip(err error) reader.Skip {
	return reader.Skip{Path: l.path, Reason: fmt.Sprintf("line %d: %v", l.at.Newlines+1, err)}
}

func (l *log) skipped() []reader.Skip {
	skips := l.named
	if more := l.damaged - MaxNamed; more > 0 {
		skips = append(skips, reader.Skip{Path: l.path, Reason: fmt.Sprintf("further damaged lines: %d", more)})
	}
	if l.ending != nil {
		skips = append(skips, l.skip(l.ending))
	}
	return skips
}
