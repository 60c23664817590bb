package jsonl

import (
	"errors"
	"time"

	"github.com/burn/burn/reader"
)

// Records gathers one session's batch. A record that is put again replaces the
// earlier one just as it would in the ledger, so it makes no difference whether
// the two came in one pass or in two.
type Records struct {
	reader.Batch
	turns, compactions, prompts, toolCalls places
}

type places map[string]int

// PutTurn adds or revises a turn.
func (r *Records) PutTurn(turn reader.Turn) {
	old := slot(&r.Turns, &r.turns, turn.ID)
	if old.ID == "" || old.Lossy && !turn.Lossy || old.Lossy == turn.Lossy && (turn.Complete || !old.Complete) {
		*old = turn
	}
}

// PutCompaction adds or revises a compaction.
func (r *Records) PutCompaction(event reader.CompactionEvent) {
	old := slot(&r.Compactions, &r.compactions, event.ID)
	if old.ID == "" || old.Lossy || !event.Lossy {
		*old = event
	}
}

// PutPrompt adds or revises a prompt.
func (r *Records) PutPrompt(prompt reader.Prompt) { *slot(&r.Prompts, &r.prompts, prompt.ID) = prompt }

// PutToolCall adds or revises a tool call.
func (r *Records) PutToolCall(call reader.ToolCall) {
	old := slot(&r.ToolCalls, &r.toolCalls, call.ID)
	if old.ID == "" || old.Outcome == reader.Pending || call.Outcome != reader.Pending {
		*old = call
	}
}

func slot[T any](list *[]T, known *places, id string) *T {
	if *known == nil {
		*known = places{}
	}
	i, ok := (*known)[id]
	if !ok {
		var blank T
		i, *list = len(*list), append(*list, blank)
		(*known)[id] = i
	}
	return &(*list)[i]
}

// Time reads a line's RFC 3339 timestamp. A line without one takes the time of
// the line before, if that is known.
func Time(timestamp string, before reader.Millis) (reader.Millis, error) {
	if timestamp == "" && before != 0 {
		return before, nil
	}
	parsed, err := time.Parse(time.RFC3339, timestamp)
	if at := reader.Millis(parsed.UnixMilli()); err == nil && at.Plausible() {
		return at, nil
	}
	return 0, errors.New("the timestamp is missing or impossible")
}

// Push appends to a list that a state carries, dropping its oldest element
// once it has limit of them.
func Push[T any](list []T, element T, limit int) []T {
	if len(list) >= limit {
		list = append(list[:0], list[1:]...)
	}
	return append(list, element)
}
