package waste_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/reader"
)

// year runs the same work whatever the threshold, and gives the provider's bill for it.
func year(model string, threshold int64, count int) (sessions []*ledger.Session, billed float64) {
	for seed := range count {
		random, a := seeded(seed), newAgent(model)
		first := read(0, 3000)
		a.turn(first)
		for i := range 100 + random.IntN(300) {
			if random.IntN(60) == 0 {
				a.wait(time.Hour)
			}
			calls := []reader.ToolCall{read(1+i, 100+random.Int64N(2500))}
			if a.anchor.Usage.Context()+a.anchor.Usage.Output >= threshold {
				a.compact(reader.Auto, reader.OK)
				calls = append(calls, first)
			}
			a.turn(calls...)
		}
		sessions, billed = append(sessions, a.session), billed+a.billed
	}
	return sessions, billed
}

func tune(sessions []*ledger.Session, summaryModel string) waste.Tuning {
	return waste.Tune(slices.Values(sessions), summaryModel, waste.Options{Prices: book()})[0]
}

func TestEveryTrialIsCloseToReallyRunningAtThatThreshold(t *testing.T) {
	for _, model := range []string{"writes", "automatic", "uncached"} {
		sessions, billed := year(model, 150_000, 20)
		tuning := tune(sessions, "")
		near(t, "spend", tuning.SpendUSD, billed)
		if today := tuning.Today; math.Abs(float64(today.Threshold-150_000)) > 2000 || math.Abs(*tuning.ReplayError) > 0.05 || len(tuning.Trials) < 5 {
			t.Fatalf("%s: today is %+v, off by %v, of %d trials", model, today, *tuning.ReplayError, len(tuning.Trials))
		}
		if m := tuning.Measured; m.ContextAfter != 11_000 || m.SummaryTokens != 1000 || math.Abs(float64(m.RereadTokens-3000)) > 200 {
			t.Errorf("%s: measured %+v", model, tuning.Measured)
		}
		for _, trial := range tuning.Trials {
			if _, want := year(model, trial.Threshold, 20); math.Abs(float64(trial.CostUSD)/want-1) > 0.05 {
				t.Errorf("%s at %d: got %.2f, want %.2f", model, trial.Threshold, trial.CostUSD, want)
			}
		}
	}
}

func TestTuneStopsShortOfTheCheapestThreshold(t *testing.T) {
	sessions, _ := year("writes", 150_000, 20)
	tuning := tune(sessions, "")
	earliest, best := tuning.Trials[0], tuning.Recommended
	if earliest.CostUSD >= best.CostUSD || best.Threshold <= earliest.Threshold || best.CostUSD > 0.95*tuning.Today.CostUSD {
		t.Errorf("recommended %+v of %+v", best, tuning.Trials)
	}
}

func TestTuneKeepsAThresholdThatIsGoodEnough(t *testing.T) {
	sessions, _ := year("writes", 45_000, 10)
	if tuning := tune(sessions, ""); tuning.Recommended != tuning.Today || tuning.Today == nil {
		t.Errorf("recommended %+v of %+v", tuning.Recommended, tuning.Trials)
	}
}

func TestAnotherSummaryModelHasNoCacheToRead(t *testing.T) {
	for model, cheaper := range map[string]bool{"writes": false, "uncached": true} {
		sessions, _ := year(model, 150_000, 10)
		if today := tune(sessions, "anthropic/small").Today; !today.OtherSummaryUSD.Known() || cheaper != (today.OtherSummaryUSD < today.CostUSD) {
			t.Errorf("%s: got %+v", model, today)
		}
	}
}

func TestTuneDeclines(t *testing.T) {
	few, _ := year("writes", 150_000, 1)
	unpriced, _ := year("unheard-of", 150_000, 10)
	before, _ := year("writes", 40_000, 10)
	after, _ := year("writes", 170_000, 10)
	for reason, sessions := range map[string][]*ledger.Session{"too little data": few, "no price": unpriced, "too far": append(before, after...)} {
		if tuning := tune(sessions, ""); !strings.Contains(tuning.Declined, reason) || tuning.Recommended != nil {
			t.Errorf("%s: got %+v", reason, tuning)
		}
	}
}
