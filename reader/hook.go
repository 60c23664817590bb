package reader

import "time"

// Hook is what the hook and the status line must know of an agent that calls them.
// Its functions are given the path of the session's log, and may be nil.
type Hook struct {
	// LogLag is how long the agent may take to write down a row.
	LogLag time.Duration
	// CannotStop is what to tell the user, if no hook can stop a running prompt.
	CannotStop string
	// AfterHold tells the user how to go on, once a prompt has been held.
	AfterHold string

	// IsHeadless reports whether a program runs the agent, and not a person.
	IsHeadless func(log string) bool
	// IsScheduled reports whether a timer sent the latest prompt.
	IsScheduled func(log string) bool
	// Release gives the one that last wrote to the log, or "".
	Release func(log string) string
	// IsReplayed guesses whether a turn that is not marked as a [Copy] is one.
	// The ledger has no need of it, since it sees the original too.
	IsReplayed func(batch *Batch, turn int) bool
}
