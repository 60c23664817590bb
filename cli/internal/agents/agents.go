// Package agents has the one list of the agents that burn knows.
package agents

import (
	"slices"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/claude"
	"github.com/burn/burn/reader/cline"
	"github.com/burn/burn/reader/codex"
	"github.com/burn/burn/reader/copilot"
	"github.com/burn/burn/reader/gemini"
	"github.com/burn/burn/reader/kilo"
	"github.com/burn/burn/reader/opencode"
	"github.com/burn/burn/reader/pi"
	"github.com/burn/burn/reader/qwen"
	"github.com/burn/burn/reader/vscode"
)

// List is a set of readers.
type List []reader.Reader

// All gives every reader, for a machine.
func All(env reader.Env) List {
	return append(List{
		opencode.New(env),
		claude.New(env),
		codex.New(env),
		pi.New(env),
		gemini.New(env),
		copilot.New(env),
		qwen.New(env),
		kilo.New(env),
		cline.New(env),
	}, vscode.New(env)...)
}

// inHome gives every reader, for a home folder and no variables.
func inHome(home string) List {
	return All(reader.Env{Home: home, Getenv: func(string) string { return "" }})
}

// Names lists every source, as the ledger names it.
func Names() (sources []string) {
	for _, r := range inHome("") {
		sources = append(sources, r.Agent().Source)
	}
	return sources
}

// Source gives the ledger's name for a source or an alias, or "" if there is none.
func Source(name string) string { return inHome("").agent(name).Source }

// agent gives the zero Agent for a name that only a later burn knows.
func (l List) agent(name string) reader.Agent {
	if r := l.Named(name); r != nil {
		return r.Agent()
	}
	return reader.Agent{}
}

// Named takes a source or an alias. It gives nil for one that only a later burn knows.
func (l List) Named(name string) reader.Reader {
	for _, r := range l {
		if agent := r.Agent(); agent.Source == name || slices.Contains(agent.Aliases, name) {
			return r
		}
	}
	return nil
}

// Only keeps the readers of the given sources. With none given, it keeps all.
func (l List) Only(sources []string) List {
	if len(sources) == 0 {
		return l
	}
	return slices.DeleteFunc(slices.Clone(l), func(r reader.Reader) bool { return !slices.Contains(sources, r.Agent().Source) })
}

// ToolItem names a tool of no particular kind in the same way for every agent.
func (l List) ToolItem(source, tool string) string { return l.agent(source).ToolItem(tool) }

// Costs says what the costs that a source's release records show of who paid.
func (l List) Costs(source, release string) reader.CostMeaning {
	if costs := l.agent(source).Costs; costs != nil {
		return costs(release)
	}
	return reader.CostIsListPrice
}

// BuiltIn gives a lookup of a source's own share of a prefix. It remembers its
// answers, since every session asks, and several goroutines may share it.
func (l List) BuiltIn() func(source string, caller reader.Caller) reader.BuiltIn {
	type question struct {
		source string
		caller reader.Caller
	}
	var mutex sync.Mutex
	answers := map[question]reader.BuiltIn{}
	return func(source string, caller reader.Caller) reader.BuiltIn {
		mutex.Lock()
		defer mutex.Unlock()
		own, asked := answers[question{source, caller}]
		if asked {
			return own
		}
		if known, ok := l.Named(source).(reader.DiskReader); ok {
			own = known.BuiltIn(caller)
		}
		answers[question{source, caller}] = own
		return own
	}
}

// Disk starts a look at a source's files. It gives nil for a source that cannot say.
func (l List) Disk(source string) reader.Disk {
	if files, ok := l.Named(source).(reader.DiskReader); ok {
		return files.Disk()
	}
	return nil
}

// Suspects lists what on this machine's disk can write to a source's requests, as
// [reader.DiskReader] does. A source that cannot say has none.
func (l List) Suspects(source, project, release string) ([]reader.Suspect, []reader.Skip) {
	if files, ok := l.Named(source).(reader.DiskReader); ok {
		return files.Suspects(project, release)
	}
	return nil, nil
}

// Advisers gives, by source, the readers that know their agents' settings.
func (l List) Advisers() map[string]reader.Adviser {
	advisers := map[string]reader.Adviser{}
	for _, r := range l {
		if adviser, ok := r.(reader.Adviser); ok {
			advisers[r.Agent().Source] = adviser
		}
	}
	return advisers
}
