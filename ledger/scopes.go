package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A subagent's id can be short enough for two to share it. Only the ledger can
// see that, since the first may be long gone from the store. Their entries are
// stored under the one id, and told apart by their scopes on reading.

// scopedID names one of the sessions that share an id. The end of the parent's
// id is its random part.
func scopedID(scope, id string) string { return scope[max(0, len(scope)-8):] + "/" + id }

// scope gives the parent that the entry names, if any. Format 1 has no Scope.
func (e *Entry) scope() string {
	if e.Scope == "" && e.Session != nil {
		return e.Session.ParentID
	}
	return e.Scope
}

func (i *Info) addScope(e *Entry) {
	i.scoped = i.scoped || e.Scope != ""
	if scope := e.scope(); scope != "" && !isCodeFor(scope, i.scope) {
		i.mixed = i.mixed || i.scope != "" && i.scope != scope && !isCodeFor(i.scope, scope)
		i.scope = scope
	}
}

func (i *Info) learnsScopeFrom(e *Entry) bool {
	return e.Scope != "" && !i.scoped || i.scoped && e.scope() != i.scope
}

// shared reports whether the id belongs to more than one session.
func (i *Info) shared() bool { return i.mixed && i.scoped }

// StoredID is the session's id in its entries and in its agent's store. It is
// ID, unless two subagents share it.
func (i *Info) StoredID() string {
	if i.shared() {
		return strings.TrimPrefix(i.ID, scopedID(i.scope, ""))
	}
	return i.ID
}

func (v *View) splitSharedIDs(index []*Info) []*Info {
	var parts []*Info
	for _, info := range index {
		if info.shared() {
			parts = append(parts, v.split(info, true)...)
		}
	}
	if parts == nil {
		return index
	}
	index = slices.DeleteFunc(index, func(info *Info) bool { return info.shared() })
	index = append(index, parts...)
	slices.SortFunc(index, compareNames)
	return index
}

// partFor gives the session that an entry with this scope belongs to.
func (v *View) partFor(info *Info, scope string) *Info {
	if !info.shared() {
		return info
	}
	for _, part := range v.split(info, false) {
		if part.scope == scope {
			return part
		}
	}
	return &Info{}
}

// split makes a session of each scope's entries.
func (v *View) split(whole *Info, withDetails bool) []*Info {
	entries := make([]Entry, len(whole.entries))
	scopeOfRecord := map[string]string{}
	for i, ref := range whole.entries {
		entries[i].Number = ref.number
		v.loadEntry(&entries[i], withDetails)
		for record := range copyable(&entries[i].Batch) {
			scopeOfRecord[record.ID] = cmp.Or(entries[i].scope(), scopeOfRecord[record.ID])
		}
	}
	parts := map[string]*Info{}
	for i := range entries {
		scope := cmp.Or(entries[i].scope(), scopeOfAnyRecord(&entries[i], scopeOfRecord), whole.ParentID, whole.scope)
		if parts[scope] == nil {
			parts[scope] = &Info{
				Source: whole.Source, ID: scopedID(scope, whole.ID),
				scope: scope, mixed: true, scoped: true, turnsRevised: true, rivalled: true,
			}
		}
		parts[scope].add(&entries[i], whole.entries[i])
	}
	return slices.Collect(maps.Values(parts))
}

func scopeOfAnyRecord(e *Entry, scopeOfRecord map[string]string) string {
	for record := range copyable(&e.Batch) {
		if scope := scopeOfRecord[record.ID]; scope != "" {
			return scope
		}
	}
	return ""
}
