package vscode

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/disk"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// The files in a task's folder, tasks/<id>.
const (
	// chatFile is what the user saw, and has each call's counts.
	chatFile = "ui_messages.json"
	// historyFile is what the model saw.
	historyFile = "api_conversation_history.json"
)

type extension struct {
	source string
	// ids name its folders in an editor, as publisher.name.
	ids []string
	// ownFolder, below the home, has the tasks that it ran outside VS Code.
	ownFolder string
	// labelFile is beside each task's messages, and says a little about the task.
	labelFile string
	// copies means that a task may repeat another's calls, or one of Roo Code's.
	copies bool
	// advice has no settings, since none has been tried on the real extension.
	advice *advice.Table
}

var (
	cline = &extension{
		source: "cline-vscode", ids: []string{"saoudrizwan.claude-dev", "saoudrizwan.cline-nightly"},
		ownFolder: ".cline/data", labelFile: "task_metadata.json",
		advice: &advice.Table{InstructionFile: ".clinerules", Compact: "/smol", NewSession: "New Task", SummariesAreCached: true},
	}
	roo = &extension{
		source: "roo-code", ids: []string{"rooveterinaryinc.roo-cline", "rooveterinaryinc.roo-code-nightly"},
		labelFile: "history_item.json",
		advice:    &advice.Table{InstructionFile: "AGENTS.md", Compact: "Condense Context", NewSession: "New Task"},
	}
	kilo = &extension{
		source: "kilo-vscode", ids: []string{"kilocode.kilo-code"},
		ownFolder: ".kilocode/cli/global", labelFile: roo.labelFile, copies: true,
		advice: roo.advice,
	}
	extensions = []*extension{cline, roo, kilo}
)

// New returns the readers of Cline, Roo Code and Kilo Code, in that order. Each
// also implements reader.Adviser and transcript.Reader.
func New(env reader.Env) (readers []reader.Reader) {
	found := sync.OnceValue(func() agents { return search(env) })
	for _, e := range extensions {
		folder := kit.Folder{Path: e.ids[0] + "/tasks", Depth: 1, Companions: e.companions}
		folder.IsSession = func(dir, name string) bool { return name == chatFile && found().owner(dir) == e }
		readers = append(readers, kit.New(kit.Format{
			Agent:  func() reader.Agent { return found()[e] },
			Advice: e.advice, Disk: disk.Files{Env: env}, Layout: "task folders", Roots: e.roots, List: folder.List,
			SessionOf: taskID, Read: e.read,
		}))
	}
	return readers
}

// agents describes each extension on one machine.
type agents map[*extension]reader.Agent

// owner goes by where a task's folder is. For a copy that is kept elsewhere, it goes by
// the name, which in Cline is a time, then by where the original is, then by what it holds.
func (a agents) owner(task string) *extension {
	for _, e := range extensions {
		publisher, _, _ := strings.Cut(e.ids[0], ".")
		if strings.Contains(strings.ToLower(task), publisher) || slices.Contains(a[e].Homes, filepath.Dir(filepath.Clean(task))) {
			return e
		}
	}
	hasOriginal := func(tasks string) bool { return files.IsDir(filepath.Join(tasks, filepath.Base(task))) }
	switch {
	case !jsonl.IsUUID(filepath.Base(task)):
		return cline
	case slices.ContainsFunc(a[kilo].Homes, hasOriginal), isKilos(filepath.Join(task, chatFile)):
		return kilo
	}
	return roo
}

// isKilos looks for the one field that Kilo Code adds to every call. Its first releases lack it.
func isKilos(path string) bool {
	chat, err := readList(path)
	return err == nil && slices.ContainsFunc(chat.Messages, func(message jsonrec.Raw) bool {
		if jsonrec.TextAt(message, "say") != "api_req_started" {
			return false
		}
		return len(jsonrec.At(jsonrec.Raw(jsonrec.TextAt(message, "text")), "usageMissing")) > 0
	})
}

func (e *extension) companions(path string) []string {
	return []string{beside(path, historyFile), beside(path, e.labelFile)}
}

func beside(path, name string) string { return filepath.Join(filepath.Dir(path), name) }

func taskID(path string) string { return filepath.Base(filepath.Dir(path)) }
