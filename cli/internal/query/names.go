package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
)

// shortID is the length of the end of an id that tables print. The end is the
// random part in every agent's ids.
const shortID = 8

// Tables print only the start of a commit's hash.
const shortHash, fullHash = 8, 40

// Names goes between sessions and what people type or read for them.
type Names struct {
	index    []*ledger.Info
	families func() ledger.Families

	build   sync.Once
	endings map[string]int
	ids     map[string]int
	infos   map[SessionName]*ledger.Info

	naming      sync.Mutex
	folderNames map[*profile.Dimension]map[string]string
}

func namesOf(index []*ledger.Info) *Names {
	families := sync.OnceValue(func() ledger.Families { return ledger.FamiliesOf(index) })
	return &Names{index: index, families: families, folderNames: map[*profile.Dimension]map[string]string{}}
}

// SessionName is unique in a ledger. An id alone is not.
type SessionName struct{ Source, ID string }

func nameOf(info *ledger.Info) SessionName { return SessionName{info.Source, info.ID} }

// Find resolves an id or any unique part of one, perhaps after "SOURCE:". If
// that fits sessions of several agents, those of the preferred sources decide.
func (n *Names) Find(name string, preferred []string) (*ledger.Info, error) {
	candidates, part := n.index, name
	if source, rest, found := strings.Cut(name, ":"); found && len(ofSources(n.index, source)) > 0 {
		candidates = ofSources(n.index, source)
		part = rest
	}
	matches := matching(candidates,
		func(info *ledger.Info) bool { return info.ID == part },
		func(info *ledger.Info) bool { return len(part) >= shortID && strings.HasSuffix(info.ID, part) },
		func(info *ledger.Info) bool { return strings.Contains(info.ID, part) })
	if narrowed := ofSources(matches, preferred...); len(narrowed) > 0 {
		matches = narrowed
	}
	switch len(matches) {
	case 0:
		return nil, badRequest("no session's id contains %q; `burn sessions` lists them", name)
	case 1:
		return matches[0], nil
	}
	return nil, n.ambiguous(name, matches)
}

func ofSources(index []*ledger.Info, sources ...string) []*ledger.Info {
	return matching(index, func(info *ledger.Info) bool { return slices.Contains(sources, info.Source) })
}

func (n *Names) ambiguous(part string, matches []*ledger.Info) error {
	const most = 20
	slices.SortStableFunc(matches, func(a, b *ledger.Info) int { return cmp.Compare(b.Last, a.Last) })
	lines := []string{fmt.Sprintf("%q is part of %d sessions' ids:", part, len(matches))}
	for _, info := range matches[:min(most, len(matches))] {
		line := fmt.Sprintf("  %s  %.40s", n.full(info.Source, info.ID), strings.ReplaceAll(info.Title, "\n", " "))
		lines = append(lines, strings.TrimRight(line, " "))
	}
	if len(matches) > most {
		lines = append(lines, fmt.Sprintf("  and %d older ones", len(matches)-most))
	}
	return badRequest("%s", strings.Join(lines, "\n"))
}

// Short gives a name that Find resolves to the session.
func (n *Names) Short(source, id string) string {
	n.build.Do(n.count)
	// One that starts with a dash would be taken for a flag.
	if end := ending(id); n.endings[end] == 1 && !strings.HasPrefix(end, "-") {
		return end
	}
	return n.full(source, id)
}

func (n *Names) full(source, id string) string {
	n.build.Do(n.count)
	if n.ids[id] > 1 {
		return source + ":" + id
	}
	return id
}

// Title gives a session's title, or its project's name if it has none.
func (n *Names) Title(name SessionName) string {
	n.build.Do(n.count)
	info := n.infos[name]
	switch {
	case info == nil:
		return ""
	case info.Title == "" && info.Project != "":
		return "(" + n.Project(info.Project) + ")"
	}
	return info.Title
}

// Untitled reports whether a session has no title of its own.
func (n *Names) Untitled(name SessionName) bool {
	n.build.Do(n.count)
	return n.infos[name] != nil && n.infos[name].Title == ""
}

// Sessions lists the short name of every session.
func (n *Names) Sessions() []string {
	return mapped(n.index, func(info *ledger.Info) string { return n.Short(info.Source, info.ID) })
}

// Family gives a session, and then its subagents at any depth.
func (n *Names) Family(session *ledger.Info) []*ledger.Info { return n.families().Of(session) }

func (n *Names) count() {
	n.endings = make(map[string]int, len(n.index))
	n.ids = make(map[string]int, len(n.index))
	n.infos = make(map[SessionName]*ledger.Info, len(n.index))
	for _, info := range n.index {
		n.endings[ending(info.ID)]++
		n.ids[info.ID]++
		n.infos[nameOf(info)] = info
	}
}

func ending(id string) string { return id[max(0, len(id)-shortID):] }

// Label gives a row's label as people read and type it.
func (n *Names) Label(labels profile.Labels, d *profile.Dimension) string {
	label := labels.Get(d)
	switch {
	case d == profile.BySession:
		return n.Short(labels.Get(profile.BySource), label)
	case d == profile.ByCommit && len(label) >= fullHash:
		return label[:shortHash]
	case d.Kind == profile.Folder:
		return n.Folder(d, label)
	}
	return label
}
