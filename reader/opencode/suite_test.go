package opencode_test

import (
	"math/rand/v2"
	"testing"

	"github.com/burn/burn/ledger/ingest/ingesttest"
	"github.com/burn/burn/reader/opencode"
	"github.com/burn/burn/scripts/ocgen"
)

func TestAnyScheduleGivesTheSameLedger(t *testing.T) {
	for _, layout := range []ocgen.Layout{ocgen.JSON, ocgen.SQLite, ocgen.V2, ocgen.Upgrade} {
		t.Run(string(layout), func(t *testing.T) {
			ingesttest.Run(t, ingesttest.Subject{
				NewReader: opencode.New,
				NewSimulator: func(t *testing.T, home string, rng *rand.Rand) ingesttest.Simulator {
					return ocgen.New(home, rng, ocgen.Options{Layout: layout, Sessions: 12, Eventful: true}).Simulate(t)
				},
				Seeds: 2,
			})
		})
	}
}
