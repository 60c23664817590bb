package qwen

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// Prompt suggestions and other side queries are billed, but are in no chat. When
// a run of Qwen Code ends it writes its totals, which cover those and all the
// calls that the chat then held. The difference is what that run left unitemised.

const runsName = "usage_record.jsonl"

type run struct {
	SessionID string        `json:"sessionId"`
	Ended     reader.Millis `json:"timestamp"`
	Models    map[string]struct {
		Requests int64 `json:"requests"`
		Input    int64 `json:"inputTokens"`
		Cached   int64 `json:"cachedTokens"`
		Thoughts int64 `json:"thoughtsTokens"`
		Total    int64 `json:"totalTokens"`
	} `json:"models"`
}

// readRuns gives them by session.
func readRuns(path string) (map[string][]run, []reader.Skip) {
	runs := map[string][]run{}
	skipped, err := jsonl.Scan(context.Background(), path, func(line []byte, _ bool) error {
		var r run
		err := jsonrec.Decode(line, &r)
		if err == nil && r.Ended.Plausible() {
			runs[r.SessionID] = append(runs[r.SessionID], r)
		}
		return err
	})
	if err != nil && !files.Missing(err) {
		skipped = append(skipped, files.Skip(path, err))
	}
	return runs, skipped
}

func stampOf(runs []run) (stamp reader.Hash) {
	for _, r := range runs {
		stamp = jsonrec.Key("", int64(stamp), int64(r.Ended))
	}
	return stamp
}

func (p *parser) itemise(turn *reader.Turn) {
	sum := p.Itemised[turn.Model]
	sum.Provider = turn.Provider
	sum.Calls++
	sum.Usage.Add(turn.Usage)
	kit.Put(&p.Itemised, turn.Model, sum)
	p.CalledAt = turn.Time
}

func (p *parser) settleRunsBefore(at reader.Millis) {
	for ; p.Settled < len(p.runs) && p.runs[p.Settled].Ended < at; p.Settled++ {
		p.settle(p.runs[p.Settled])
	}
}

// settle records what a run counted beyond the calls so far.
func (p *parser) settle(ended run) {
	for _, model := range slices.Sorted(maps.Keys(ended.Models)) {
		all := ended.Models[model]
		counted := reader.Usage{Input: all.Input - all.Cached, CacheRead: all.Cached, Output: all.Total - all.Input - all.Thoughts, Reasoning: all.Thoughts}
		itemised := p.Itemised[model]
		rest := reader.Total{
			Identity: jsonl.TimedIdentity(model, ended.Ended), Provider: itemised.Provider, Model: model,
			Calls: all.Requests - itemised.Calls, Usage: counted.Beyond(itemised.Usage),
		}
		rest.Time = cmp.Or(p.CalledAt, rest.Time)
		if rest.Calls <= 0 || rest.Usage.Total() == 0 {
			rest.Calls = 0
			rest.Usage = reader.Usage{}
		}
		p.PutRemainder(rest, itemised.Calls)
	}
}
