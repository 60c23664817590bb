// Package apply makes advised changes in the agents' settings, and takes them
// back. Changes go in; a plan comes out, to be shown before it is written.
package apply

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/burn/burn/cli/internal/edit"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/reader"
)

const recordFormat = 1

// RecordPath is that of the file beside a ledger that says what burn has changed.
func RecordPath(ledger string) string { return ledger + ".applied" }

// record has what burn changed and has not taken back, the oldest first.
type record struct {
	Format  int       `json:"format"`
	Changes []Made    `json:"changes"`
	Created []created `json:"created"`
}

// Made is a change that burn made.
type Made struct {
	Kind   string       `json:"kind"`
	Name   string       `json:"name"`
	Source string       `json:"source"`
	Action string       `json:"action"`
	At     time.Time    `json:"at"`
	About  advice.About `json:"about"`
	// Edits leaves out those that the files had already.
	Edits []madeEdit `json:"edits"`
}

type madeEdit struct {
	reader.SettingEdit
	// Replaced is the user's own value, or "" if there was none.
	Replaced edit.Spelling `json:"replaced,omitempty"`
}

// created is a file, or a table or a list in one, that had nothing in it before
// burn's edits. Changes may share it, so it goes with the last of them.
type created struct {
	Path string   `json:"path"`
	Key  []string `json:"key,omitempty"`
	// Was is what stood in its place, such as "{ }", or nil if nothing did.
	Was *edit.Spelling `json:"was,omitempty"`
	// Folders were made for a file, the outermost first.
	Folders []string `json:"folders,omitempty"`
}

// readRecord takes a missing file for an empty record.
func readRecord(path string) (record, *edit.File, error) {
	r := record{Format: recordFormat}
	file, err := new(edit.Files).Open(path)
	if err != nil || file.Before == nil {
		return r, file, err
	}
	err = json.Unmarshal(file.Before, &r)
	switch {
	case r.Format > recordFormat:
		return record{}, nil, fmt.Errorf("%s: a newer burn wrote it", path)
	case err != nil || !r.isSound():
		return record{}, nil, fmt.Errorf("%s: this record of burn's changes is damaged; without it, they must be taken back by hand", path)
	}
	return r, file, nil
}

func (r *record) isSound() bool {
	for _, made := range r.Changes {
		for _, e := range made.Edits {
			if e.Path == "" || e.Value == nil || len(e.Key) == 0 && !e.Add {
				return false
			}
		}
	}
	return true
}

// bytes gives nil, for no file, if there is nothing to remember.
func (r *record) bytes() ([]byte, error) {
	if len(r.Changes) == 0 {
		return nil, nil
	}
	text, err := json.MarshalIndent(r, "", "  ")
	return append(text, '\n'), err
}

// Applied gives the change as advice knows it.
func (m *Made) Applied() advice.Applied {
	applied := advice.Applied{Kind: m.Kind, Name: m.Name, Source: m.Source, Action: m.Action, At: new(m.At), About: m.About}
	for _, e := range m.Edits {
		applied.Edits = append(applied.Edits, e.SettingEdit)
	}
	return applied
}
