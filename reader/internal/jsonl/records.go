package jsonl

import (
	"errors"
	"sync"
	"time"

	"github.com/burn/burn/reader"
)

// Records gathers one session's batch. A record that is put again replaces the
// earlier one just as it would in the ledger, so it makes no difference whether
// the two came in one pass or in two.
type Records struct {
	reader.Batch
	turns, compactions, prompts, toolCalls, facts, limits, prefix, totals places
}

// spare saves each log from growing its lists, which would be much of its garbage.
var spare = sync.Pool{New: func() any { return &Records{} }}

// NewRecords gives empty ones, with room from an earlier pass.
func NewRecords() *Records { return spare.Get().(*Records) }

// Finish gives the batch, and passes the room on. The records must not be used again.
func (r *Records) Finish() reader.Batch {
	batch := r.Batch
	*r = Records{turns: r.turns, toolCalls: r.toolCalls, limits: r.limits}
	batch.Turns, r.Turns = moveOut(batch.Turns, r.turns)
	batch.ToolCalls, r.ToolCalls = moveOut(batch.ToolCalls, r.toolCalls)
	batch.Limits, r.Limits = moveOut(batch.Limits, r.limits)
	spare.Put(r)
	return batch
}

func moveOut[T any](list []T, known places) (records, room []T) {
	records = append(records, list...)
	clear(list)
	clear(known)
	return records, list[:0]
}

// places has the index of each record by its id.
type places map[string]int

// PutTurn adds or revises a turn.
func (r *Records) PutTurn(turn reader.Turn) { put(&r.Turns, &r.turns, turn.ID, turn) }

// PutCompaction adds or revises a compaction.
func (r *Records) PutCompaction(event reader.CompactionEvent) {
	put(&r.Compactions, &r.compactions, event.ID, event)
}

// PutPrompt adds or revises a prompt.
func (r *Records) PutPrompt(prompt reader.Prompt) {
	if _, isRevision := r.prompts[prompt.ID]; !isRevision && !prompt.Injected {
		r.TurnsBeforePrompt = len(r.Turns)
	}
	put(&r.Prompts, &r.prompts, prompt.ID, prompt)
}

// PutToolCall adds or revises a tool call.
func (r *Records) PutToolCall(call reader.ToolCall) { put(&r.ToolCalls, &r.toolCalls, call.ID, call) }

// PutFact adds or revises a fact.
func (r *Records) PutFact(fact reader.Fact) { put(&r.Facts, &r.facts, fact.ID, fact) }

// PutLimit adds or revises a reading of a limit.
func (r *Records) PutLimit(limit reader.LimitReading) { put(&r.Limits, &r.limits, limit.ID, limit) }

// PutPrefixPart adds or revises a part of the prefix.
func (r *Records) PutPrefixPart(part reader.PrefixPart) { put(&r.Prefix, &r.prefix, part.ID, part) }

// PutTotal adds or revises a total.
func (r *Records) PutTotal(total reader.Total) { put(&r.Totals, &r.totals, total.ID, total) }

type ranked[T any] interface {
	*T
	Rank() int
}

func put[T any, P ranked[T]](list *[]T, known *places, id string, record T) {
	if *known == nil {
		*known = places{}
	}
	// Ranking it in the list keeps the record off the heap.
	*list = append(*list, record)
	last := len(*list) - 1
	at, found := (*known)[id]
	if !found {
		(*known)[id] = last
		return
	}
	if P(&(*list)[last]).Rank() >= P(&(*list)[at]).Rank() {
		(*list)[at] = record
	}
	*list = (*list)[:last]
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
