package setup

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/burn/burn/cli/internal/edit"
)

// Plan is all that setting an agent up, or taking burn out of it, will write.
type Plan struct {
	Changes edit.Files
	Copy    Copy
	// MakesCopy is also true of replacing it.
	MakesCopy, DeletesCopy bool

	// user is the agent's name among those that run the copy.
	user                          string
	ranCopy, keepsCopy, dropsCopy bool
}

// Plan adds to an agent's changes what they mean for the copy.
func (m *Machine) Plan(agent string, changes edit.Files, c Copy, removes bool) Plan {
	p := Plan{Changes: changes, Copy: c, user: agent + " in " + m.folder(agent)}
	p.ranCopy = m.willRun(agent, c.Path, nil)
	p.dropsCopy = !m.willRun(agent, c.Path, changes)
	p.keepsCopy = !p.dropsCopy && !removes
	p.MakesCopy = p.keepsCopy && c.isStale()
	p.DeletesCopy = p.dropsCopy && c.isOnlyFor(p.user)
	return p
}

// willRun reports whether an agent runs a program, once some changes are made.
func (m *Machine) willRun(agent, program string, changes edit.Files) bool {
	changes = slices.Clone(changes)
	return slices.ContainsFunc(m.parts(agent), func(p part) bool {
		file, err := changes.Open(p.path)
		if err != nil {
			return false
		}
		installed, _ := p.program(file.After) // a file that cannot be parsed runs nothing
		return filepath.Clean(installed) == program
	})
}

// IsEmpty reports whether there is nothing to write.
func (p *Plan) IsEmpty() bool { return len(p.Changes) == 0 && !p.MakesCopy && !p.DeletesCopy }

// Write never leaves the settings naming a copy that is not there.
func (p *Plan) Write() error {
	if err := p.writeCopyAndSettings(); err != nil {
		if p.keepsCopy && !p.ranCopy {
			_ = p.Copy.release(p.user) // the first error is the one to report
		}
		return err
	}
	if !p.dropsCopy {
		return nil
	}
	if err := p.Copy.release(p.user); err != nil { // Windows keeps a program that is running
		return fmt.Errorf("the settings are changed, but burn's copy is still there; close the agent, and run this again: %w", err)
	}
	return nil
}

func (p *Plan) writeCopyAndSettings() error {
	if p.keepsCopy {
		if err := p.Copy.Keep(p.user); err != nil {
			return edit.Unchanged(err)
		}
	}
	return Write(p.Changes)
}
