package qwen

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/genai"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// Each project's folder holds:
//
//	chats/<session>.jsonl
//	chats/archive/<session>.jsonl
//	subagents/<session>/agent-<agent>.jsonl
var folder = kit.Folder{Path: ".qwen/projects", Depth: 3, Enter: mayHoldLogs, IsSession: isLog}

const agentPrefix = "agent-"

// New returns the reader, which also implements reader.Adviser and transcript.Reader.
func New(env reader.Env) reader.Reader {
	agent := sync.OnceValue(func() reader.Agent {
		return search(env).Describe(reader.Agent{Source: "qwen-code", Aliases: []string{"qwen"}, Version: 2, Items: genai.Tools.Items()})
	})
	// Moving the chats does not move the totals of runs.
	runsPath := func(root string) string {
		if slices.Contains(agent().Homes, root) {
			return filepath.Join(ownFolder(&kit.Search{Env: env}), runsName)
		}
		return folder.Beside(root, runsName)
	}
	stamped := folder
	stamped.Shared = func(root string) reader.Hash { return jsonl.Stamp(runsPath(root)) }
	return kit.New(kit.Format{
		Agent: agent, Advice: &adviceTable, Disk: onDisk(env), Layout: "chat logs", Roots: stamped.Roots, List: stamped.List,
		SessionOf: idInName, Open: func(root string) kit.Store { return open(runsPath(root)) },
	})
}

func open(runsPath string) kit.Store {
	allRuns := sync.OnceValues(func() (map[string][]run, []reader.Skip) { return readRuns(runsPath) })
	return kit.Store{
		Read: func(ctx context.Context, file *kit.File) error {
			runs, _ := allRuns() // the listing names what was skipped
			return read(ctx, file, runs[stem(file.Path)])
		},
		Amend: func(_ context.Context, tree *jsonl.Tree) {
			runs, skipped := allRuns()
			tree.Restamp(func(path string) reader.Hash { return stampOf(runs[stem(path)]) })
			tree.Skipped = append(tree.Skipped, skipped...)
		},
	}
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), ".jsonl") }

// idInName gives "" for a log that has been renamed.
func idInName(path string) string {
	if id, isSubagent := strings.CutPrefix(stem(path), agentPrefix); isSubagent || jsonl.IsUUID(id) {
		return id
	}
	return ""
}

// mayHoldLogs keeps out of a project's other folders.
func mayHoldLogs(dir, name string) bool {
	return name == "chats" || name == "subagents" || filepath.Base(filepath.Dir(dir)) != "projects"
}

// isLog goes by the name inside Qwen Code's own folders, and elsewhere looks inside.
func isLog(dir, name string) bool {
	if filepath.Ext(name) != ".jsonl" {
		return false
	}
	dir = filepath.Clean(dir)
	inChats := filepath.Base(dir) == "chats" || strings.HasSuffix(filepath.ToSlash(dir), "/chats/archive")
	inSubagents := filepath.Base(filepath.Dir(dir)) == "subagents" && jsonl.IsUUID(filepath.Base(dir))
	if inChats && jsonl.IsUUID(stem(name)) || inSubagents && strings.HasPrefix(name, agentPrefix) {
		return true
	}
	return jsonl.Sniff(filepath.Join(dir, name), func(line []byte) bool {
		var r row
		return jsonrec.Decode(line, &r) == nil && r.UUID != "" && r.SessionID != "" && len(r.Message.Parts) > 0
	})
}
