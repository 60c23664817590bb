// Package advice lets a reader state its agent's remedies and settings as a table.
package advice

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/release"
)

// Table is all that is known of one agent. A reader embeds it, and so
// implements reader.Adviser and reader.LocalAdviser.
type Table struct {
	// InstructionFile is the name that remedies give for it, such as "AGENTS.md".
	InstructionFile string
	// Compact, NewSession and SwitchModel are the commands for those, such as "/compact".
	Compact, NewSession, SwitchModel string
	// SummariesAreCached is whether a summary call reads the conversation from the cache.
	SummariesAreCached bool
	// Remedies come before the usual ones. The first that fits the release is given.
	Remedies []Remedy
	// Tried reports whether a release is among those that are given settings.
	// It is nil for an agent that records no release.
	Tried func(release string) bool
	// Locate says where its main settings are. It is nil for an agent that is given none.
	Locate func(on *Agent) reader.Files
	// Name is the agent's own, and Reloads reports whether a release that is running takes up a changed file.
	Name    string
	Reloads func(release string) bool
	// Tune gives the edits that make the release compact as wanted. It may be nil.
	Tune func(want reader.Tuning, on *Agent) reader.Setting
	// CapResults gives the release's limit on tool results. It may be nil.
	CapResults func(tokens int64, on *Agent) reader.Cap
	// Settings has a function for each change that some release can make.
	Settings Settings
	// Accepted lists the models that can take over work. If it is nil, those in use can.
	Accepted func(use reader.ModelUse, release string) []string

	machine reader.Machine
	// caps remembers each by its capKey, since one is asked for with every large result, and looks at files.
	caps *sync.Map
}

type capKey struct {
	tokens  int64
	release string
}

// Settings has a function for each kind of change. The table words the edits that it gives.
type Settings map[reader.ChangeKind]func(want reader.Change, on *Agent) reader.Setting

// Remedy is advice for a problem, in the releases from From and before Until.
// An empty bound is no bound.
type Remedy struct {
	Problem     reader.Problem
	From, Until string
	Text        string
}

// Advise implements reader.Adviser.
func (t *Table) Advise(problem reader.Problem, version string) string {
	for _, remedy := range t.Remedies {
		if remedy.Problem == problem && release.Within(version, remedy.From, remedy.Until) {
			return remedy.Text
		}
	}
	return t.usualRemedy(problem)
}

// usualRemedy words what helps with any agent in this one's terms.
func (t *Table) usualRemedy(problem reader.Problem) string {
	say := func(format string, terms ...any) string {
		if slices.Contains(terms, "") {
			return ""
		}
		return fmt.Sprintf(format, terms...)
	}
	switch problem {
	case reader.LateCompaction:
		return say("Start each task with %s, so that a session does not fill up just before it ends; `burn tune` says when to compact.", t.NewSession)
	case reader.NeedlessCompaction:
		return say("Use %s only with many turns still to come; for a new task, %s is free.", t.Compact, t.NewSession)
	case reader.IdleCache:
		return say("Use %s before a long break, while the cache is warm, or %s after it.", t.Compact, t.NewSession)
	case reader.ModelSwitch:
		return say("Each model has its own cache: use %s at the start of a session, or just after %s.", t.SwitchModel, t.Compact)
	case reader.RepeatedFailure:
		return say("Say in %s never to repeat a failed call until something has changed.", t.InstructionFile)
	case reader.RunOfFailures:
		return say("Put the project's layout and its working build and test commands in %s.", t.InstructionFile)
	case reader.RepeatedRead:
		return say("Say in %s to read a file again only after it has changed.", t.InstructionFile)
	case reader.LargeRead:
		return say("Say in %s to search large files first, then read only the lines needed.", t.InstructionFile)
	}
	return ""
}

// Configure implements reader.Adviser.
func (t *Table) Configure(want reader.Tuning, version string) reader.Setting {
	if t.Tune == nil || !t.tried(version) {
		return reader.Setting{}
	}
	on := t.agent(t.machine, version)
	on.Raising = want.Today > 0 && want.Threshold > want.Today
	return on.worded(t.Tune(want, on))
}

// CachesSummaries implements reader.Adviser.
func (t *Table) CachesSummaries() bool { return t.SummariesAreCached }

// Setting implements reader.Adviser.
func (t *Table) Setting(want reader.Change, version string) reader.Setting {
	setting := t.Settings[want.Kind]
	if setting == nil || !t.tried(version) || !isComplete(want) {
		return reader.Setting{}
	}
	on := t.agent(t.machine, version)
	return on.worded(setting(want, on))
}

// Cap implements reader.Adviser.
func (t *Table) Cap(tokens int64, version string) reader.Cap {
	if t.CapResults == nil || tokens <= 0 || !t.tried(version) {
		return reader.Cap{}
	}
	caps := cmp.Or(t.caps, new(sync.Map))
	if known, found := caps.Load(capKey{tokens, version}); found {
		return known.(reader.Cap)
	}
	on := t.agent(t.machine, version)
	limit := t.CapResults(tokens, on)
	limit.Setting = on.worded(limit.Setting)
	caps.Store(capKey{tokens, version}, limit)
	return limit
}

// Models implements reader.Adviser.
func (t *Table) Models(use reader.ModelUse, version string) []string {
	if t.Accepted == nil || !t.tried(version) {
		return use.Models
	}
	return t.Accepted(use, version)
}

// On implements reader.LocalAdviser.
func (t *Table) On(machine reader.Machine) reader.Adviser {
	local := *t
	local.machine = machine
	local.caps = new(sync.Map)
	return &local
}

// SettingsFiles implements reader.LocalAdviser.
func (t *Table) SettingsFiles(machine reader.Machine, version string) reader.Files {
	return *t.agent(machine, version).Files
}

// Restart implements reader.LocalAdviser.
func (t *Table) Restart(version string) string {
	if t.Reloads != nil && t.Reloads(version) {
		return t.Name + " takes up some changes as it runs; restart it to be sure."
	}
	return "Restart " + t.Name + ": a running session may keep the old settings."
}

func (t *Table) tried(version string) bool { return t.Tried == nil || t.Tried(version) }
