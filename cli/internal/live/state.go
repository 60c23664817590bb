package live

import "time"

// State is where a session's conversation stands.
type State struct {
	Model string
	// Context is what its next turn sends at least, and zero where that is not known.
	Context int64
	// Lapses is when its cache ends, and zero if it has none. Unless Surely, the provider may keep it for longer.
	Lapses time.Time
	Surely bool
}

// State has what the status line says of the context and the cache.
func (s *Session) State() State {
	c := &s.Conversation
	state := State{Model: c.Model, Context: c.size()}
	if c.size() > 0 && c.Life > 0 {
		state.Lapses, state.Surely = c.lapses()
	}
	return state
}
