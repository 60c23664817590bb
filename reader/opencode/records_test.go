package opencode_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/burn/burn/reader"
)

func TestReasoningIsCountedOnce(t *testing.T) {
	for name, c := range map[string]struct {
		fields   string
		output   int64
		recorded float64
	}{
		"inside the output":   {`"modelID":"gpt-5","tokens":{"total":110,"input":10,"output":100,"reasoning":30}`, 70, 0},
		"beside the output":   {`"modelID":"gpt-5","tokens":{"total":140,"input":10,"output":100,"reasoning":30}`, 100, 2},
		"no total":            {`"modelID":"gpt-5","tokens":{"input":10,"output":100,"reasoning":30}`, 70, 0},
		"no total, Gemini":    {`"modelID":"gemini-2.5-pro","tokens":{"input":10,"output":100,"reasoning":30}`, 100, 2},
		"no total, too large": {`"modelID":"gpt-5","tokens":{"input":10,"output":20,"reasoning":30}`, 20, 2},
	} {
		m := newMachine(t)
		m.message(1, `"role":"assistant","cost":2,`+c.fields)
		m.ingest()
		turn := m.sessions()[0].Turns[0]
		expect(t, name, turn.Usage, reader.Usage{Input: 10, Output: c.output, Reasoning: 30})
		expect(t, name+": recorded cost", turn.RecordedUSD, c.recorded)
	}
}

const (
	asked      = `"role":"user"`
	marker     = `{"type":"compaction","auto":true}`
	summaryFor = `"role":"assistant","summary":true,"finish":"stop","tokens":{"input":9},"parentID":`
)

func TestACompactionWithNoTurnBeforeItHasNoAnchor(t *testing.T) {
	m := newMachine(t)
	m.message(1, `"role":"assistant","tokens":{"input":0}`)
	m.message(2, asked, marker)
	m.ingest()
	event := m.sessions()[0].Compactions[0]
	_, known := event.TokensBeforeCompact()
	expect(t, "anchored", known, false)
	expect(t, "outcome", event.Outcome, reader.Pending)
}

func TestTheSummaryAfterAFailureIsChargedToIt(t *testing.T) {
	m := newMachine(t)
	m.message(1, billed(500))
	m.message(2, asked, marker)
	m.message(3, `"role":"assistant","summary":true,"parentID":"msg2","error":{"name":"APIError"}`)
	m.ingest()
	m.message(4, asked, `{"type":"text","text":"go on"}`)
	m.message(5, summaryFor+`"msg4"`)
	m.ingest()
	event := m.sessions()[0].Compactions[0]
	expect(t, "event", fmt.Sprint(event.Anchor.ID, " ", event.Outcome, " ", event.SummaryIDs), "msg1 failed [msg5]")
}

func TestSummariesInAForkMadeByTheFirstRelease(t *testing.T) {
	m := newMachine(t)
	m.message(1, billed(500))
	m.message(2, asked, marker)
	m.message(3, summaryFor+`"original2"`)
	m.message(4, billed(50))
	m.message(5, asked, marker)
	m.message(6, asked, `{"type":"text","text":"go on"}`)
	m.message(7, summaryFor+`"original6"`)
	m.ingest()
	events := m.sessions()[0].Compactions
	expect(t, "a summary of the compaction", fmt.Sprint(events[0].Outcome, " ", events[0].SummaryIDs), "ok [msg3]")
	expect(t, "a summary of a later prompt", fmt.Sprint(events[1].Outcome, " ", events[1].SummaryIDs), "failed [msg7]")
}

func TestAnAnchorThatHealsIsTakenUpAndOneThatBreaksIsKept(t *testing.T) {
	m := newMachine(t)
	m.message(1, billed(100))
	anchor := m.message(2, billed(200))
	m.message(3, asked, marker)
	m.message(4, summaryFor+`"msg3"`)
	for _, step := range []struct {
		content string
		want    int64
	}{{messageJSON(2, billed(200)), 200}, {"", 200}, {messageJSON(2, billed(3000)), 3000}} {
		must(t, os.WriteFile(anchor, []byte(step.content), 0o600))
		m.ingest()
		expect(t, "tokens before", m.sessions()[0].Compactions[0].Anchor.Usage.CacheRead, step.want)
	}
}

func TestToolCalls(t *testing.T) {
	for _, c := range []struct{ part, want string }{
		{`"read","state":{"status":"completed","input":{"filePath":"a/../b.go"},"output":"x\ny","time":{"compacted":5}}`, "read /work/b.go ok 3 5"},
		{`"bash","state":{"status":"completed","input":{"command":"go test ./x"},"output":"FAIL","metadata":{"exit":1}}`, "shell go test failed 4 0"},
		{`"bash","state":{"status":"completed","input":{"command":"ls"},"structured":{"exit":2}}`, "shell ls failed 10 0"},
		{`"bash","state":{"status":"error","input":{"command":"sleep 9"},"error":"Tool execution aborted"}`, "shell sleep interrupted 22 0"},
		{`"edit","state":{"status":"error","input":{"filePath":7},"error":"no"}`, "edit  failed 2 0"},
		{`"task","state":{"status":"running","input":{"subagent_type":"explore"}}`, "subagent explore pending 0 0"},
		{`"mcp_db_query","state":{"status":"completed","input":[1],"output":"ok","metadata":{"exit":"n/a","files":3}}`, "other  ok 2 0"},
	} {
		m := newMachine(t)
		m.message(1, billed(0), `{"type":"tool","tool":`+c.part+"}")
		m.ingest()
		call := m.sessions()[0].ToolCalls[0]
		expect(t, c.part, fmt.Sprintf("%s %s %s %d %d", call.Kind, call.Target, call.Outcome, call.ResultBytes, call.PrunedAt), c.want)
	}
}

func TestLineChanges(t *testing.T) {
	const write = `{"type":"tool","tool":"write","state":{"status":"completed","input":{"filePath":"/work/n.go","content":"a\nb\n"},"metadata":{"exists":false}}}`
	m := newMachine(t)
	m.message(1, asked+`,"summary":{"diffs":[{"file":"\"caf\\303\\251.ts\"","before":"a\nb\n","after":"a\nc\nd\n"}]}`, `{"type":"text","text":"x"}`)
	m.message(2, billed(0), `{"type":"step-start","snapshot":"abc"}`, write)
	m.message(3, billed(0), `{"type":"step-start"}`, write)
	m.ingest()
	session := m.sessions()[0]
	brief := func(c reader.FileChange) string { return fmt.Sprintf("%s +%d -%d", c.Path, c.Added, c.Removed) }
	expect(t, "the prompt's diff", brief(session.Prompts[0].Changes[0]), "café.ts +2 -1")
	expect(t, "changes of a call that the snapshot covers", len(session.ToolCalls[0].Changes), 0)
	expect(t, "a call outside git", brief(session.ToolCalls[1].Changes[0]), "n.go +2 -0")
}

func TestAnOlderCopyOfAStoreRevertsNothing(t *testing.T) {
	m := newMachine(t)
	m.message(1, billed(1))
	last := m.message(2, billed(2))
	m.ingest()
	must(t, os.Remove(last))
	m.ingest()
	session := m.sessions()[0]
	expect(t, "reverted while merely absent", session.Reverted(session.Turns[1].Identity), false)
	m.message(3, billed(3))
	m.ingest()
	session = m.sessions()[0]
	expect(t, "reverted once the session has moved on", session.Reverted(session.Turns[1].Identity), true)
}
