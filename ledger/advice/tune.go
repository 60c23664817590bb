package advice

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/reader"
)

// Tuned is the replays behind the advice on compaction.
type Tuned struct {
	// Models has the costliest first.
	Models []Tuning `json:"models"`
	// Changes are those of [Advise] that are about compaction.
	Changes []Change `json:"changes"`
}

// Tuning says when one model of one agent should compact.
type Tuning struct {
	Source   string `json:"source"`
	Provider string `json:"provider"`
	Model    string `json:"model"`
	Turns    int    `json:"turns"`
	// Compactions counts the automatic ones that could be measured.
	Compactions int `json:"compactions"`
	// SpendUSD includes unstored summary calls, if Estimated.
	SpendUSD  price.USD `json:"spendUsd"`
	Estimated bool      `json:"estimated"`
	// Declined, if not empty, says why nothing is recommended.
	Declined string `json:"declined,omitempty"`

	Measured *Measured `json:"measured"`
	// Trials are by rising threshold. Today and Recommended are among them, or
	// nil. Today's cost is the real spend.
	Trials      []Trial `json:"trials"`
	Today       *Trial  `json:"today"`
	Recommended *Trial  `json:"recommended"`
	// ReplayError is the share by which a replay at the sessions' own thresholds
	// exceeds SpendUSD. It has been taken out of every trial.
	ReplayError *float64 `json:"replayError"`
	// SummaryModel is the "provider/model" behind each trial's OtherSummaryUSD.
	SummaryModel string `json:"summaryModel,omitempty"`
	// Setting gives the recommended threshold, and SummarySetting that model.
	// Each is nil where the change is not worth making, or the agent has no such setting.
	Setting        *reader.Setting `json:"setting"`
	SummarySetting *reader.Setting `json:"summarySetting"`
	// Unreached means that today's threshold has not been seen. Today then has
	// the window in its place or, failing that, the largest context.
	Unreached bool `json:"unreached"`
}

// Measured is the mean compaction, in tokens.
type Measured struct {
	SummaryTokens int64 `json:"summaryTokens"`
	ContextAfter  int64 `json:"contextAfter"`
	RebuiltTokens int64 `json:"rebuiltTokens"`
	RereadTokens  int64 `json:"rereadTokens"`
	// RecoveryCalls do nothing but ask for the re-reads.
	RecoveryCalls float64 `json:"recoveryCalls"`
	// Samples counts the compactions behind these figures: the model's own, or
	// else its agent's. With none, the figures are those of published sessions.
	Samples int `json:"samples"`
}

// Trial is the outcome of replaying a model's sessions at one threshold.
type Trial struct {
	Threshold int64 `json:"threshold"`
	// Compactions counts the automatic ones.
	Compactions     int       `json:"compactions"`
	CostUSD         price.USD `json:"costUsd"`
	OtherSummaryUSD price.USD `json:"otherSummaryUsd"`
}

// Tune replays each model's latest turns at a range of thresholds, and with another model's summaries.
func Tune(p *profile.Profile, options Options) Tuned {
	t := tuner{history: readHistory(p, options)}
	t.writers = t.summaryModels()
	t.usual = t.sweep(t.sessions, t.models, nil)
	t.other = t.sweep(t.sessions, slices.Collect(maps.Keys(t.writers)), t.writers)
	t.errors = replay.Savings{}
	for _, s := range t.sessions {
		s.AddError(t.errors)
	}
	advice, advised := t.rank([]kind{(*agent).moveThreshold, (*agent).cheaperSummaries})
	t.advised = advised
	tuned := Tuned{Models: []Tuning{}, Changes: advice.Changes}
	for _, model := range t.models {
		tuned.Models = append(tuned.Models, t.tune(model))
	}
	return tuned
}

type tuner struct {
	*history
	writers map[*replay.Model]replay.Choice
	// usual is with today's summary models, and other with the ones that are tried.
	usual, other *sweep
	errors       replay.Savings
	advised      []proposal
}

func (t *tuner) tune(model *replay.Model) Tuning {
	tuning := Tuning{
		Source: model.Source, Provider: model.Provider, Model: model.Name, Turns: model.Spend.Turns, Compactions: model.Automatic,
		SpendUSD: model.TotalUSD(), Estimated: model.Estimated, Declined: t.shortcoming(model), Trials: []Trial{}, Unreached: model.Today == 0,
	}
	if tuning.Declined != "" {
		return tuning
	}
	tuning.Measured = measuredOf(&model.Habits)
	tuning.ReplayError = new(math.Round(float64(t.errors[model].USD/tuning.SpendUSD)*1e6)/1e6 + 0) // adding 0 turns -0 into 0
	if writer, tried := t.writers[model]; tried {
		tuning.SummaryModel = writer.String()
	}
	today := cmp.Or(model.Today, model.Window, model.Peak)
	best := today
	for _, p := range t.advised {
		var policy replay.Policy
		p.apply(&policy)
		// A setting that models share is chosen for all of them, and may be beyond this one's reach.
		if size := policy.Thresholds[model]; size > 0 && (size < today || slices.Contains(t.offered[model], size)) {
			best = size
			tuning.Setting = p.Setting
		}
		if _, moves := policy.SummaryModels[model]; moves {
			tuning.SummarySetting = p.Setting
		}
	}
	tuning.Trials = t.trials(model, today, best)
	at := func(threshold int64) *Trial {
		return &tuning.Trials[slices.IndexFunc(tuning.Trials, func(trial Trial) bool { return trial.Threshold == threshold })]
	}
	tuning.Today = at(today)
	tuning.Recommended = at(best)
	return tuning
}

// shortcoming says why a model is not replayed, or is "".
func (t *tuner) shortcoming(model *replay.Model) string {
	switch {
	case !model.TotalUSD().Known():
		return "no price"
	case model.TotalUSD() == 0:
		return "no cost"
	case model.Spend.Turns < leastTurns:
		return "too little data"
	case model.Today == 0 && len(t.offered[model]) == 0:
		return "contexts too small to gain"
	}
	return ""
}

func (t *tuner) trials(model *replay.Model, today, best int64) []Trial {
	trial := func(threshold, key int64) Trial {
		saving := t.usual.savings[key][model]
		result := Trial{
			Threshold: threshold, Compactions: max(0, model.Automatic+saving.Compactions),
			CostUSD: model.TotalUSD() - saving.USD, OtherSummaryUSD: price.Unknown(),
		}
		if _, tried := t.writers[model]; tried {
			result.OtherSummaryUSD = model.TotalUSD() - t.other.savings[key][model].USD
		}
		return result
	}
	trials := []Trial{trial(today, asItWas)}
	for _, size := range t.offered[model] {
		trials = append(trials, trial(size, size))
	}
	if best != today && !slices.Contains(t.offered[model], best) {
		trials = append(trials, trial(best, best))
	}
	slices.SortFunc(trials, func(a, b Trial) int { return cmp.Compare(a.Threshold, b.Threshold) })
	return trials
}

func measuredOf(h *replay.Habits) *Measured {
	after := h.Prefix + h.Left
	return &Measured{
		SummaryTokens: h.SummaryTokens, ContextAfter: after, RebuiltTokens: after - int64(h.CachedShare*float64(h.Prefix)),
		RereadTokens: h.RereadTokens, RecoveryCalls: math.Round(h.RecoveryCalls*10) / 10, Samples: h.Samples,
	}
}
