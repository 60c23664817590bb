package advice

import (
	"cmp"
	"slices"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// planUse is how much of a session's work a subscription paid for.
type planUse struct {
	inPlan, all price.USD
	// models tells whether it paid for each. last is the latest step's model.
	models     map[replay.Choice]bool
	last       replay.Choice
	lastInPlan bool
}

func (u *planUse) see(session *profile.Session, step *timeline.Step) {
	if u.models == nil {
		u.models = map[replay.Choice]bool{}
	}
	if len(u.models) == 0 || step.Model != u.last.Model || step.Provider != u.last.Provider {
		u.last = replay.ChoiceOf(step.Turn)
		u.lastInPlan = session.Billing(step.Turn) == profile.BilledInPlan
		u.models[u.last] = u.lastInPlan
	}
	u.all += step.Quote.USD.OrZero()
	if u.lastInPlan {
		u.inPlan += step.Quote.USD.OrZero()
	}
}

// inPlanAt reports whether a subscription paid for the turn at a time, or else for the one before.
func inPlanAt(session *profile.Session, at reader.Millis) bool {
	i, found := slices.BinarySearchFunc(session.Turns, at, func(turn reader.Turn, at reader.Millis) int { return cmp.Compare(turn.Time, at) })
	if !found {
		i = max(0, i-1)
	}
	return i < len(session.Turns) && session.Billing(&session.Turns[i]) == profile.BilledInPlan
}

// setPlan marks a proposal if most of its saving is on work that a subscription paid for.
func (a *agent) setPlan(p *proposal) {
	var inPlan, all price.USD
	for _, s := range a.sessions {
		inPlan += s.plan.inPlan
		all += s.plan.all
	}
	if inPlan == 0 || !(p.SavingUSD > 0) {
		return
	}
	ofSaving := price.USD(1)
	if inPlan < all {
		ofSaving = a.savedInPlan(p) / p.SavingUSD
	}
	p.OnPlan = ofSaving > 0.5
	p.toPlanShare = ofSaving * all / inPlan
}

func (a *agent) savedInPlan(p *proposal) (saved price.USD) {
	var policy replay.Policy
	if p.apply != nil {
		p.apply(&policy)
	}
	for _, s := range a.sessions {
		if s.plan.inPlan == 0 {
			continue
		}
		saved += p.remedy.saves(s.wasted[p.remedy].inPlan).likely()
		savings := replay.Savings{}
		s.Try(&policy, savings)
		for _, model := range a.own {
			if s.plan.models[model.Choice()] {
				saved += savings[model].USD
			}
		}
	}
	return saved
}
