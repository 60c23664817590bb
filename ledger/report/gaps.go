package report

import (
	"time"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

// Gaps is what the stores are known to lack, or to have wrong.
type Gaps struct {
	// PlaceholderOutputTurns were logged before their output was counted.
	// PlaceholderOutputUSD estimates the rest of it, where it has a price.
	PlaceholderOutputTurns int       `json:"placeholderOutputTurns"`
	PlaceholderOutputUSD   price.USD `json:"placeholderOutputUsd"`
	// MissingSubagents were started, but left no usage in any store that was read.
	MissingSubagents int `json:"missingSubagents"`
	// TurnsLackingCounts have a count that is missing or impossible, and was taken as zero.
	TurnsLackingCounts int `json:"turnsLackingCounts"`
	// TurnsLackingReasoning reasoned, but their store has no count of it. A recorded cost includes it.
	TurnsLackingReasoning int `json:"turnsLackingReasoning"`
	// UncountedCalls are known to have been made, but have no counts at all.
	UncountedCalls int64 `json:"uncountedCalls"`
	// FutureTurns are dated after now, and count on those dates.
	FutureTurns int `json:"futureTurns"`
}

// Future is the time after which no clock that is merely a little fast can be.
func Future(now time.Time) reader.Millis { return reader.Millis(now.Add(10 * time.Minute).UnixMilli()) }

type gapCounter struct {
	Gaps
	placeholders profile.Spend
	// missing is a set, since a fork may repeat its origin's launches.
	missing map[[2]string]bool
}

func gapsOf(session *profile.Session, now time.Time) *gapCounter {
	g := &gapCounter{}
	future := Future(now)
	for i := range session.Turns {
		turn := &session.Turns[i]
		if (turn.LacksCount || turn.LacksReasoning || turn.LikelyOutput > 0 || turn.Time > future) && session.Passes(turn) {
			g.addTurn(session.Turns[i:], &session.Quotes()[i], future)
		}
	}
	g.UncountedCalls += int64(session.UncountedCalls())
	for _, launch := range session.Launches {
		if launch.Missing && session.Spend().Turns > 0 && session.Profile.Covers(launch.Time) {
			g.miss([2]string{session.Source, launch.ChildID})
		}
	}
	return g
}

// addTurn takes a turn, followed by the rest of its session's.
func (g *gapCounter) addTurn(turns []reader.Turn, quote *price.Quote, future reader.Millis) {
	turn := &turns[0]
	if turn.LacksCount {
		g.TurnsLackingCounts++
	}
	if turn.LacksReasoning && turn.ThinkingBytes > 0 {
		g.TurnsLackingReasoning++
	}
	if turn.Time > future {
		g.FutureTurns++
	}
	if turn.LikelyOutput > 0 {
		unlogged := reader.Turn{Usage: reader.Usage{Output: unloggedOutput(turns)}}
		g.placeholders.AddTurn(&unlogged, &price.Quote{USD: quote.Rates.Cost(&unlogged.Usage, 0)})
	}
}

// unloggedOutput allows for the next prompt, which holds the output and so
// cannot have grown by less.
func unloggedOutput(turns []reader.Turn) int64 {
	turn := &turns[0]
	likely := turn.LikelyOutput
	if len(turns) > 1 && turns[1].Purpose == reader.Ordinary {
		if growth := turns[1].Usage.Context() - turn.Usage.Context(); growth > 0 {
			likely = min(likely, growth)
		}
	}
	return max(0, likely-turn.Usage.Output-turn.Usage.Reasoning)
}

func (g *gapCounter) miss(subagent [2]string) {
	if g.missing == nil {
		g.missing = map[[2]string]bool{}
	}
	g.missing[subagent] = true
}

func (g *gapCounter) add(other *gapCounter) {
	g.placeholders.Add(&other.placeholders)
	g.TurnsLackingCounts += other.TurnsLackingCounts
	g.TurnsLackingReasoning += other.TurnsLackingReasoning
	g.UncountedCalls += other.UncountedCalls
	g.FutureTurns += other.FutureTurns
	for subagent := range other.missing {
		g.miss(subagent)
	}
}

func (g *gapCounter) total() Gaps {
	gaps := g.Gaps
	gaps.PlaceholderOutputTurns = g.placeholders.Turns
	gaps.PlaceholderOutputUSD = g.placeholders.CostUSD
	gaps.MissingSubagents = len(g.missing)
	return gaps
}
