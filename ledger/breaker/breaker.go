// Package breaker finds what keeps breaking an agent's prompt cache. One miss
// says little, so it looks for a pattern in all the calls that should have hit.
package breaker

import (
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// Where a cache breaks.
const (
	Prefix  = "prefix"
	History = "history"
)

// Prompt is the trigger that is not a tool. The others are ToolTrigger and an item's name.
const (
	Prompt      = "prompt"
	ToolTrigger = "tool:"
)

// Breaker is something that keeps changing what an agent has already sent.
// Its rates and tokens are those of the model on which it lost most.
type Breaker struct {
	Where string `json:"where"`
	// AtTokens is where the cached part most often stops.
	AtTokens int64 `json:"atTokens"`
	// Triggers is empty if it needs none.
	Triggers []string `json:"triggers"`
	// MissRate is that of calls after a trigger, or of all. BaseRate is that of the
	// other calls or, if there is no trigger, what a provider loses by itself.
	MissRate float64 `json:"missRate"`
	BaseRate float64 `json:"baseRate"`
	// Since is its first miss. Ended is its last, once enough calls have hit since.
	Since time.Time  `json:"since"`
	Ended *time.Time `json:"ended"`
	// Culprit is the plugin that an observer saw doing it, or nil.
	Culprit *Culprit `json:"culprit"`
	// Folders are the repositories or projects where it was seen, the worst first.
	// Confined means that the same calls in other folders kept their cache meanwhile.
	Folders  []string `json:"folders"`
	Confined bool     `json:"confined"`

	// Latest is its last miss so far.
	Latest time.Time `json:"-"`
	// File is the instruction file whose edits are the breaker, if they are.
	File string `json:"-"`
	// Watched means that an observer was measuring the requests at its latest miss.
	Watched bool `json:"-"`
	// Tools has the agent's own names for the tools that set it off.
	Tools []string `json:"-"`
	// Release is that of its latest miss. NewRelease is one that arrived on its first day, if any did.
	Release, NewRelease string `json:"-"`
	// LikelyShare of its misses would have been hits without it, and LeastShare at the least.
	LikelyShare, LeastShare float64 `json:"-"`
	// ByTrigger has the calls after each of Triggers, and then all the others.
	ByTrigger []Count `json:"-"`
	// ByDay has those of every model in its folders, also from before it began. Days are in UTC.
	ByDay map[time.Time]Count `json:"-"`
}

// Count is some calls that should have hit the cache, and how many of them missed.
type Count struct{ Calls, Misses int }

func (n Count) rate() float64 { return float64(n.Misses) / float64(max(1, n.Calls)) }

func (n Count) less(other Count) Count { return Count{n.Calls - other.Calls, n.Misses - other.Misses} }

// Found has the breaker of each miss that has one.
type Found map[missKey]*Breaker

type missKey struct {
	session *ledger.Info
	at      reader.Millis
}

// Of gives the breaker behind a step's miss, or nil.
func (f Found) Of(session *ledger.Info, step *timeline.Step) *Breaker {
	return f[missKey{session, step.Time}]
}

// MayExplain reports whether a miss at a step would have no cause more telling than a breaker.
func MayExplain(step *timeline.Step) bool {
	if step.Before == nil || step.Pause() > step.Before.Life {
		return false
	}
	switch step.Cause() {
	case reader.UnexplainedMiss, reader.ChangedPrefix:
		return true
	case reader.ModelSwitch:
		return false
	case reader.ChangedTools:
		return step.Writer != nil
	}
	return step.StatesCause()
}
