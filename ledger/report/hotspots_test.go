package report_test

import (
	"slices"
	"testing"

	"github.com/burn/burn/ledger/internal/simtest"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

func TestHotspotsPriceAResultUntilItIsDropped(t *testing.T) {
	a := simtest.New("writes").Turn(simtest.Read(1, 3000)).Turn(simtest.Failing, simtest.Read(2, 2000)).Turn().Prune(2).Turn()
	a.Compact(reader.Auto, reader.OK).Turns(5)
	ranking := hotspotsOf(a.Profile(), report.ByFile)
	if rows := ranking.Rows; len(rows) != 2 || rows[0].Name != "/repo/f1.go" || rows[0].Tokens != 3000 || ranking.Total.Calls != 2 {
		t.Fatalf("got %+v", ranking)
	}
	simtest.Near(t, "kept until the compaction", ranking.Rows[0].CostUSD, 3000*(3.75+2*0.3)/1e6)
	simtest.Near(t, "pruned after one turn", ranking.Rows[1].CostUSD, 2000*3.75/1e6)
}

func hotspotsOf(p *profile.Profile, by report.Subject) report.Ranking {
	ranker := &report.Ranker{By: by}
	p.Scan(ranker)
	return ranker.Ranking()
}

func TestASearchIsListedByItsCommandAndItsTargetIsItsFolder(t *testing.T) {
	search := simtest.Shell("rg", reader.OK, 4000)
	search.Place = "/repo/gen"
	ofOldLedger := simtest.Shell("grep", reader.OK, 3000)
	served := reader.ToolCall{Name: "mcp__wiki__find", Kind: reader.Other, Outcome: reader.OK, ResultBytes: 8000}
	a := simtest.New("writes").Turn(search, ofOldLedger, served).Turns(2)

	rows := hotspotsOf(a.Profile(), report.ByCommand).Rows
	if len(rows) != 2 || rows[0].Name != "rg" || rows[0].Stack.Target != "" || rows[1].Stack.Target != "grep" {
		t.Errorf("got %+v", rows)
	}
	var targets []string
	a.Profile().Scan(profile.Each(true, func(session *profile.Session) {
		session.Pieces(timeline.ResultPart, func(sample *profile.Sample) { targets = append(targets, sample.Target) })
	}))
	if want := []string{"/repo/gen", "grep", "wiki"}; !slices.Equal(targets, want) {
		t.Errorf("got the targets %q, want %q", targets, want)
	}
}
