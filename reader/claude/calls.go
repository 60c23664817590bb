package claude

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// summaryCall is a billed call that has no row in any conversation.
type summaryCall struct {
	// agentID is empty for a call that belongs to the main conversation.
	agentID   string
	sessionID string
	turn      reader.Turn
}

// callChains pairs each answer with its request. In calls.jsonl.record, a call is
// a chain of rows that starts with what was sent and ends with what came back.
// Calls overlap when several subagents compact at once.
type callChains struct {
	byUUID map[string]summaryCall
	latest summaryCall
	calls  []summaryCall
}

// loadCalls reads the whole file, which grows by a few kilobytes a compaction.
func loadCalls(ctx context.Context, path string, read *reader.LogRead) ([]summaryCall, []reader.Skip, error) {
	chains := callChains{byUUID: map[string]summaryCall{}}
	cursor, err := (&jsonl.Pass{Path: path, Visit: chains.visit, Read: read}).Run(ctx, reader.Cursor{})
	return chains.calls, cursor.Skipped, err
}

func (c *callChains) visit(line []byte, _ bool) error {
	var r row
	if err := jsonrec.DecodeLeniently(line, &r); err != nil {
		return err
	}
	call, linked := c.byUUID[r.ParentUUID]
	if !linked {
		call = c.latest
	}
	if sent := jsonrec.At(r.Attachment, "sent"); jsonrec.Present(sent) {
		call = summaryCall{turn: reader.Turn{Model: jsonrec.TextAt(sent, "model"), Effort: jsonrec.TextAt(sent, "output_config.effort")}}
		call.turn.Time, _ = jsonl.Time(r.Timestamp, 0) // the answer's time will do instead
		runs := slices.Collect(jsonrec.Elements(jsonrec.At(sent, "from.runs")))
		if len(runs) > 0 && jsonrec.TextAt(runs[0], "agentId") != callsFolder {
			call.agentID = jsonrec.TextAt(runs[0], "agentId")
		}
		c.latest = call
	}
	if r.UUID != "" {
		c.byUUID[r.UUID] = call
	}
	return c.answer(call, &r)
}

func (c *callChains) answer(call summaryCall, r *row) error {
	var came struct {
		RequestID string `json:"requestId"`
		IsAborted bool   `json:"isAborted"`
		Usage     usage  `json:"usage"`
	}
	if jsonrec.TextAt(r.Attachment, "type") != "model_call" || jsonrec.DecodeLeniently(jsonrec.At(r.Attachment, "came"), &came) != nil {
		return nil //nolint:nilerr // the row is no answer
	}
	turn := &call.turn
	at, err := jsonl.Time(r.Timestamp, turn.Time)
	if err != nil {
		return err
	}
	id := cmp.Or(came.RequestID, r.UUID)
	turn.Identity = reader.Identity{ID: id, Time: cmp.Or(turn.Time, at), Key: jsonrec.Key(id), Origin: reader.Unmarked}
	if turn.Model == "" { // its request is lost, and with it whose call this is
		turn.Origin = reader.Copy
	}
	turn.Provider = provider
	turn.Purpose = reader.Aside
	turn.Complete = !came.IsAborted
	if jsonrec.TextAt(r.Attachment, "source") == "compact" {
		turn.Purpose = reader.Summary
	}
	counts := came.Usage.bill()
	if err := counts.Check(); err != nil {
		return err
	}
	came.Usage.charge(turn, counts)
	call.sessionID = r.SessionID
	if id != "" && turn.Usage.Total() > 0 {
		c.calls = append(c.calls, call)
	}
	if came.IsAborted {
		return nil
	}
	return counts.counts.Err
}

// summaryIDs picks the summary calls that were sent between two boundaries.
func summaryIDs(calls []summaryCall, after, until reader.Millis) []string {
	var ids []string
	for _, call := range calls {
		if turn := call.turn; turn.Purpose == reader.Summary && turn.Time > after && turn.Time <= until {
			ids = append(ids, turn.ID)
		}
	}
	return ids
}

// readCalls gives each call to the conversation that it summarised.
func readCalls(ctx context.Context, file *kit.File) error {
	calls, skipped, err := loadCalls(ctx, file.Path, &file.Log)
	file.Skip(skipped...)
	subagents := subagentsOf(file.Path)
	for _, call := range calls {
		if call.agentID != "" {
			call.turn.Agent, _ = readMeta(filepath.Join(subagents, agentPrefix+filepath.Base(call.agentID)+logSuffix))
		}
		out := file.Records(cmp.Or(call.agentID, call.sessionID, filepath.Base(filepath.Dir(subagents))))
		out.AsOf = max(out.AsOf, call.turn.Time)
		if call.agentID != "" && !isUnique(call.agentID) {
			out.Scope = call.sessionID
		}
		out.PutTurn(call.turn)
	}
	return err
}
