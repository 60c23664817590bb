package breaker

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

const day = reader.Millis(24 * time.Hour / time.Millisecond)

// prefixSlack is how far past the prefix a cache may stop and still have broken
// there. The prefix's size is an estimate, and providers cache in blocks.
const prefixSlack = 1.1

// sign is something that came just before a call.
type sign struct {
	kind signKind
	name string
}

type signKind uint8

const (
	afterTool signKind = iota
	afterPrompt
	// afterEditOf is named by an instruction file.
	afterEditOf
	// fellShort marks a prompt that grew much less than what arrived.
	fellShort
	// anyCall is a sign that every call has.
	anyCall
)

func (s sign) compare(other sign) int {
	return cmp.Or(cmp.Compare(s.kind, other.kind), strings.Compare(s.name, other.name))
}

// Cell has the calls that should have hit the cache, of one session on one model and day.
type Cell struct {
	*ledger.Info
	model string
	first reader.Millis
	// explicit is whether the provider bills for writes. Such caches seldom fail by themselves.
	explicit bool
	groups   []group
}

// group is a cell's calls that have the same signs.
type group struct {
	signs  []sign
	calls  int
	misses []*miss
}

type miss struct {
	missKey
	// stop is where the cached part ended, and lost counts the tokens after it.
	stop, lost      int64
	inPrefix, short bool
	// watched means that an observer measured the request. writer is who it saw changing it, if anyone.
	watched bool
	writer  writer
	// tools has the agent's own name for each tool that came before it.
	tools map[sign]string
}

// Observe gives a session's cells. itemOf names a tool in the same way for every agent.
func Observe(t *timeline.Timeline, itemOf func(*reader.ToolCall) string) (cells []*Cell) {
	var cell *Cell
	var signs []sign
	for i := range t.Steps {
		step := &t.Steps[i]
		if !step.CouldMiss() || !MayExplain(step) {
			continue
		}
		if cell == nil || cell.model != step.Model || cell.first/day != step.Time/day {
			cell = &Cell{Info: t.Info, model: step.Model, first: step.Time}
			cells = append(cells, cell)
		}
		cell.explicit = cell.explicit || step.Usage.CacheWrite > 0
		signs = appendSigns(signs[:0], step, itemOf)
		cell.add(step, signs, itemOf)
	}
	return cells
}

func appendSigns(signs []sign, step *timeline.Step, itemOf func(*reader.ToolCall) string) []sign {
	for _, call := range step.Before.Calls {
		signs = append(signs, sign{afterTool, itemOf(call.ToolCall)})
		if call.Kind == reader.Edit && call.Outcome == reader.OK && step.Prefix.MayHold(call.Target) {
			signs = append(signs, sign{afterEditOf, call.Target})
		}
	}
	if slices.ContainsFunc(step.Prompts, func(prompt reader.Prompt) bool { return !prompt.Injected }) {
		signs = append(signs, sign{kind: afterPrompt})
	}
	if step.Shortfall > 0 {
		signs = append(signs, sign{kind: fellShort})
	}
	signs = append(signs, sign{kind: anyCall})
	slices.SortFunc(signs, sign.compare)
	return slices.Compact(signs)
}

func (c *Cell) add(step *timeline.Step, signs []sign, itemOf func(*reader.ToolCall) string) {
	g := c.groupOf(signs)
	g.calls++
	lost := step.Missed()
	if lost == 0 {
		return
	}
	m := &miss{missKey: missKey{c.Info, step.Time}, stop: step.Usage.CacheRead, lost: lost, short: step.Shortfall > 0}
	m.inPrefix = float64(m.stop) <= prefixSlack*float64(step.Prefix.Tokens)
	m.watched = step.Watched
	m.writer = writerOf(step.Writer)
	m.tools = map[sign]string{}
	for _, call := range step.Before.Calls {
		m.tools[sign{afterTool, itemOf(call.ToolCall)}] = call.Name
	}
	// A cache that fills by itself often lags a few calls behind, and more so after quick tools.
	if m.inPrefix || m.short || step.Usage.CacheWrite > 0 || step.Writer != nil {
		g.misses = append(g.misses, m)
	}
}

func (c *Cell) groupOf(signs []sign) *group {
	for i := range c.groups {
		if slices.Equal(c.groups[i].signs, signs) {
			return &c.groups[i]
		}
	}
	c.groups = append(c.groups, group{signs: slices.Clone(signs)})
	return &c.groups[len(c.groups)-1]
}

// folder is where a plugin or a hook of the project's own would apply.
func (c *Cell) folder() string { return cmp.Or(c.Repo, c.Project) }

func (g *group) hasAny(signs []sign) bool {
	return slices.ContainsFunc(signs, func(s sign) bool { return slices.Contains(g.signs, s) })
}

// cells are in the order of time.
type cells []*Cell

// count takes the calls that have any of some signs, and the misses among them that have no breaker yet.
func (cs cells) count(signs ...sign) (n Count) {
	for _, c := range cs {
		for i := range c.groups {
			if g := &c.groups[i]; g.hasAny(signs) {
				n.Calls += g.calls
				n.Misses += len(g.misses)
			}
		}
	}
	return n
}

func (cs cells) countAll() Count { return cs.count(sign{kind: anyCall}) }

func (cs cells) countByDay() map[time.Time]Count {
	days := map[time.Time]Count{}
	for i, c := range cs {
		date := (c.first / day * day).Time().UTC()
		own := cs[i : i+1].countAll()
		days[date] = Count{Calls: days[date].Calls + own.Calls, Misses: days[date].Misses + own.Misses}
	}
	return days
}

// misses gives those after any of some signs.
func (cs cells) misses(signs ...sign) (misses []*miss) {
	for _, c := range cs {
		for i := range c.groups {
			if g := &c.groups[i]; g.hasAny(signs) {
				misses = append(misses, g.misses...)
			}
		}
	}
	return misses
}

// signsOfMisses lists the signs of some kinds that any miss has.
func (cs cells) signsOfMisses(kinds ...signKind) (signs []sign) {
	for _, c := range cs {
		for _, g := range c.groups {
			for _, s := range g.signs {
				if len(g.misses) > 0 && slices.Contains(kinds, s.kind) && !slices.Contains(signs, s) {
					signs = append(signs, s)
				}
			}
		}
	}
	return signs
}

func (cs cells) where(keep func(*Cell) bool) cells {
	return slices.DeleteFunc(slices.Clone(cs), func(c *Cell) bool { return !keep(c) })
}

// split gives the cells of each key, in the order in which the keys first appear.
func (cs cells) split(key func(*Cell) string) (parts []cells) {
	places := map[string]int{}
	for _, c := range cs {
		at, known := places[key(c)]
		if !known {
			at = len(parts)
			places[key(c)] = at
			parts = append(parts, nil)
		}
		parts[at] = append(parts[at], c)
	}
	return parts
}

func (cs cells) byModel() []cells { return cs.split(func(c *Cell) string { return c.model }) }

func (cs cells) byFolder() []cells { return cs.split((*Cell).folder) }
