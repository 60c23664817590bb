package reader_test

import (
	"fmt"

	"github.com/burn/burn/reader"
)

func ExampleTurn_Anchor() {
	turn := reader.Turn{
		Identity: reader.Identity{ID: "msg_1"},
		Usage:    reader.Usage{Input: 70_000, CacheRead: 100_000, Output: 500},
		Complete: true,
	}
	var compaction reader.CompactionEvent
	fmt.Println(compaction.TokensBeforeCompact())

	if anchor, ok := turn.Anchor(); ok {
		compaction.Anchor = anchor
	}
	fmt.Println(compaction.TokensBeforeCompact())
	// Output:
	// 0 false
	// 100000 true
}
