package ingest_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/opencode"
	"github.com/burn/burn/scripts/ocgen"
)

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func ingestHome(b *testing.B, home string, l *ledger.Ledger) ingest.Result {
	r := opencode.New(reader.Env{Home: home, Getenv: func(string) string { return "" }})
	result, err := ingest.Run(b.Context(), l, ingest.Options{Readers: []reader.Reader{r}})
	check(b, err)
	return result
}

func newLedger(b *testing.B) *ledger.Ledger {
	return ledger.At(filepath.Join(b.TempDir(), "ledger.db"), time.Minute)
}

func BenchmarkFirstIngest(b *testing.B) {
	for _, layout := range []ocgen.Layout{ocgen.JSON, ocgen.SQLite, ocgen.V2} {
		b.Run(string(layout), func(b *testing.B) {
			home, turns := b.TempDir(), 0
			check(b, ocgen.New(home, rand.New(rand.NewPCG(1, 0)), ocgen.Options{Layout: layout, Sessions: 100}).Run())
			for b.Loop() {
				turns += ingestHome(b, home, newLedger(b)).Turns
			}
			b.ReportMetric(float64(turns)/b.Elapsed().Seconds(), "turns/s")
		})
	}
}

// BenchmarkSummary compares a ledger written at once with the same year of
// records written as cron would have: a commit for each five minutes of activity.
func BenchmarkSummary(b *testing.B) {
	home, atOnce, byCron := b.TempDir(), newLedger(b), newLedger(b)
	check(b, ocgen.New(home, rand.New(rand.NewPCG(1, 0)), ocgen.Options{Layout: ocgen.V2, Sessions: 1000}).Run())
	ingestHome(b, home, atOnce)
	writer, err := byCron.Writer(b.Context())
	check(b, err)
	check(b, errors.Join(atOnce.View(b.Context(), func(view *ledger.View) (err error) {
		for entry := range view.Entries(0) {
			for _, piece := range everyFiveMinutes(*entry) {
				err = errors.Join(err, writer.Update(b.Context(), func(tx *ledger.Tx) error { return tx.Append(piece) }))
			}
		}
		for key, note := range view.Notes("") {
			err = errors.Join(err, writer.Update(b.Context(), func(tx *ledger.Tx) error {
				tx.SetNote(key, []byte(note))
				return nil
			}))
		}
		return err
	}), writer.Close()))

	for name, l := range map[string]*ledger.Ledger{"written at once": atOnce, "written by cron": byCron} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				snapshot, err := l.Snapshot(b.Context())
				check(b, err)
				turns := 0
				snapshot.Look(b.Context(), ledger.Query{Lifetime: ledger.DuringLook}, func(session *ledger.Session) func() {
					own := len(session.Turns)
					return func() { turns += own }
				})
				check(b, snapshot.Err())
				b.ReportMetric(float64(turns), "turns")
			}
			file, err := os.ReadFile(l.Path())
			check(b, err)
			b.ReportMetric(float64(len(bytes.TrimRight(file, "\x00")))/1e6, "MB-used")
		})
	}
}

func everyFiveMinutes(entry ledger.Entry) (pieces []ledger.Entry) {
	const period = 5 * 60 * 1000
	for end := entry.Session.Created + period; len(entry.Turns) > 0; end += period {
		piece := entry
		piece.Turns, entry.Turns = before(entry.Turns, end, func(t reader.Turn) reader.Millis { return t.Time })
		piece.Prompts, entry.Prompts = before(entry.Prompts, end, func(p reader.Prompt) reader.Millis { return p.Time })
		piece.ToolCalls, entry.ToolCalls = before(entry.ToolCalls, end, func(t reader.ToolCall) reader.Millis { return t.Time })
		piece.Compactions, entry.Compactions = before(entry.Compactions, end, func(c reader.CompactionEvent) reader.Millis { return c.Time })
		pieces = append(pieces, piece)
	}
	return pieces
}

func before[T any](records []T, end reader.Millis, timeOf func(T) reader.Millis) (early, rest []T) {
	n := 0
	for n < len(records) && timeOf(records[n]) < end {
		n++
	}
	return records[:n:n], records[n:]
}
