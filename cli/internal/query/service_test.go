package query_test

import (
	"context"
	"errors"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func add(t *testing.T, l *ledger.Ledger, entries ...ledger.Entry) {
	t.Helper()
	writer, err := l.Writer(t.Context())
	must(t, err)
	must(t, writer.Update(t.Context(), func(tx *ledger.Tx) (err error) {
		for _, entry := range entries {
			err = errors.Join(err, tx.Append(entry))
		}
		return err
	}))
	must(t, writer.Close())
}

func session(source, id string, output int64) ledger.Entry {
	turn := reader.Turn{Identity: reader.Identity{ID: "turn", Time: 1_796_126_400_000}, Model: "m", Usage: reader.Usage{Output: output}}
	return ledger.Entry{Source: source, Batch: reader.Batch{SessionID: id, Turns: []reader.Turn{turn}}}
}

func newService(t *testing.T, entries ...ledger.Entry) *query.Service {
	service := &query.Service{Ledger: ledger.At(filepath.Join(t.TempDir(), "ledger.db"), time.Minute), Now: time.Now}
	add(t, service.Ledger, entries...)
	return service
}

func ofSession(name string) query.Scope { return query.Scope{}.With(profile.BySession, name) }

func TestOneIDUnderTwoSources(t *testing.T) {
	service := newService(t, session("one", "same", 1), session("two", "same", 2))
	for want, scope := range map[int64]query.Scope{1: ofSession("one:same"), 2: ofSession("same").With(profile.BySource, "two")} {
		summary, meta, err := service.Summary(t.Context(), scope, nil)
		must(t, err)
		if got, name := summary.Totals.Usage.Output, meta.Names.Short("one", "same"); got != want || name != "one:same" {
			t.Errorf("%+v: got an output of %d, and the name %q", scope, got, name)
		}
	}
	_, _, err := service.Measure(t.Context(), ofSession("same"))
	if !errors.As(err, new(query.BadRequest)) || !strings.Contains(err.Error(), "two:same") {
		t.Errorf("the bare id gave %v", err)
	}
}

func TestSeveralCallersAtOnce(t *testing.T) {
	service := newService(t, session("one", "a", 1), session("one", "b", 2))
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			spending, _, err := service.Report(t.Context(), query.Scope{Since: "2020-01"})
			if got := spending.Summary.Totals.Usage.Output; got != 3 || err != nil {
				t.Errorf("got an output of %d, and %v", got, err)
			}
		})
	}
	callers.Wait()
}

func TestACancelledQuestionHasNoAnswer(t *testing.T) {
	service := newService(t, session("one", "a", 1))
	ctx, cancel := context.WithCancel(t.Context())
	service.Now = func() time.Time { // called once the index has been read
		cancel()
		return time.Now()
	}
	if result, _, err := service.Waste(ctx, query.Scope{}, nil); !errors.Is(err, context.Canceled) || result.Totals.Turns > 0 {
		t.Errorf("got %+v and %v", result.Totals, err)
	}
}

func TestOnlyALongReadOfDetailsAsksForRoom(t *testing.T) {
	var entries []ledger.Entry
	for i := range 400 {
		entries = append(entries, session("one", "session-"+strconv.Itoa(i), 1))
	}
	service := newService(t, entries...)
	asked := false
	service.MakeRoom = func() { asked = true }
	everything := query.Scope{Since: "2020-01"}

	_, _, err := service.Summary(t.Context(), everything, nil)
	must(t, err)
	_, _, err = service.Report(t.Context(), ofSession("session-399"))
	must(t, err)
	if asked {
		t.Error("a summary, or a report of one session, asked for room")
	}
	_, _, err = service.Report(t.Context(), everything)
	must(t, err)
	if !asked {
		t.Error("a report of every session did not ask for room")
	}
}
