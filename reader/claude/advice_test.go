package claude_test

import (
	"testing"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/claude"
)

func TestOnlyAWindowThatIsAcceptedIsOffered(t *testing.T) {
	cases := map[reader.Tuning]string{
		{Window: 200_000, Threshold: 80_000}:   `"env": { "CLAUDE_CODE_AUTO_COMPACT_WINDOW": "113000" }`,
		{Window: 200_000, Threshold: 60_000}:   "",
		{Window: 200_000, Threshold: 170_000}:  "",
		{Window: 200_000, SummaryModel: "p/m"}: "",
	}
	for tuning, want := range cases {
		if got := claude.New(reader.Env{}).(reader.Adviser).Configure(tuning, "2.1.358").Text; got != want {
			t.Errorf("%+v: got %q, want %q", tuning, got, want)
		}
	}
}
