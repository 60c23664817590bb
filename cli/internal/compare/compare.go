// Package compare says why one bill differs from another. Two profiles
// go in; the two sides, the factors between them and what moved most come out.
package compare

import (
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

// Comparison is two bills, and what lies between them. Amounts leave out unpriced turns.
type Comparison struct {
	Before    Side      `json:"before"`
	After     Side      `json:"after"`
	ChangeUSD price.USD `json:"changeUsd"`
	// Factors add up to ChangeUSD.
	Factors []Factor `json:"factors"`
	// These have the largest change first, in either direction.
	Projects []Mover `json:"projects"`
	Models   []Mover `json:"models"`
	Sessions []Mover `json:"sessions"`
	// Changes and Units are set for a split at a time, and Model for other prices.
	Changes []advice.Applied `json:"changes,omitzero"`
	Units   []Unit           `json:"units,omitempty"`
	Model   string           `json:"model,omitempty"`
}

// The indexes of the two sides.
const (
	before = iota
	after
)

// Of compares two profiles.
func Of(earlier, later *profile.Profile) Comparison { return between(scan(earlier), scan(later)) }

func between(earlier, later Side) Comparison {
	c := Comparison{Before: earlier, After: later}
	c.Projects = c.moversBy(profile.ByProject)
	c.Models = c.moversBy(profile.ByModel)
	c.Sessions = c.moversBy(profile.BySession)
	c.ChangeUSD = c.After.CostUSD - c.Before.CostUSD
	c.Factors = factors(&earlier.total, &later.total, c.ChangeUSD)
	return c
}

// At splits a profile at a time, and gives the cost of a unit of work on each side too.
func At(p *profile.Profile, at reader.Millis) Comparison {
	earlier := p.During(p.Since, at)
	later := p.During(at, p.Until)
	work := workBySession{}
	c := between(scan(earlier, work.of(before)), scan(later, work.of(after)))
	c.Units = unitsOf(work.families(ledger.FamiliesOf(p.Source.Index())), c.SameModels())
	return c
}

// SameModels reports whether the two sides spent at least half of their money alike, by model.
func (c *Comparison) SameModels() bool {
	var moved price.USD
	for _, m := range c.Models {
		moved += max(0, m.BeforeUSD.OrZero()/c.Before.CostUSD-m.AfterUSD.OrZero()/c.After.CostUSD)
	}
	return !(moved > 0.5)
}

// As prices a profile on another model too. A turn that has no price of its own
// stays unpriced on both sides.
func As(p *profile.Profile, provider, model string) Comparison {
	other := *p
	other.Reprice = func(turn *reader.Turn) *reader.Turn { return onModel(*turn, provider, model) }
	c := Of(p, &other)
	c.Model = model
	c.Factors = allFrom(byPrice, c.ChangeUSD)
	return c
}

// onModel drops what belongs to the turn's own model: its tier, and the cost that was recorded.
func onModel(turn reader.Turn, provider, model string) *reader.Turn {
	if turn.Model == model && (provider == "" || provider == turn.Provider) {
		return &turn
	}
	turn.Provider = provider
	turn.Model = model
	turn.Tier = ""
	turn.RecordedUSD = 0
	return &turn
}
