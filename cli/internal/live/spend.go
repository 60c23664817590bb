package live

import (
	"slices"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

// revisable is how many of a log's latest turns a reader may still restate.
const revisable = 16

// logSpend adds up the turns of one log, which arrive a few at a time.
type logSpend struct {
	// These have the turns that are no longer in Recent. Today is by [SessionKey].
	All    profile.Spend            `json:"all"`
	Today  map[string]profile.Spend `json:"today,omitempty"`
	Prompt promptSpend              `json:"prompt"`
	Recent []charge                 `json:"recent,omitempty"`
}

// charge is one turn's cost.
type charge struct {
	ID       string        `json:"id"`
	Session  string        `json:"session"`
	Time     reader.Millis `json:"time"`
	USD      price.USD     `json:"usd"`
	Unpriced bool          `json:"unpriced,omitempty"`
	Floor    bool          `json:"floor,omitempty"`
	Uses     uses          `json:"uses"`
	// OfPrompt means that it counts in the running prompt.
	OfPrompt bool `json:"ofPrompt,omitempty"`
}

func newCharge(session string, turn *reader.Turn, isSubagents bool, prices *price.Book) charge {
	quote := prices.Quote(turn)
	return charge{
		ID: turn.ID, Session: session, Time: turn.Time, USD: quote.USD, Unpriced: !quote.USD.Known(), Floor: quote.Floor,
		Uses: usesOf(turn, &quote, isSubagents),
	}
}

func (c *charge) spend() profile.Spend {
	quote := price.Quote{USD: c.USD, Floor: c.Floor}
	if c.Unpriced {
		quote.USD = price.Unknown()
	}
	return profile.SpendOf(&reader.Turn{}, &quote)
}

// add counts a turn, or replaces an earlier account of it.
func (t *logSpend) add(turn charge) {
	// Only an earlier pass can have had it, and those come first.
	earlier := t.Recent[:min(len(t.Recent), revisable)]
	at := slices.IndexFunc(earlier, func(c charge) bool { return c.ID == turn.ID && c.Session == turn.Session })
	if at >= 0 {
		turn.OfPrompt = t.Recent[at].OfPrompt
		t.Recent[at] = turn
		return
	}
	t.Recent = append(t.Recent, turn)
}

// settle moves all but the latest few turns into the sums.
func (t *logSpend) settle(kept int, midnight reader.Millis) {
	if t.Today == nil {
		t.Today = map[string]profile.Spend{}
	}
	settled := max(0, len(t.Recent)-kept)
	for _, turn := range t.Recent[:settled] {
		spend := turn.spend()
		t.All.Add(&spend)
		if turn.OfPrompt {
			t.Prompt.add(&spend, &turn.Uses)
		}
		if turn.Time >= midnight {
			t.Today[turn.Session] = t.Today[turn.Session].Plus(spend)
		}
	}
	t.Recent = t.Recent[settled:]
}

// merge adds all of another logSpend's turns.
func (t *logSpend) merge(other *logSpend, midnight reader.Millis) {
	t.Recent = append(t.Recent, other.Recent...)
	t.settle(0, midnight)
	t.Prompt.add(&other.Prompt.Spend, &other.Prompt.Uses)
	t.All.Add(&other.All)
	for session, spend := range other.Today {
		t.Today[session] = t.Today[session].Plus(spend)
	}
}
