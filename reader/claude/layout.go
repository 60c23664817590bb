package claude

import (
	"path/filepath"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// A project's folder holds:
//
//	<session>.jsonl
//	<session>/subagents/agent-<agent>.jsonl
//	<session>/subagents/agent-<agent>.meta.json
//	<session>/subagents/model-calls/calls.jsonl.record
const (
	logSuffix       = ".jsonl"
	agentPrefix     = "agent-"
	subagentsFolder = "subagents"
	callsFolder     = "model-calls"
	callsName       = "calls.jsonl.record"
)

// list finds the logs under root. A log's stamp covers the files that its
// records also depend on.
func list(root string) (jsonl.Tree, error) {
	tree := jsonl.Tree{Own: filepath.Base(root) == "projects"}
	rules := jsonl.Rules{IsLog: isLog, Enter: mayHoldLogs}
	err := tree.Walk(root, rules)
	if len(tree.Units) == 1 && tree.Units[0].Key == root && filepath.Base(root) != callsName && agentOf(root) == "" {
		err = tree.Walk(subagentsOf(root), rules) // one named log brings its subagents and summary calls with it
	}
	calls := map[string]reader.Hash{}
	for _, unit := range tree.Units {
		if filepath.Base(unit.Key) == callsName {
			calls[unit.Key] = unit.Stamp
		}
	}
	tree.Restamp(func(path string) reader.Hash {
		if agentOf(path) == "" {
			return calls[callsPath(path)]
		}
		return calls[callsPath(path)] + jsonl.Stamp(metaPath(path))
	})
	return tree, err
}

// isLog goes by the name inside Claude Code's own folders. Elsewhere it looks
// inside, since other agents name their logs by UUID too.
func isLog(dir, name string) bool {
	stem, ok := strings.CutSuffix(name, logSuffix)
	if !ok {
		return name == callsName
	}
	named := jsonl.IsUUID(stem)
	if named && isProjectFolder(dir) || strings.HasPrefix(stem, agentPrefix) && inSessionsSubagents(dir) {
		return true
	}
	foreign := false
	own := jsonl.Sniff(filepath.Join(dir, name), func(line []byte) bool {
		var r row
		if r.decode(line) != nil {
			return false
		}
		foreign = true
		return r.isClaudes()
	})
	// One with no readable row is claimed, so that its damage is named.
	return own || !foreign && (named || strings.HasPrefix(stem, agentPrefix) && inSubagents(dir))
}

func isProjectFolder(dir string) bool {
	projects := filepath.Dir(filepath.Clean(dir))
	return filepath.Base(projects) == "projects" && strings.TrimPrefix(filepath.Base(filepath.Dir(projects)), ".") == "claude"
}

// logID tells apart the logs that one session's records can come from.
func logID(path string) reader.Hash {
	return jsonrec.Key(filepath.Base(filepath.Dir(subagentsOf(path))) + "/" + filepath.Base(path))
}

func mayHoldLogs(dir, name string, depth int) bool {
	return !strings.HasSuffix(name, ".json") && (depth <= 2 || name == subagentsFolder || inSubagents(dir))
}

func inSubagents(dir string) bool {
	return strings.Contains(filepath.ToSlash(dir)+"/", "/"+subagentsFolder+"/")
}

// inSessionsSubagents tells Claude Code's folder from Qwen Code's, which is not inside a session's.
func inSessionsSubagents(dir string) bool {
	return inSubagents(dir) && jsonl.IsUUID(filepath.Base(filepath.Dir(subagentsOf(filepath.Join(dir, agentPrefix)))))
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), logSuffix) }

// agentOf gives the subagent that a log is named after, if it is.
func agentOf(path string) string {
	if id, ok := strings.CutPrefix(stem(path), agentPrefix); ok {
		return id
	}
	return ""
}

// idInName gives "" for a log that has been renamed.
func idInName(path string) string {
	if name := stem(path); jsonl.IsUUID(name) || name == callsName {
		return name
	}
	return agentOf(path)
}

// subagentsOf gives the subagents folder of the session that a file belongs to.
func subagentsOf(path string) string {
	const folder = "/" + subagentsFolder + "/"
	if at := strings.LastIndex(filepath.ToSlash(path), folder); at >= 0 && !jsonl.IsUUID(stem(path)) {
		return path[:at+len(folder)-1]
	}
	return filepath.Join(strings.TrimSuffix(path, logSuffix), subagentsFolder)
}

func callsPath(log string) string { return filepath.Join(subagentsOf(log), callsFolder, callsName) }

func metaPath(log string) string { return strings.TrimSuffix(log, logSuffix) + ".meta.json" }

// readMeta gives nothing for a file that is missing or damaged, since it holds only labels.
func readMeta(log string) (agentType, description string) {
	meta, _ := files.ReadSmall(metaPath(log))
	return jsonrec.TextAt(meta, "agentType"), jsonrec.TextAt(meta, "description")
}
