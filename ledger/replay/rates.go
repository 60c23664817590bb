package replay

import (
	"strings"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

const (
	// Rates change only at prompt sizes that are multiples of bandWidth.
	bandWidth = 4000
	lastBand  = 500
)

// Choice names a model. The zero Choice names none.
type Choice struct{ Provider, Model string }

// ChoiceOf names the model of a turn.
func ChoiceOf(turn *reader.Turn) Choice { return Choice{turn.Provider, turn.Model} }

func (c Choice) String() string { return c.Provider + "/" + c.Model }

// rateTable remembers a model's rates by prompt size, since a replay asks for them at every turn.
type rateTable struct {
	// like is a turn at the table's time, tier and region, and quoted the rates at its size.
	like   reader.Turn
	quoted price.Rates
	// prices is nil if quoted holds at every size, as it does where a cost was recorded.
	prices *price.Book
	bands  []*price.Rates
	// quotedUpTo is a size up to which quoted is known to hold.
	quotedUpTo int64
}

func (w *Workload) newRates(turn *reader.Turn, quote *price.Quote) *rateTable {
	if quote.Basis == price.Recorded {
		return &rateTable{quoted: quote.Rates}
	}
	like := reader.Turn{Provider: turn.Provider, Model: turn.Model, Tier: turn.Tier, Region: strings.Clone(turn.Region)}
	like.Time = turn.Time
	t := &rateTable{like: like, quoted: quote.Rates, prices: w.prices}
	// Rates only rise with the size, and most never do below 200,000 tokens.
	if t.quoteAt(1) == t.quoted && t.quoteAt(commonWindow) == t.quoted {
		t.quotedUpTo = commonWindow
	}
	return t
}

func (t *rateTable) quoteAt(context int64) price.Rates {
	t.like.Usage.Input = context
	return t.prices.Quote(&t.like).Rates
}

// ratesOfStep uses the table of the step before where it can. The step's rates must be known.
func (w *Workload) ratesOfStep(step *timeline.Step, last *rateTable) *rateTable {
	if last == nil || last.prices == nil || step.Quote.Basis == price.Recorded {
		return w.newRates(step.Turn, step.Quote)
	}
	like := &last.like
	if last.quoted == step.Quote.Rates && like.Model == step.Model && like.Provider == step.Provider && like.Tier == step.Tier && like.Region == step.Region {
		return last
	}
	return w.newRates(step.Turn, step.Quote)
}

// ratesFor gives another model's rates when the session began, or nil if it has no price.
func (w *Workload) ratesFor(model Choice) *rateTable {
	turn := reader.Turn{Provider: model.Provider, Model: model.Model}
	turn.Time = w.began
	quote := w.prices.Quote(&turn)
	if !quote.USD.Known() {
		return nil
	}
	return w.newRates(&turn, &quote)
}

func (t *rateTable) at(context int64) *price.Rates {
	if context <= t.quotedUpTo && context > 0 || t.prices == nil {
		return &t.quoted
	}
	return t.inBand(context)
}

func (t *rateTable) inBand(context int64) *price.Rates {
	band := min(int(max(0, context-1)/bandWidth), lastBand)
	if band >= len(t.bands) {
		t.bands = append(t.bands, make([]*price.Rates, band+1-len(t.bands))...)
	}
	if t.bands[band] == nil {
		t.bands[band] = &t.quoted
		if rates := t.quoteAt(int64(band+1) * bandWidth); rates != t.quoted {
			t.bands[band] = new(rates)
		}
	}
	return t.bands[band]
}

// Fits reports whether a model takes a context of some size, as far as is known.
func Fits(prices *price.Book, model Choice, context int64) bool {
	window := prices.Window(model.Provider, model.Model)
	return window == 0 || context <= window
}
