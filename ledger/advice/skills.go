package advice

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/redact"
	"github.com/burn/burn/reader"
)

// skillUse is what a session shows of the user's skills.
type skillUse struct {
	// offered means that this machine's disk had some when the session began.
	offered bool
	// calls has those that used one, whatever the filter.
	calls []reader.ToolCall
}

func skillUseOf(session *ledger.Session) (use skillUse) {
	use.offered = slices.ContainsFunc(session.Prefix, func(part reader.PrefixPart) bool {
		return part.Kind == reader.Skills && part.Basis == reader.OnDisk
	})
	for i := range session.ToolCalls {
		if call := &session.ToolCalls[i]; call.UsesSkill() {
			use.calls = append(use.calls, reader.ToolCall{Target: call.Target})
		}
	}
	return use
}

// mostProjects bounds the time spent on the disk.
const mostProjects = 10

// unusedSkills names those that a session was offered and none used, the largest first.
func (a *agent) unusedSkills(disk reader.Disk) (names []string) {
	var calls []reader.ToolCall
	latest := map[string]*session{} // by project
	for _, s := range a.sessions {
		calls = append(calls, s.skills.calls...)
		if known := latest[s.Project]; s.skills.offered && (known == nil || s.Created > known.Created) {
			latest[s.Project] = s
		}
	}
	if disk == nil {
		return nil
	}
	offered := map[string]reader.Loaded{} // by path
	recent := slices.SortedFunc(maps.Values(latest), func(a, b *session) int {
		return cmp.Or(cmp.Compare(b.Created, a.Created), cmp.Compare(a.Project, b.Project))
	})
	for _, s := range recent[:min(mostProjects, len(recent))] {
		loads, _ := disk.Loads(s.Project, s.Release) // an ingest names what it cannot read
		for _, loaded := range loads {
			isNewer := func(file reader.File) bool { return file.Changed > s.Created }
			if loaded.Kind == reader.Skills && !isNewer(loaded.File) && !slices.ContainsFunc(loaded.NamedBy, isNewer) {
				offered[loaded.File.Path] = loaded
			}
		}
	}
	skills := slices.SortedFunc(maps.Values(offered), func(a, b reader.Loaded) int {
		return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.File.Path, b.File.Path))
	})
	for _, skill := range disk.Unused(skills, calls) {
		name := strings.TrimPrefix(redact.Secrets(skill.Name)+":"+redact.Secrets(skill.Entry), ":")
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
