package apply

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/burn/burn/cli/internal/edit"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/reader"
)

// Settings are the agents' own, on one machine. It reads each file once, and
// takes one that it cannot parse for an empty one. Several goroutines may use it.
type Settings struct {
	reader.Env
	// Root is as in [reader.Machine].
	Root      string
	documents sync.Map
}

func (s *Settings) document(path string) *edit.Document {
	read, _ := s.documents.LoadOrStore(path, sync.OnceValue(func() *edit.Document {
		if variable, isVariable := strings.CutPrefix(path, "$"); isVariable {
			return edit.ParseOrEmpty("", []byte(s.Getenv(variable)))
		}
		return edit.Read(path)
	}))
	return read.(func() *edit.Document)()
}

// Advisers gives them as they advise on this machine.
func (s *Settings) Advisers(advisers map[string]reader.Adviser) map[string]reader.Adviser {
	machine := reader.Machine{Env: s.Env, Root: s.Root, Value: func(path string, key ...string) any { return s.document(path).Value(edit.Key(key...)) }}
	local := map[string]reader.Adviser{}
	for source, adviser := range advisers {
		local[source] = adviser
		if settable, is := adviser.(reader.LocalAdviser); is {
			local[source] = settable.On(machine)
		}
	}
	return local
}

// Recorded lists the changes in a record that are still in their files.
func (s *Settings) Recorded(recordPath string) (applied []advice.Applied, _ error) {
	r, _, err := readRecord(recordPath)
	for _, made := range r.Changes {
		isGone := func(e madeEdit) bool { return !holds(s.document(e.Path), e.SettingEdit) }
		if !slices.ContainsFunc(made.Edits, isGone) {
			applied = append(applied, made.Applied())
		}
	}
	return applied, err
}

func holds(doc *edit.Document, e reader.SettingEdit) bool {
	if e.Add {
		return doc.Index(edit.Key(e.Key...), e.Value) >= 0
	}
	return doc.Is(edit.Key(e.Key...), e.Value)
}

// InPlace reports whether the settings have all of a change, whoever put it there.
func (s *Settings) InPlace(change *advice.Change) bool {
	isMissing := func(e reader.SettingEdit) bool { return !s.has(e, change.About.Folders) }
	return len(change.Setting.Edits) > 0 && !slices.ContainsFunc(change.Setting.Edits, isMissing)
}

// has also finds an edit in other files, if they give it to each of the projects.
func (s *Settings) has(e reader.SettingEdit, projects []string) bool {
	switch {
	case e.File == reader.ShellProfile:
		// That burn lacks a variable says nothing: cron has none of the profile's.
		return e.Value != nil && s.Getenv(e.Key[0]) == fmt.Sprint(e.Value)
	case holds(s.document(e.Path), e), s.goesBy(e, e.Project):
		return true
	}
	return e.Project == "" && len(projects) > 0 && !slices.ContainsFunc(projects, func(project string) bool { return !s.goesBy(e, project) })
}

// goesBy reports whether the agent ends up with an edit's value in a project. Lists add up.
func (s *Settings) goesBy(e reader.SettingEdit, project string) bool {
	for _, path := range slices.Backward(ranked(e, project)) {
		if holds(s.document(path), e) {
			return true
		}
		if !e.Add && s.document(path).Has(edit.Key(e.Key...)) {
			return false
		}
	}
	return false
}

// ranked lists the files that are merged with an edit's own, the lowest first.
func ranked(e reader.SettingEdit, project string) []string {
	folder := filepath.Dir(e.Path)
	if e.Project != "" && len(e.Among.Folders) > 0 {
		folder = e.Among.Folders[0]
	}
	return e.Among.Ranked(folder, project)
}
