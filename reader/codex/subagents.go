package codex

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
)

// subagentLogs is for a store of one running log. Only a subagent's first line
// says whose it is, so that is read of each log that has changed.
func (s store) subagentLogs(known []string, since reader.Millis) []reader.Unit {
	var family jsonl.Tree
	threads := map[string]bool{nameOf(s.root).threadID: true}
	add := func(path string) {
		threads[nameOf(path).threadID] = true
		_ = family.Walk(path, jsonl.Rules{IsLog: isLog}) // an ingest names what cannot be read
	}
	for _, path := range known {
		if path != s.root {
			add(path)
		}
	}
	// Logs are named by when they began, so a parent comes before its subagents.
	for _, unit := range s.changedLogs(since) {
		if threads[nameOf(unit.Key).threadID] {
			continue
		}
		if parent := parentOf(unit.Key); parent != "" && threads[parent] {
			add(unit.Key)
		}
	}
	return family.Units
}

// changedLogs looks in the folders from that day on, in whichever zone Codex runs.
func (s store) changedLogs(since reader.Millis) []reader.Unit {
	const dayFolder = "2006/01/02"
	sessions := filepath.Join(s.root, "../../../..")
	if filepath.Base(sessions) != liveFolder {
		return nil
	}
	first := filepath.Join(sessions, since.Time().UTC().Add(-12*time.Hour).Format(dayFolder))
	isRecent := func(dir, name string, depth int) bool {
		path := filepath.Join(dir, name)
		return mayHoldLogs(dir, name, depth) && path >= first[:min(len(first), len(path))]
	}
	hasChanged := func(dir, name string) bool {
		if !strings.HasSuffix(name, logSuffix) {
			return false
		}
		info, err := os.Stat(filepath.Join(dir, name))
		return err == nil && !info.ModTime().Before(since.Time())
	}
	var tree jsonl.Tree
	_ = tree.Walk(sessions, jsonl.Rules{IsLog: hasChanged, Enter: isRecent}) // an ingest names what cannot be read
	return tree.Units
}

func parentOf(path string) (id string) {
	jsonl.Sniff(path, func(text []byte) bool {
		var l line
		if l.decode(text) == nil && l.Type == "session_meta" {
			id, _ = spawnOf(&l.Payload)
		}
		return true
	})
	return id
}
