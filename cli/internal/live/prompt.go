package live

import (
	"slices"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// promptSpend is what has been spent since the latest typed prompt, by subagents too.
type promptSpend struct {
	profile.Spend
	Uses uses `json:"uses"`
}

// uses splits a cost by what it paid for. Unlike the parts of a bill, it needs no timeline.
type uses [4]price.USD

const (
	forRereading = iota
	forUncached
	forOutput
	forSubagents
)

func usesOf(turn *reader.Turn, quote *price.Quote, isSubagents bool) (u uses) {
	switch {
	case !quote.USD.Known():
	case isSubagents:
		u[forSubagents] = quote.USD
	default:
		u[forRereading] = quote.Rates.Cost(&reader.Usage{CacheRead: turn.Usage.CacheRead}, 0).OrZero()
		u[forOutput] = quote.Rates.Cost(&reader.Usage{Output: turn.Usage.Output, Reasoning: turn.Usage.Reasoning}, 0).OrZero()
		u[forUncached] = quote.USD - quote.Fees - u[forRereading] - u[forOutput]
	}
	return u
}

func (p *promptSpend) add(spend *profile.Spend, paidFor *uses) {
	p.Add(spend)
	for i := range p.Uses {
		p.Uses[i] += paidFor[i]
	}
}

// promptStart is when the running prompt was typed.
type promptStart struct {
	At reader.Millis `json:"at"`
	// Since is the earliest that its turns are dated: before At, if the clock has been set back.
	Since reader.Millis `json:"since"`
}

// holds goes by a turn's date alone. One in the future is from before the clock was set back.
func (p promptStart) holds(turn, future reader.Millis) bool {
	return turn >= p.Since && (turn <= future || p.At > future)
}

// typedPrompts gives their times, in the batch's order.
func typedPrompts(batch *reader.Batch) (times []reader.Millis) {
	for i := range batch.Prompts {
		if prompt := &batch.Prompts[i]; !prompt.Injected {
			times = append(times, prompt.Time)
		}
	}
	return times
}

// notePrompts takes a batch of the session's own log, and gives how many of its turns come before the running prompt.
func (f *followed) notePrompts(own *log, batch *reader.Batch, future reader.Millis) (before int) {
	typed := typedPrompts(batch)
	latest := f.Prompt.At
	for _, at := range typed {
		if !slices.Contains(f.Typed, at) { // an agent may write an old row again
			f.Typed = append(f.Typed, at)
			latest = at
		}
	}
	if latest != f.Prompt.At {
		f.beginPrompt(own, latest, future)
	}
	if len(typed) > 0 && typed[len(typed)-1] == latest {
		before = batch.TurnsBeforePrompt
	}
	for i := before; i < len(batch.Turns) && f.Prompt.At > future; i++ {
		f.Prompt.Since = min(f.Prompt.Since, batch.Turns[i].Time)
	}
	return before
}

// beginPrompt starts the prompt's sums again. Another log may have been ahead of the session's own.
func (f *followed) beginPrompt(own *log, at, future reader.Millis) {
	f.Prompt = promptStart{At: at, Since: at}
	for _, l := range f.Logs {
		l.Spend.Prompt = promptSpend{}
		for i := range l.Spend.Recent {
			turn := &l.Spend.Recent[i]
			turn.OfPrompt = l != own && f.Prompt.holds(turn.Time, future)
		}
	}
}

// describePrompt says what the running prompt has cost, and most of all for what.
func (s *Session) describePrompt() string {
	prompt := &s.spend.Prompt
	most := slices.Max(prompt.Uses[:])
	use := [...]string{
		forRereading: "re-reading the context, now " + words.Tokens(s.Conversation.Context) + " tokens",
		forUncached:  "new input and cache misses",
		forOutput:    "the model's output",
		forSubagents: "subagents",
	}[slices.Index(prompt.Uses[:], most)]
	return "This prompt has cost " + words.Cost(prompt.Cost) + " in " + words.Plural(prompt.Turns, "turn") + ", " +
		words.Percent(most, prompt.USD()) + " of it for " + use + "."
}
