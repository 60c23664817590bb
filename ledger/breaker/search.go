package breaker

import (
	"cmp"
	"slices"
)

const (
	// falseAlarm is the chance of blaming a provider's own misses that each kind of search may take.
	falseAlarm = 0.01
	// strong is evidence of a thousand to one.
	strong = 6.9
	// leastRatio is how many times as often as other calls those after a trigger must miss.
	leastRatio = 3
	// samePlace is how far apart, as a share, two stops may be and still count as one.
	samePlace = 0.1
)

// kindsInTurn has the most telling signs first, so that they get the first choice of misses.
var kindsInTurn = [][]signKind{{afterEditOf}, {afterTool, afterPrompt}, {fellShort}, {anyCall}}

// Find takes the cells of one agent. It uses them up.
func Find(observed []*Cell) Found {
	slices.SortStableFunc(observed, func(a, b *Cell) int { return cmp.Compare(a.first, b.first) })
	s := search{cells: observed, found: Found{}}
	watched := s.watchedMisses()
	for _, kinds := range kindsInTurn {
		signs := s.signsOfMisses(kinds...)
		// Each sign is tried from each cell on, in a folder alone and in all.
		s.mostChance = falseAlarm / float64(max(1, 2*len(signs)*len(observed)))
		for _, lead := range s.leads(signs) {
			if s.proves(lead) {
				s.blame(lead.cells, s.withOthers(lead, signs))
			}
		}
	}
	s.nameCulprits(watched)
	return s.found
}

type search struct {
	cells
	found Found
	// mostChance is the most that a pattern may have of coming about by itself.
	mostChance float64
}

// lead is a run of one model's cells in which many calls miss after a sign.
type lead struct {
	run
	sign sign
}

// leads has the strongest first.
func (s *search) leads(signs []sign) (leads []lead) {
	for _, ofModel := range s.byModel() {
		populations := ofModel.byFolder()
		if len(populations) > 1 {
			populations = append(populations, ofModel)
		}
		for _, population := range populations {
			for _, one := range signs {
				for _, r := range population.runs(one) {
					leads = append(leads, lead{r, one})
				}
			}
		}
	}
	slices.SortStableFunc(leads, func(a, b lead) int { return cmp.Compare(b.evidence, a.evidence) })
	return leads
}

// run is cells in a row that speak for a breaker, on balance.
type run struct {
	cells
	evidence float64
}

// runs ends each where the evidence since its peak is strongly against it.
func (cs cells) runs(signs ...sign) (runs []run) {
	for from := 0; from < len(cs); {
		var best run
		var sum float64
		for i := from; i < len(cs) && (i == from || sum > 0 && sum > best.evidence-strong); i++ {
			sum += cs[i : i+1].count(signs...).evidence(cs[i].chanceRate(signs))
			if sum > best.evidence {
				best = run{cs[from : i+1], sum}
			}
		}
		if best.evidence > 0 {
			runs = append(runs, best)
		}
		from += max(1, len(best.cells))
	}
	return runs
}

// chanceRate is the most that calls after some signs should miss. A trigger is
// then tested against the other calls, which allows for a provider's bad day.
func (c *Cell) chanceRate(signs []sign) float64 {
	if signs[0].kind == anyCall {
		return c.background().most
	}
	return explicitBackground.most
}

// proves goes by the misses that no earlier lead has taken.
func (s *search) proves(l lead) bool {
	own := l.count(l.sign)
	switch l.sign.kind {
	case afterEditOf: // the edit shows that the prompt changed, if the agent reads the file again
		return own.rate() >= 0.5
	case anyCall:
		misses := l.misses(l.sign)
		stop, there := usualStop(misses)
		// A cache that fills by itself is lost whole when a call goes to another machine.
		if 2*there < len(misses) || stop == 0 && !l.cells[0].explicit {
			return false
		}
		return own.chanceOfAsMany(l.cells[0].background().most) <= s.mostChance
	}
	return s.standsOut(own, l.countAll().less(own))
}

func (s *search) standsOut(own, others Count) bool {
	return own.rate() >= leastRatio*others.rate() && own.chanceBeside(others) <= s.mostChance
}

// withOthers adds to a lead's trigger those that stand out among the calls that are left.
func (s *search) withOthers(l lead, candidates []sign) []sign {
	signs := []sign{l.sign}
	if l.sign.kind == afterEditOf {
		return signs
	}
	for {
		known := l.count(signs...)
		var best sign
		var most Count
		for _, candidate := range candidates {
			if own := l.count(append(slices.Clip(signs), candidate)...).less(known); own.evidence(explicitBackground.most) > most.evidence(explicitBackground.most) {
				best, most = candidate, own
			}
		}
		others := l.countAll().less(known).less(most)
		// The breaker is proved by now, so only the triggers tried are allowed for.
		if most.Calls == 0 || most.rate() < leastRatio*others.rate() || most.chanceBeside(others) > falseAlarm/float64(len(candidates)) {
			return signs
		}
		signs = append(signs, best)
	}
}

// usualStop gives the commonest end of the cached part, and counts the misses that stop about there.
func usualStop(misses []*miss) (stop int64, there int) {
	stops := make([]int64, len(misses))
	for i, m := range misses {
		stops[i] = m.stop
	}
	slices.Sort(stops)
	from := 0
	for i, upper := range stops {
		for float64(stops[from]) < (1-2*samePlace)*float64(upper) {
			from++
		}
		if i+1-from > there {
			stop, there = stops[(from+i)/2], i+1-from
		}
	}
	return stop, there
}
