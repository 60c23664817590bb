package breaker

import "math"

// background is what a provider's cache loses with no breaker, as a share of calls.
type background struct{ usual, most float64 }

// Caches that are paid for lose less. Some of the others lose a quarter, for hours on end.
var (
	explicitBackground = background{usual: 0.005, most: 0.04}
	implicitBackground = background{usual: 0.03, most: 0.25}
)

func (c *Cell) background() background {
	if c.explicit {
		return explicitBackground
	}
	return implicitBackground
}

// evidence is the log of how much likelier a count is with a breaker than
// without, where so many calls miss without. It is zero at about 14% for 4%.
func (n Count) evidence(without float64) float64 {
	with := without + 0.26
	return float64(n.Misses)*math.Log(with/without) + float64(n.Calls-n.Misses)*math.Log((1-with)/(1-without))
}

// chanceOfAsMany is that of at least so many misses, if each call misses at some rate.
func (n Count) chanceOfAsMany(rate float64) (chance float64) {
	for misses := n.Misses; misses <= n.Calls; misses++ {
		chance += math.Exp(logChoose(n.Calls, misses) + float64(misses)*math.Log(rate) + float64(n.Calls-misses)*math.Log(1-rate))
	}
	return chance
}

// chanceOfAsFew is that of at most so many.
func (n Count) chanceOfAsFew(rate float64) float64 {
	return Count{n.Calls, n.Calls - n.Misses}.chanceOfAsMany(1 - rate)
}

// chanceBeside is that of at least so many, if its calls and some others all miss alike: Fisher's exact test.
func (n Count) chanceBeside(others Count) (chance float64) {
	all := Count{n.Calls + others.Calls, n.Misses + others.Misses}
	for misses := n.Misses; misses <= min(n.Calls, all.Misses); misses++ {
		chance += math.Exp(logChoose(n.Calls, misses) + logChoose(others.Calls, all.Misses-misses) - logChoose(all.Calls, all.Misses))
	}
	return chance
}

func logChoose(n, k int) float64 { return logFactorial(n) - logFactorial(k) - logFactorial(n-k) }

func logFactorial(n int) float64 {
	value, _ := math.Lgamma(float64(n + 1))
	return value
}
