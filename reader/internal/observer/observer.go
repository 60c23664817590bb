// Package observer reads what burn's plugin of that name saw of OpenCode's requests.
// A log for each session goes in; the parts of its prefix come out, with who changed them.
package observer

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

const (
	// Folder is in OpenCode's data folder.
	Folder = "burn-observer"
	// Layout is that of the store in it.
	Layout = "observed requests"
	suffix = ".jsonl"
)

// StoreIn gives the store in a data folder.
func StoreIn(data string) reader.Store {
	store := reader.Store{Path: filepath.Join(data, Folder), Layout: Layout}
	if tree, err := logs.List(store.Path); err == nil { // or List reports it
		store.Stamp = tree.Stamp()
	}
	return store
}

var logs = kit.Folder{IsSession: func(_, name string) bool { return strings.HasSuffix(name, suffix) }}

// Scanner is a pass over the store at a path.
type Scanner string

// List implements reader.Scanner.
func (s Scanner) List(context.Context) ([]reader.Unit, []reader.Skip, error) {
	tree, err := logs.List(string(s))
	return tree.Units, tree.Skipped, err
}

// Read implements reader.Scanner. The plugin keeps a log small, so it is read whole.
func (Scanner) Read(ctx context.Context, unit reader.Unit, _ reader.Cursor) ([]reader.Batch, reader.Cursor, error) {
	var l log
	l.out.SessionID = strings.TrimSuffix(filepath.Base(unit.Key), suffix)
	skipped, err := jsonl.Scan(ctx, unit.Key, l.add)
	if files.Missing(err) { // the plugin has made room
		err = nil
	}
	if err != nil || l.out.Len() == 0 {
		return nil, reader.Cursor{Skipped: skipped}, err
	}
	return []reader.Batch{l.out.Batch}, reader.Cursor{Skipped: skipped}, nil
}

// Close implements reader.Scanner.
func (Scanner) Close() error { return nil }

// request is a line. One is written whenever a request differs from the last by more than new messages.
type request struct {
	// At is after the time of the turn before, and not after that of its own.
	At reader.Millis `json:"at"`
	// Sections are in the order in which they were written.
	Sections []section `json:"sections"`
	// Rewriter is the plugin that changed earlier messages, if one did.
	Rewriter section `json:"rewriter"`
}

type section struct {
	Kind  reader.PrefixKind `json:"kind"`
	Name  string            `json:"name"`
	Line  int               `json:"line"`
	Bytes int64             `json:"bytes"`
	// Hash covers, for a plugin, what was written before it too.
	Hash string `json:"hash"`
}

func (s section) isLike(other section) bool { return s.Kind == other.Kind && s.Name == other.Name }

// writer is "" for OpenCode's own text.
func (s section) writer() string {
	switch {
	case s.Line > 0:
		return s.Name + ":" + strconv.Itoa(s.Line)
	case s.Kind == reader.InstructionFile:
		return s.Name
	}
	return ""
}

// largestSection is far more than any model takes.
const largestSection = 1 << 30

type log struct {
	out   jsonl.Records
	sizes jsonl.Prefix
	last  []section
}

func (l *log) add(line []byte, afterDamage bool) error {
	var r request
	if err := jsonrec.Decode(line, &r); err != nil {
		return err
	}
	isAbsurd := func(s section) bool { return s.Bytes < 0 || s.Bytes > largestSection }
	if !r.At.Plausible() || len(r.Sections) == 0 || slices.ContainsFunc(r.Sections, isAbsurd) {
		return errors.New("its time or its sizes are missing or impossible")
	}
	if l.last != nil && !afterDamage {
		l.note(r.At, reader.PrefixWriter, firstChanged(l.last, r.Sections))
	}
	l.note(r.At, reader.HistoryWriter, r.Rewriter)
	l.resize(&r)
	l.last = r.Sections
	l.out.AsOf = max(l.out.AsOf, r.At)
	return nil
}

func (l *log) note(at reader.Millis, kind reader.FactKind, changed section) {
	if writer := changed.writer(); writer != "" {
		l.out.PutFact(reader.Fact{Identity: jsonl.TimedIdentity(string(kind), at), Kind: kind, Value: writer})
	}
}

// firstChanged gives the section that came, went or changed before any other did.
func firstChanged(before, now []section) section {
	for i, former := range before {
		switch {
		case i >= len(now) || !slices.ContainsFunc(now[i:], former.isLike):
			return former
		case !now[i].isLike(former) || now[i].Hash != former.Hash:
			return now[i]
		}
	}
	if len(now) > len(before) {
		return now[len(before)]
	}
	return section{}
}

var kinds = []reader.PrefixKind{
	reader.BuiltInTools, reader.SystemPrompt, reader.InstructionFile, reader.Skills, reader.MCPGuidance, reader.MCPToolNames, reader.PluginText,
}

// resize adds the parts whose size has changed.
func (l *log) resize(r *request) {
	var changed jsonl.Records
	for _, kind := range kinds {
		sizes := jsonl.Sizes{}
		for _, s := range r.Sections {
			if s.Kind == kind {
				sizes[s.Name] += s.Bytes
			}
		}
		l.sizes.Replace(&changed, r.At, kind, sizes)
	}
	for _, part := range changed.Prefix {
		part.Basis = reader.Observed
		l.out.PutPrefixPart(part)
	}
}
