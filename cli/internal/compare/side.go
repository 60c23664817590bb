package compare

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
)

// Side is one of the bills.
type Side struct {
	// Since and Until are nil where there is no bound.
	Since *time.Time `json:"since"`
	Until *time.Time `json:"until"`
	profile.Spend

	rows  []profile.Row[sums]
	total sums
}

// scan shows the sessions to the other analyses on the way.
func scan(p *profile.Profile, beside ...profile.Analysis) Side {
	fold := profile.NewFold[sums](profile.ByProject, profile.ByModel, profile.BySession)
	p.Scan(append(beside, fold)...)
	side := Side{rows: fold.Rows()}
	for i := range side.rows {
		side.total.Add(&side.rows[i].Sum)
	}
	side.Spend = side.total.spend
	if p.Since != 0 {
		side.Since = new(p.Since.Time())
	}
	if p.Until != 0 {
		side.Until = new(p.Until.Time())
	}
	return side
}

// Mover is the change in one project, model or session.
type Mover struct {
	Name string `json:"name"`
	// Source is set for a session, whose Name is its id.
	Source    string    `json:"source,omitempty"`
	BeforeUSD price.USD `json:"beforeUsd"`
	AfterUSD  price.USD `json:"afterUsd"`
	ChangeUSD price.USD `json:"changeUsd"`
	// Costs has the two amounts with their marks.
	Costs [2]profile.Cost `json:"-"`
}

// moversBy has the largest change first, in either direction.
func (c *Comparison) moversBy(d *profile.Dimension) []Mover {
	movers := []Mover{}
	index := map[[2]string]int{}
	for side, rows := range [][]profile.Row[sums]{c.Before.rows, c.After.rows} {
		for _, row := range rows {
			key := [2]string{row.Labels.Get(d), row.Labels.Get(d.Within())}
			if _, known := index[key]; !known {
				index[key] = len(movers)
				movers = append(movers, Mover{Name: key[0], Source: key[1]})
			}
			movers[index[key]].Costs[side].Add(&row.Sum.spend.Cost)
		}
	}
	for i := range movers {
		m := &movers[i]
		m.BeforeUSD = m.Costs[before].CostUSD
		m.AfterUSD = m.Costs[after].CostUSD
		m.ChangeUSD = m.AfterUSD - m.BeforeUSD
	}
	movers = slices.DeleteFunc(movers, func(m Mover) bool { return m.BeforeUSD.OrZero() == m.AfterUSD.OrZero() })
	slices.SortFunc(movers, func(a, b Mover) int {
		larger := cmp.Compare(math.Abs(float64(b.ChangeUSD)), math.Abs(float64(a.ChangeUSD)))
		return cmp.Or(larger, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Source, b.Source))
	})
	return movers
}
