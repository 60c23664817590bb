package logtest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/burn/burn/reader"
)

// Damage cuts each line of a fixture's logs short in turn, and any other file
// at several points. A ledger that has seen the file whole must keep its figures,
// and for every third cut, one that has seen only that must be put right when
// the file is restored.
func Damage(t *testing.T, r reader.Reader, fixture string) {
	t.Helper()
	eachFile(t, r, fixture, "", damageFile)
}

// eachFile tries each file with an ending, in a copy of the fixture of its own.
func eachFile(t *testing.T, r reader.Reader, fixture, ending string, try func(t *testing.T, r reader.Reader, store, name, content string)) {
	for path, content := range Files(t, fixture) {
		name, err := filepath.Rel(fixture, path)
		Must(t, err)
		if !strings.HasSuffix(name, ending) {
			continue
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			try(t, r, Copy(t, fixture), name, content)
		})
	}
}

// damaged gives the versions of a file to try.
func damaged(name, content string) (versions []string) {
	if !strings.Contains(name, ".jsonl") {
		const cuts = 6
		for i := range cuts {
			versions = append(versions, content[:len(content)*i/cuts])
		}
		return versions
	}
	lines := slices.Collect(strings.Lines(content))
	for i, line := range lines {
		versions = append(versions, strings.Join(lines[:i], "")+line[:len(line)/2]+"\n"+strings.Join(lines[i+1:], ""))
	}
	return versions
}

func damageFile(t *testing.T, r reader.Reader, store, name, content string) {
	before := NewLedger(t, r, store).Ingest()
	want := before.Figures()
	for i, version := range damaged(name, content) {
		check := func(l *Ledger, when string) {
			if got := l.Ingest().Figures(); !slices.Equal(got, want) {
				t.Fatalf("cut %d, %s:\ngained %q\n  lost %q", i+1, when, without(got, want), without(want, got))
			}
		}
		Write(t, filepath.Join(store, name), version)
		check(before, "damaged after an ingest")
		if i%3 == 0 { // a new ledger takes most of the time
			after := NewLedger(t, r, store).Ingest()
			Write(t, filepath.Join(store, name), content)
			check(after, "restored after an ingest")
		}
	}
}

// Loss takes whole lines out of each of a fixture's logs: its end from each line
// on, and each line alone. A ledger that has seen the log whole must keep its
// spend, and one that has seen only its start must be put right by the rest.
func Loss(t *testing.T, r reader.Reader, fixture string) {
	t.Helper()
	eachFile(t, r, fixture, ".jsonl", loseLines)
}

func loseLines(t *testing.T, r reader.Reader, store, name, content string) {
	path := filepath.Join(store, name)
	before := NewLedger(t, r, store).Ingest()
	figures := before.Figures()
	spend := before.Spend()
	lines := slices.Collect(strings.Lines(content))
	for i := range lines {
		check := func(got, want []string, when string) {
			if !slices.Equal(got, want) {
				t.Fatalf("line %d, %s:\ngained %q\n  lost %q", i+1, when, without(got, want), without(want, got))
			}
		}
		start := strings.Join(lines[:i], "")
		Write(t, path, start+strings.Join(lines[i+1:], ""))
		check(before.Ingest().Spend(), spend, "lost alone")
		Write(t, path, start)
		check(before.Ingest().Spend(), spend, "lost with the rest")
		if i%3 == 0 { // a new ledger takes most of the time
			after := NewLedger(t, r, store).Ingest()
			Write(t, path, content)
			check(after.Ingest().Figures(), figures, "restored after an ingest")
		}
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}
