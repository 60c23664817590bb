package query_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

var halfPastMidnight = time.Date(2026, 12, 10, 0, 30, 0, 0, time.UTC)

func minutesAgo(id string, minutes int) reader.Identity {
	return reader.Identity{ID: fmt.Sprint(id, minutes), Time: reader.Millis(halfPastMidnight.Add(-time.Duration(minutes) * time.Minute).UnixMilli())}
}

// worked has a turn of five cents at each of some times.
func worked(id, parent, model string, minutes ...int) ledger.Entry {
	batch := reader.Batch{SessionID: id, Session: &reader.Session{ParentID: parent}}
	for _, ago := range minutes {
		usage := reader.Usage{CacheRead: 50_000, Output: 1000}
		batch.Turns = append(batch.Turns, reader.Turn{Identity: minutesAgo(id, ago), Provider: "anthropic", Model: model, Usage: usage})
	}
	return ledger.Entry{Source: "claude-code", Batch: batch}
}

func TestRunningSessions(t *testing.T) {
	const opus = "claude-opus-4-5"
	parent := worked("parent", "", opus, 200, 100, 90)
	parent.Prompts = []reader.Prompt{{Identity: minutesAgo("p", 201)}, {Identity: minutesAgo("p", 95)}, {Identity: minutesAgo("p", 50), Injected: true}}
	service := newService(t, parent, worked("child", "parent", opus, 150, 20), worked("grandchild", "child", opus, 4, 3),
		worked("young", "", opus, 2, 1), worked("unpriced", "", "mystery", 1), worked("paused", "", opus, 59),
		worked("ended", "", opus, 61), worked("future", "", opus, -3000), worked("loop1", "loop2", opus, 300), worked("loop2", "loop1", opus, 40))
	service.Now = func() time.Time { return halfPastMidnight }
	describe := func(scope query.Scope) (text string) {
		running, _, err := service.Running(t.Context(), scope)
		must(t, err)
		for _, s := range running.Sessions {
			text += fmt.Sprintln(s.Labels.Get(profile.BySession), words.Cost(s.Cost), words.Cost(s.Prompt), words.Cost(s.PerHour), s.Lapses.UTC().Format("15:04"))
		}
		return text + fmt.Sprint("today ", words.Cost(running.Today.Cost))
	}
	for want, scope := range map[string]query.Scope{
		// The parent has seven turns, four of them since its last typed prompt, and two in the last five minutes.
		`young $0.10 $0.10 $3.00 00:34
parent $0.35 $0.20 $1.20 23:05
unpriced ? ? ? 00:34
loop2 $0.10 $0.10 $0.00 23:55
paused $0.05 $0.05 $0.00 23:36
today $0.25+`: {Since: "today"},
		"unpriced ? ? ? 00:34\ntoday ?":              query.Scope{}.With(profile.ByModel, "mystery"),
		"child $0.20 $0.20 $1.20 00:15\ntoday $0.15": ofSession("child"),
	} {
		if got := describe(scope); got != want {
			t.Errorf("%v gives\n%s\nwant\n%s", scope.Flags(), got, want)
		}
	}
}
