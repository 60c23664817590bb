package opencode_test

import (
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/opencode"
)

func adviser() reader.Adviser {
	return opencode.New(reader.Env{Getenv: func(string) string { return "" }}).(reader.Adviser)
}

func TestAdviceNamesOnlyTheSettingsOfItsRelease(t *testing.T) {
	cases := []struct {
		problem      reader.Problem
		setting      string
		has, without string
	}{
		{reader.Pruning, "compaction.prune", "1.19.6", "2.2.5"},
		{reader.FailedCompaction, "agent.compaction.model", "1.1.65", "2.2.5"},
		{reader.CompactionLoop, "compaction.buffer", "2.2.5", "1.19.6"},
		{reader.LargeOutput, "tool_output", "1.19.6", "1.2.27"},
	}
	for _, c := range cases {
		for _, release := range []string{c.has, c.without, "", "local"} {
			if advice := adviser().Advise(c.problem, release); strings.Contains(advice, c.setting) != (release == c.has) {
				t.Errorf("%s on %q: %q", c.problem, release, advice)
			}
		}
	}
}

func TestSettingsGiveTheThreshold(t *testing.T) {
	type limit struct{ Context, Input, Output int64 }
	for _, release := range []string{"1.1.65", "1.19.6", "2.2.5"} {
		setting := adviser().Configure(reader.Tuning{Provider: "p", Model: "m", Window: 200_000, Threshold: 80_000}, release)
		var config struct {
			Compaction struct{ Reserved, Buffer int64 }
			Provider   map[string]struct {
				Models map[string]struct{ Limit limit }
			}
		}
		if err := json.Unmarshal([]byte("{"+setting.Text+"}"), &config); err != nil {
			t.Fatalf("%s: %v in %s", release, err, setting.Text)
		}
		l := config.Provider["p"].Models["m"].Limit
		firesAt := map[string]int64{"1.1.65": l.Context - l.Output, "1.19.6": l.Input - config.Compaction.Reserved, "2.2.5": 200_000 - config.Compaction.Buffer}
		if firesAt[release] != 80_000 {
			t.Errorf("%s would compact at %d with %s", release, firesAt[release], setting.Text)
		}
	}
	for _, want := range []reader.Tuning{{Threshold: 80_000}, {Window: 200_000, SummaryModel: "p/m"}} {
		if setting := adviser().Configure(want, "2.2.5"); setting != (reader.Setting{}) {
			t.Errorf("2.2.5 cannot do %+v, but got %+v", want, setting)
		}
	}
}
