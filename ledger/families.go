package ledger

// Families relates sessions to their subagents. Where parents form a cycle, it leaves one link out.
type Families struct {
	parent   map[*Info]*Info
	children map[*Info][]*Info
}

// FamiliesOf relates the sessions of an index.
func FamiliesOf(index []*Info) Families {
	// Few sessions are parents, so only they are looked up by name.
	parents := map[sessionName]*Info{}
	for _, info := range index {
		if info.ParentID != "" {
			parents[sessionName{info.Source, info.ParentID}] = nil
		}
	}
	for _, info := range index {
		name := sessionName{info.Source, info.ID}
		if _, isParent := parents[name]; isParent {
			parents[name] = info
		}
	}
	f := Families{map[*Info]*Info{}, map[*Info][]*Info{}}
	for _, info := range index {
		if parent := parents[sessionName{info.Source, info.ParentID}]; parent != nil && f.Root(parent) != info {
			f.parent[info] = parent
			f.children[parent] = append(f.children[parent], info)
		}
	}
	return f
}

// Root gives a session's topmost parent, or else the session.
func (f Families) Root(session *Info) *Info {
	for f.parent[session] != nil {
		session = f.parent[session]
	}
	return session
}

// Of gives a session, and then its subagents at any depth.
func (f Families) Of(session *Info) []*Info {
	family := []*Info{session}
	for next := 0; next < len(family); next++ {
		family = append(family, f.children[family[next]]...)
	}
	return family
}
