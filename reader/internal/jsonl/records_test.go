package jsonl

import (
	"testing"

	"github.com/burn/burn/reader"
)

func TestABatchOutlivesTheRoomThatItWasMadeIn(t *testing.T) {
	var batches []reader.Batch
	for _, model := range []string{"first", "second", "third"} {
		records := NewRecords()
		records.PutTurn(reader.Turn{Identity: reader.Identity{ID: "same"}, Model: model})
		records.PutToolCall(reader.ToolCall{Identity: reader.Identity{ID: "same"}, Name: model})
		records.PutPrompt(reader.Prompt{Identity: reader.Identity{ID: model}})
		batches = append(batches, records.Finish())
	}
	for _, batch := range batches {
		if model := batch.Prompts[0].ID; batch.Len() != 3 || batch.Turns[0].Model != model || batch.ToolCalls[0].Name != model {
			t.Errorf("the %s batch is %+v", model, batch)
		}
	}
}
