package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/reader"
)

// Lookup is a way into a generated folder or file. The zero Lookup stands for all other places.
type Lookup struct {
	Folder string
	// By is as in [reader.Change].
	By string
	// Project is where the agent was working.
	Project string
}

// LookupOf reports false for a call that neither reads nor searches. The result outlives the call.
func LookupOf(call *reader.ToolCall, session *ledger.Info) (Lookup, bool) {
	inShell := call.Kind == reader.Shell && (call.Place != "" || reader.PrintsFiles(call.Target))
	if !inShell && call.Kind != reader.Read && call.Kind != reader.Search {
		return Lookup{}, false
	}
	folder := Generated(cmp.Or(call.Place, call.Target), session)
	if folder == "" {
		return Lookup{}, true
	}
	by := string(call.Kind)
	if inShell {
		by = call.Target
	}
	return Lookup{folder, by, session.Project}, true
}

// Generated gives the outermost such folder or file that a path is in, or "". It must be
// in the session's project or repository, or be the packages of a folder above the project.
func Generated(path string, session *ledger.Info) string {
	top := sharedFolder(path, session.Project)
	if top == 0 {
		return ""
	}
	isOwn := top == len(session.Project) || session.Repo != "" && sharedFolder(path[:top], session.Repo) == len(session.Repo)
	start := top + 1
	for end := start; end <= len(path); end++ {
		if end < len(path) && !isSeparator(path[end]) {
			continue
		}
		switch name := path[start:end]; {
		case !isOwn && name != "node_modules":
			return ""
		// Source code has folders of these names too.
		case name == "log" || name == "logs" && start > top+1:
			if strings.HasSuffix(path, ".log") {
				return strings.Clone(path[:end])
			}
		case reader.IsGenerated(name):
			return strings.Clone(path[:end])
		}
		start = end + 1
	}
	return ""
}

// sharedFolder gives the length of the deepest folder that is a path or holds it, and is or holds another.
func sharedFolder(path, other string) int {
	if strings.HasPrefix(path, other) && (len(path) == len(other) || isSeparator(path[len(other)])) {
		return len(other)
	}
	shared := 0
	for i := 0; i < len(path) && i < len(other) && path[i] == other[i]; i++ {
		if isSeparator(path[i]) {
			shared = i
		}
	}
	return shared
}

func isSeparator(c byte) bool { return c == '/' || c == '\\' }

func (p *Policy) ignores(lookup *Lookup) bool {
	return lookup != nil && slices.Contains(p.Ignored, *lookup)
}
