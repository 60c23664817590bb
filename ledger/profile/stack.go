package profile

import (
	"cmp"
	"strings"

	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// The parts of a bill.
const (
	PartPrefix    = "prefix"
	PartResults   = "tool-results"
	PartReplies   = "replies"
	PartPrompts   = "prompts"
	PartSummaries = "summaries"
	PartOutput    = "output"
	PartMisses    = "cache-misses"
	PartFees      = "fees"
	PartUnknown   = "unknown"
)

// Parts lists them all.
var Parts = []string{PartPrefix, PartResults, PartReplies, PartPrompts, PartSummaries, PartOutput, PartMisses, PartFees, PartUnknown}

var partOfPiece = [...]string{
	timeline.PrefixPart:  PartPrefix,
	timeline.ResultPart:  PartResults,
	timeline.ReplyPart:   PartReplies,
	timeline.PromptPart:  PartPrompts,
	timeline.SummaryPart: PartSummaries,
	timeline.UnknownPart: PartUnknown,
}

// StackOf says what some tokens in the context were.
func (s *Session) StackOf(piece *timeline.Piece) Stack {
	stack := Stack{Part: partOfPiece[piece.Part], Item: piece.Item}
	switch {
	case piece.Result != nil:
		stack.Item = s.ItemOf(piece.Result.ToolCall)
		stack.Target = cmp.Or(piece.Result.Place, piece.Result.Target)
		if stack.Target == "" {
			stack.Target = reader.MCPServer(piece.Result.Name)
		}
	case piece.Part == timeline.PrefixPart:
		_, stack.Target, _ = strings.Cut(piece.Item, ":") // the name of a file or a server
	}
	return stack
}

// ItemOf names a tool in the same way for every agent.
func (s *Session) ItemOf(call *reader.ToolCall) string {
	if call.Kind != reader.Other && call.Kind != "" {
		return string(call.Kind)
	}
	if s.Profile.ToolItem == nil {
		return cmp.Or(call.Name, "other")
	}
	return s.Profile.ToolItem(s.Source, call.Name)
}
