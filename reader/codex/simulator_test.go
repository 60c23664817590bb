package codex_test

import (
	"cmp"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/burn/burn/ledger/ingest/ingesttest"
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/codex"
	"github.com/burn/burn/reader/internal/logtest"
)

type object = logtest.Object

const secret = ingesttest.Secret

func TestSuite(t *testing.T) {
	ingesttest.Run(t, ingesttest.Subject{
		NewReader: codex.New,
		NewSimulator: func(t *testing.T, home string, random *rand.Rand) ingesttest.Simulator {
			s := &simulator{World: logtest.NewWorld(t, random), bills: map[string]ingesttest.Bill{}, home: filepath.Join(home, ".codex")}
			s.Act = s.act
			return s
		},
	})
}

// simulator plays Codex.
type simulator struct {
	*logtest.World
	bills   map[string]ingesttest.Bill
	home    string
	threads []*thread
}

// point is a place between two tasks, which a fork or a revert can start from.
type point struct {
	logID   string
	ordinal int
	total   reader.Usage
	last    reader.Usage
	// These are the last ordinary call's.
	anchorID  string
	cacheRead int64
}

type thread struct {
	point
	id, path string
	lines    []object
	// A thread that is not paginated is legacy. One without records is older still.
	paginated, records, subagent bool
	points                       []point
}

func (s *simulator) Billed() map[string]ingesttest.Bill { return s.bills }

func (s *simulator) charge(sessionID string) reader.Usage {
	usage, bill := s.Usage(), s.bills[sessionID]
	bill.Turns++
	bill.Usage.Add(usage)
	s.bills[sessionID] = bill
	return usage
}

// act does one thing that a user might.
func (s *simulator) act() {
	if len(s.threads) == 0 || s.OneIn(6) {
		era := s.IntN(3)
		s.task(s.start(&thread{paginated: era == 0, records: era < 2}, nil))
		return
	}
	t := s.threads[s.IntN(len(s.threads))]
	s.restore(t)
	switch s.IntN(11) {
	case 0:
		s.compactByHand(t)
	case 1, 2:
		s.fork(t)
	case 3:
		s.spawn(t)
	case 4:
		s.revert(t)
	case 5:
		s.interrupt(t)
	case 6:
		s.archive(t)
	case 7:
		s.migrate(t)
	case 8:
		t.records = true // resumed by a newer release
		s.task(t)
	default:
		s.task(t)
	}
}

func (s *simulator) start(t *thread, meta object) *thread {
	t.id, t.lines, t.points = s.ID(), nil, nil
	s.threads = append(s.threads, t)
	s.open(t, t.id, t.id, meta)
	return t
}

func (s *simulator) open(t *thread, logID, name string, meta object) {
	release := "0.147.0"
	if t.records {
		release = "0.177.3"
	}
	t.logID, t.path = logID, filepath.Join(s.home, "sessions/2026/12/01/rollout-2026-12-01T09-00-00-"+name+".jsonl")
	s.add(t, "session_meta", logtest.With(object{"id": t.id, "cwd": "/work", "cli_version": release}, meta))
}

func (s *simulator) add(t *thread, kind string, payload object) {
	line := object{"timestamp": s.Now(), "type": kind, "payload": payload}
	if t.paginated {
		line["ordinal"] = t.ordinal
	}
	t.ordinal, t.lines = t.ordinal+1, append(t.lines, line)
	s.Queue(t.path, line)
}

func (s *simulator) event(t *thread, kind string, fields object) {
	s.add(t, "event_msg", logtest.With(object{"type": kind}, fields))
}

func usageOf(u reader.Usage) object {
	return object{
		"input_tokens": u.Context(), "cached_input_tokens": u.CacheRead, "cache_write_input_tokens": u.CacheWrite,
		"output_tokens": u.Output + u.Reasoning, "reasoning_output_tokens": u.Reasoning,
	}
}

func (s *simulator) record(t *thread) (id string, usage reader.Usage) {
	usage = s.charge(t.id)
	if t.records {
		id = "resp_" + s.ID()
		s.add(t, "token_usage_record", object{"thread_id": t.id, "response_id": id, "model": "gpt-5.5", "usage": usageOf(usage)})
	}
	return id, usage
}

func (s *simulator) count(t *thread, usage reader.Usage) {
	t.total.Add(usage)
	t.last = usage
	s.recount(t)
}

func (s *simulator) countOrdinary(t *thread, id string, usage reader.Usage) {
	s.count(t, usage)
	t.anchorID, t.cacheRead = cmp.Or(id, codex.CountedCallID(t.total, usage)), usage.CacheRead
}

func (s *simulator) recount(t *thread) {
	s.event(t, "token_count", object{"info": object{"total_token_usage": usageOf(t.total), "last_token_usage": usageOf(t.last)}})
}

func (s *simulator) prompt(t *thread) {
	if t.total.Total() > 0 {
		t.points = append(t.points, t.point)
	}
	s.event(t, "task_started", object{"turn_id": s.ID(), "turn_attribution": object{}})
	s.add(t, "turn_context", object{"model": "gpt-5.5"})
	s.event(t, "user_message", object{"message": secret})
}

func (s *simulator) task(t *thread) {
	s.prompt(t)
	for range s.IntN(3) {
		call := "call_" + s.ID()
		s.add(t, "response_item", object{"type": "function_call", "name": "exec_command", "call_id": call, "arguments": `{"cmd":"echo ` + secret + `"}`})
		id, usage := s.record(t)
		s.add(t, "response_item", object{"type": "function_call_output", "call_id": call, "output": "Process exited with code 1\nOutput:\n" + secret})
		s.countOrdinary(t, id, usage)
		if s.OneIn(4) {
			s.compact(t, reader.Auto)
		}
	}
	s.event(t, "agent_message", object{"message": secret})
	id, usage := s.record(t)
	s.countOrdinary(t, id, usage)
	s.event(t, "task_complete", nil)
}

// interrupt cuts a response short, which repeats the last count and bills nothing that is stored.
func (s *simulator) interrupt(t *thread) {
	s.prompt(t)
	s.event(t, "agent_message", object{"message": secret})
	s.recount(t)
	s.event(t, "turn_aborted", nil)
}

func (s *simulator) compactByHand(t *thread) {
	s.event(t, "task_started", object{"turn_id": s.ID()})
	s.compact(t, reader.Manual)
	s.event(t, "task_complete", nil)
}

// compact is local, which the counts include, or remote, which they leave out.
func (s *simulator) compact(t *thread, trigger reader.Trigger) {
	marker := object{"message": "", "window_id": s.ID()}
	if s.OneIn(2) {
		s.recount(t)
		id, usage := s.record(t)
		s.count(t, usage)
		marker["message"], marker["compaction_response_id"] = secret, id
	} else if t.records {
		marker["compaction_response_id"], _ = s.record(t)
	}
	s.add(t, "compacted", marker)
	s.count(t, reader.Usage{})
	bill := s.bills[t.id]
	bill.Compactions = append(bill.Compactions, ingesttest.Compaction{
		AnchorID: t.anchorID, TokensBeforeCompact: t.cacheRead, Trigger: trigger, Outcome: reader.OK,
	})
	s.bills[t.id] = bill
}

func baseAt(p point) object { return object{"thread_id": p.logID, "end_ordinal_exclusive": p.ordinal} }

func (s *simulator) fork(from *thread) {
	t, meta := new(*from), object{"forked_from_id": from.id}
	if from.paginated {
		meta["history_base"] = baseAt(from.point)
		s.start(t, meta)
	} else {
		t.ordinal = 0
		s.copyHistory(s.start(t, meta), from.lines)
	}
	[]func(*thread){s.task, s.compactByHand, s.interrupt}[s.IntN(3)](t)
}

// spawn starts a subagent with its parent's history, less the usage records.
func (s *simulator) spawn(parent *thread) {
	t := new(*parent)
	t.subagent, t.ordinal = true, 0
	s.start(t, object{"forked_from_id": parent.id, "parent_thread_id": parent.id, "session_id": parent.id})
	s.copyHistory(t, slices.DeleteFunc(slices.Clone(parent.lines), func(line object) bool { return line["type"] == "token_usage_record" }))
	if s.OneIn(2) {
		s.compactByHand(t)
	}
	s.task(t)
}

func (s *simulator) copyHistory(t *thread, lines []object) {
	for _, line := range lines {
		s.add(t, line["type"].(string), line["payload"].(object))
	}
	if t.records {
		s.event(t, "thread_settings_applied", object{"thread_id": t.id})
	}
}

func (s *simulator) revert(t *thread) {
	if !t.paginated || t.subagent || len(t.points) == 0 {
		return
	}
	at, id := s.IntN(len(t.points)), s.ID()
	t.point, t.points, t.lines = t.points[at], t.points[:at], nil
	s.open(t, id, t.id+"_"+id, object{"history_base": baseAt(t.point)})
	[]func(*thread){s.task, s.compactByHand, s.interrupt}[s.IntN(3)](t)
}

// archive moves a log, and at times compresses it.
func (s *simulator) archive(t *thread) {
	s.Flush()
	logtest.Must(s.T, os.Remove(t.path))
	t.path = filepath.Join(s.home, "archived_sessions", filepath.Base(t.path))
	if s.OneIn(2) {
		logtest.Write(s.T, t.path, logtest.Text(s.T, t.lines...))
	} else {
		logtest.Write(s.T, t.path+".zst", compress(s.T, logtest.Text(s.T, t.lines...)))
	}
}

// restore decompresses a log so that it can grow again.
func (s *simulator) restore(t *thread) {
	if os.Remove(t.path+".zst") == nil {
		logtest.Write(s.T, t.path, logtest.Text(s.T, t.lines...))
	}
}

// migrate rewrites a legacy log as a paginated one, under its old time.
// A fork of a subagent would lose the only sign of which counts are hollow copies.
func (s *simulator) migrate(t *thread) {
	if t.paginated || t.subagent && t.lines[0]["payload"].(object)["parent_thread_id"] == nil {
		return
	}
	s.Flush()
	old, err := os.Stat(t.path)
	logtest.Must(s.T, err)
	lines := t.lines
	t.lines, t.points = nil, nil
	for i, line := range lines {
		if i == 0 || line["type"] != "session_meta" {
			t.lines = append(t.lines, logtest.With(line, object{"ordinal": len(t.lines)}))
		}
	}
	t.paginated, t.records, t.ordinal = true, true, len(t.lines)
	logtest.Write(s.T, t.path+".new", logtest.Text(s.T, t.lines...))
	logtest.Must(s.T, os.Chtimes(t.path+".new", old.ModTime(), old.ModTime()))
	logtest.Must(s.T, os.Rename(t.path+".new", t.path))
}
