package timeline

import "github.com/burn/burn/reader"

// Result is a tool call's result. It entered the context in the step after the
// one that asked for it, and was kept whole up to, but not in, the step Until.
type Result struct {
	*reader.ToolCall
	Asked, Until int
	Tokens       int64
	// SameAs is the latest earlier read that returned this content of this file,
	// with no edit of the file since.
	SameAs *Result
	// earlier is the read of its file before it, with no edit between.
	earlier *Result
	// EditedLater marks a read of a file that the session went on to edit.
	EditedLater bool
}

// Turns counts the steps that were sent the result.
func (r *Result) Turns() int { return r.Until - r.Asked - 1 }

// placeCalls gives each step its calls. They are already in the order of their turns.
func (t *Timeline) placeCalls() {
	at := 0
	for i := range t.ToolCalls {
		call := &t.ToolCalls[i]
		ahead := t.stepsTo(at, call)
		if ahead < 0 {
			continue
		}
		at += ahead
		t.Results = append(t.Results, Result{ToolCall: call, Asked: at, Until: at + 1})
		t.Steps[at].Calls = t.Results[len(t.Results)-1-len(t.Steps[at].Calls):]
	}
	t.matchReads()
}

// stepsTo says how far beyond from the call's step is, or -1 if no step was billed for it.
func (t *Timeline) stepsTo(from int, call *reader.ToolCall) int {
	for i := from; i < len(t.Steps); i++ {
		if t.Steps[i].ID == call.TurnID {
			return i - from
		}
	}
	return -1
}

// mostReadsBack is how many earlier reads of a file one is compared with.
const mostReadsBack = 1000

// matchReads relates each read to the earlier reads and later edits of its file.
func (t *Timeline) matchReads() {
	latest := make(map[string]*Result, len(t.Results)/8)
	for i := range t.Results {
		switch r := &t.Results[i]; {
		case r.Outcome != reader.OK:
		case r.Kind == reader.Edit:
			for read := latest[r.Target]; read != nil; read = read.earlier {
				read.EditedLater = true
			}
			delete(latest, r.Target)
		case r.Kind == reader.Read:
			r.earlier = latest[r.Target]
			r.SameAs = r.findSame()
			latest[r.Target] = r
		}
	}
}

func (r *Result) findSame() *Result {
	read := r.earlier
	for back := 0; read != nil && r.ResultHash != 0 && back < mostReadsBack; back++ {
		if read.ResultHash == r.ResultHash {
			return read
		}
		read = read.earlier
	}
	return nil
}
