package apply

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/edit"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/reader"
)

// Plan is what is to be written. Nothing is, until Write.
type Plan struct {
	files      edit.Files
	record     record
	recordFile *edit.File
	undoes     bool
	// folders are removed afterwards, if they are empty.
	folders []string
}

// NewPlan starts from a record, which need not be there.
func NewPlan(recordPath string) (*Plan, error) {
	r, file, err := readRecord(recordPath)
	return &Plan{record: r, recordFile: file}, err
}

// Made lists the changes in the record, the oldest first.
func (p *Plan) Made() []Made { return slices.Clone(p.record.Changes) }

// Files gives the agents' files that would change.
func (p *Plan) Files() edit.Files { return p.files.Changed() }

// Make adds a change that has a setting.
func (p *Plan) Make(change *advice.Change, now time.Time) error {
	made := Made{
		Kind: change.Kind, Name: change.Name, Source: change.Source, Action: change.Action,
		At: now.UTC().Truncate(time.Millisecond), About: change.About,
	}
	for _, e := range change.Setting.Edits {
		file, err := p.files.Open(e.Path)
		if err != nil {
			return err
		}
		err = p.files.Edit(e.Path, func(doc *edit.Document) {
			if done, isBurns := p.put(file, doc, e); isBurns {
				made.Edits = append(made.Edits, done)
			}
		})
		if err != nil {
			return err
		}
	}
	p.record.Changes = append(p.record.Changes, made)
	p.record.Changes = slices.DeleteFunc(p.record.Changes, func(m Made) bool { return len(m.Edits) == 0 })
	return nil
}

// put takes over from an earlier edit of burn's in the same place, so that an
// undo leads back to the user's own value. It reports false if that value is right as it is.
func (p *Plan) put(file *edit.File, doc *edit.Document, e reader.SettingEdit) (_ madeEdit, isBurns bool) {
	key := edit.Key(e.Key...)
	done := madeEdit{SettingEdit: e}
	if !e.Add {
		done.Replaced, _ = doc.Spelling(key)
	}
	if earlier := p.record.take(e); earlier != nil && holds(doc, earlier.SettingEdit) {
		done.Replaced = earlier.Replaced
		isBurns = true
	}
	if holds(doc, e) {
		return done, isBurns
	}
	p.noteCreated(file, doc, e)
	if e.Add {
		doc.Append(key, e.Value)
	} else {
		doc.Set(key, e.Value)
	}
	return done, true
}

// take removes the recorded edit in a place, if there is one.
func (r *record) take(place reader.SettingEdit) *madeEdit {
	for i := range r.Changes {
		made := &r.Changes[i]
		if at := slices.IndexFunc(made.Edits, func(e madeEdit) bool { return e.SamePlace(place) }); at >= 0 {
			taken := made.Edits[at]
			made.Edits = slices.Concat(made.Edits[:at], made.Edits[at+1:])
			return &taken
		}
	}
	return nil
}

// noteCreated records what an edit is about to be the first thing in.
func (p *Plan) noteCreated(file *edit.File, doc *edit.Document, e reader.SettingEdit) {
	note := func(c created) {
		isSame := func(other created) bool { return other.Path == c.Path && slices.Equal(other.Key, c.Key) }
		p.record.Created = append(slices.DeleteFunc(p.record.Created, isSame), c)
	}
	if file.After == nil {
		note(created{Path: e.Path, Folders: edit.Missing(filepath.Dir(e.Path))})
	} else if edit.IsBlank(file.After) {
		note(created{Path: e.Path, Was: new(edit.Spelling(file.After))})
	}
	containers := len(e.Key) - 1
	if e.Add {
		containers++
	}
	for length := 1; length <= containers; length++ {
		key := edit.Key(e.Key[:length]...)
		switch was, isWritten := doc.Spelling(key); {
		case !isWritten:
			note(created{Path: e.Path, Key: e.Key[:length]})
		case was != "" && (doc.IsEmpty(key) || !doc.Has(key)):
			note(created{Path: e.Path, Key: e.Key[:length], Was: &was})
		}
	}
}

// Write changes every file and the record, or none. If it is cut short, the record still has all that is in the files.
func (p *Plan) Write() (err error) {
	if p.recordFile.After, err = p.record.bytes(); err != nil {
		return edit.Unchanged(err)
	}
	all := append(p.Files(), p.recordFile)
	if !p.undoes {
		all = append(edit.Files{p.recordFile}, p.Files()...)
	}
	if err := all.Write(); err != nil {
		return err
	}
	edit.RemoveFolders(p.folders)
	return nil
}
