package ocstore

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// layout is one way of storing sessions.
type layout interface {
	List(ctx context.Context) ([]reader.Unit, []reader.Skip, error)
	// UnitsOf is that of [reader.SessionScanner]. The oldest layout comes first.
	UnitsOf(sessionID string) []reader.Unit
	// withHistory lends use one consistent state of a unit.
	withHistory(key string, use func(*history) error) error
	Close() error
}

// history is one session as one layout holds it.
type history struct {
	id      string
	product Product
	header  header
	entries []entry
	// rows is true of session_message rows, which come in order, and false of
	// the messages and parts of 1.x.
	rows    bool
	age     age
	skipped []reader.Skip
	// active means that the session is among the latest, and likely to change.
	active bool

	// stamp fingerprints a message and its parts without reading them.
	stamp func(*entry) (reader.Hash, error)
	read  reading
	// list, if it is set, has yet to fill in the entries.
	list func() error
	// readAll, if it is set, is a faster way to list and load them all.
	readAll func(loader) error
	// name says where a message is, and what is wrong with it.
	name func(*entry, error) reader.Skip
}

// reading hands a message and then its parts to a sink, and sets its stamp.
// Damage is the sink's to record; an error means that the store failed.
type reading func(*entry, sink) error

// loader decodes an entry, which it reads in the given way.
type loader func(*entry, reading) error

func (h *history) listEntries() error {
	if h.list == nil {
		return nil
	}
	return h.list()
}

// age orders the layouts from the most current.
type age int

const (
	tablesOfV2 age = iota
	tablesOfV1
	jsonFiles
	exported
)

// entry is a message that has not necessarily been read.
type entry struct {
	id string
	// time orders the message until it is read, or if it cannot be.
	time    reader.Millis
	stamp   reader.Hash
	rowType string
	// place and revision are the layout's own.
	place, revision int64
	message         *message
}

// sink decodes one message.
type sink interface {
	message(data []byte) error
	part(data []byte) error
	// damaged takes note of a record that one of the above refused.
	damaged(skip reader.Skip)
}

// header is a session's own record, in the shape that files and exports have.
type header struct {
	ID        string `json:"id"`
	ProjectID string `json:"projectID"`
	ParentID  string `json:"parentID"`
	Directory string `json:"directory"`
	Title     string `json:"title"`
	Version   string `json:"version"`
	Time      struct {
		Created reader.Millis `json:"created"`
		Updated reader.Millis `json:"updated"`
	} `json:"time"`
	Revert revert `json:"revert"`
	Fork   struct {
		SessionID string `json:"sessionID"`
	} `json:"fork"`
	Location struct {
		Directory string `json:"directory"`
	} `json:"location"`

	found    bool
	worktree string
	total    reader.RunningTotal
	prefix   []reader.PrefixPart
}

type revert struct {
	MessageID string `json:"messageID"`
}

func decodeHeader(data []byte) (header, error) {
	h := header{found: true}
	if err := jsonrec.DecodeLeniently(data, &h); err != nil {
		return header{}, err
	}
	if !h.Time.Created.Plausible() {
		return header{}, errNoTime
	}
	h.Directory = cmp.Or(h.Directory, h.Location.Directory)
	return h, nil
}

var errNoTime = errors.New("its creation time is missing or absurd")

// project is the repository's root. Outside a repository OpenCode records "/".
func (h *header) project() string {
	if h.worktree == "" || h.worktree == "/" {
		return h.Directory
	}
	return h.worktree
}

// origin tells a fork's copies, which keep their times, from its own messages.
func (h *header) origin(e *entry) reader.Origin {
	switch {
	case !h.found:
		return reader.Unmarked
	case e.time < h.Time.Created, h.Fork.SessionID != "" && strings.Count(e.id, "_") > 1:
		return reader.Copy
	}
	return reader.Own
}

// sort orders by time and only then by id, since ids wrap every 795 days.
func (h *history) sort() {
	if !h.rows {
		slices.SortFunc(h.entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.time, b.time), strings.Compare(a.id, b.id)) })
	}
}

// activeUnits is how many of the latest sessions are checked message by message
// on every run. Pruning and late diffs rewrite them and move nothing else.
const activeUnits = 8

func markActive(units []reader.Unit, touched []reader.Millis) {
	latest := slices.Sorted(slices.Values(touched))
	for i := range units {
		// Strictly later, or a store copied at one instant would be all active.
		units[i].Active = len(units) <= activeUnits || touched[i] > latest[len(latest)-1-activeUnits]
	}
}
