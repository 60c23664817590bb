package replay

import (
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// Cap is the size, in tokens, to which results are to be limited.
const Cap = 5000

// A Cut gives the tokens that a cap takes off a result.
type Cut func(reader.ToolResult) int64

// CutToCap is the Cut of a habit, which can shorten the result of any tool.
func CutToCap(result reader.ToolResult) int64 { return max(0, result.Tokens-Cap) }

// largeResult is one that a cap may cut, or that came from a generated folder.
type largeResult struct {
	reader.ToolResult
	// lookup is nil unless it came from such a folder.
	lookup                *Lookup
	cappable, editedLater bool
}

func (l *largeResult) cutBy(cut Cut) int64 {
	if cut == nil || !l.cappable {
		return 0
	}
	return cut(l.ToolResult)
}

// Cappable gives a result's size, and whether it is or was large, and of a sort that
// caps cut. Subagents' reports and images are not.
func Cappable(r *timeline.Result) (reader.ToolResult, bool) {
	// Some agents count bytes, four to a token.
	large := r.Tokens > Cap || r.ResultBytes > 4*Cap || r.Cut
	if !large || r.Kind == reader.Subagent || r.Kind == reader.Edit || r.Attachments > 0 {
		return reader.ToolResult{}, false
	}
	return reader.ToolResult{
		Tool: r.Name, Kind: r.Kind, Bytes: r.ResultBytes, Tokens: r.Tokens,
		Cut: r.Cut, Failed: r.Outcome == reader.Failed, WholeBytes: r.WholeBytes,
	}, true
}

func largeResults(calls []timeline.Result, session *ledger.Info) (large []largeResult) {
	for i := range calls {
		r := &calls[i]
		size, cappable := Cappable(r)
		size.Tokens = r.Tokens
		var from *Lookup
		if lookup, _ := LookupOf(r.ToolCall, session); lookup.Folder != "" {
			from = new(lookup)
		}
		if cappable || from != nil {
			large = append(large, largeResult{size, from, cappable, r.EditedLater})
		}
	}
	return large
}

// spared is how much of what a call added the policy takes off for good.
func (r *run) spared() (tokens int64) {
	for i := range r.large {
		result := &r.large[i]
		share := r.guess.capped
		if result.editedLater {
			share = r.guess.cappedEdited
		}
		cut := scaled(result.cutBy(r.policy.Cut), share)
		tokens += cut
		if r.policy.ignores(result.lookup) {
			tokens += scaled(result.Tokens-cut, r.guess.ignored)
		}
	}
	return tokens
}

// Capped counts the results that a cap cuts, and the tokens that they lose. It
// leaves out the reads of files that were then edited.
func (w *Workload) Capped(cut Cut) (results, tokens int64) {
	for _, result := range w.counted {
		if lost := result.cutBy(cut); lost > 0 && !result.editedLater {
			results++
			tokens += lost
		}
	}
	return results, tokens
}
