package advice

import (
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/burn/burn/reader"
)

const (
	// BytesPerToken turns a cap in tokens into one for an agent that counts bytes or characters.
	BytesPerToken = 4
	// leastRoom is the smallest context that a setting made for one model may leave to another.
	leastRoom = 60_000
)

// Share gives a threshold as a share of a window, to three places. It reports
// false unless that is above 0 and below 1.
func Share(threshold, window int64) (share float64, possible bool) {
	if window <= 0 {
		return 0, false
	}
	share = math.Round(1000*float64(threshold)/float64(window)) / 1000
	return share, share > 0 && share < 1
}

// ShareOfRecorded is Share for an agent that records its window, and applies one
// share to every model. It refuses a share that would cramp a model with a smaller window.
func ShareOfRecorded(want reader.Tuning) (share float64, note string, possible bool) {
	share, possible = Share(want.Threshold, want.Recorded)
	if want.LeastRecorded < want.Recorded && share*float64(want.LeastRecorded) < leastRoom {
		possible = false
	}
	return share, fmt.Sprintf("It is a share of each model's own window, which is %d tokens for this one.", want.Recorded), possible
}

// Cut gives the tokens that a result loses if one of over limit bytes is left with so many.
func Cut(result reader.ToolResult, limit, left int64) int64 {
	if result.Bytes <= limit {
		return 0
	}
	atItsOwnDensity := int64(float64(result.Tokens) * float64(left) / float64(result.Bytes))
	// A log may hold more of a result than the model was sent, which makes it look sparse.
	kept := max(atItsOwnDensity, left/BytesPerToken)
	return max(0, result.Tokens-kept)
}

// Shortening is the usual limit of an agent that sends as much of a result as it may, beside a cap of some size.
func Shortening(usual, size int64) reader.Limit {
	return reader.Limit{Most: usual, Left: usual, Least: size * 3 / 4}
}

// Left gives the bytes that an agent sends of a result that is over a limit. It is zero if the limit does not cover the result.
type Left func(result reader.ToolResult, limit int64) int64

// CapBytes is for one key that limits the bytes of results, in place of the usual limit.
func (on *Agent) CapBytes(tokens, usual int64, left Left, note string, key ...string) reader.Cap {
	size := tokens * BytesPerToken
	if size >= usual {
		return reader.Cap{}
	}
	return reader.Cap{
		Setting: Edits(note, on.AtMost(size, key...)),
		Cut: func(result reader.ToolResult) int64 {
			if sent := left(result, size); sent > 0 {
				return Cut(result, size, sent)
			}
			return 0
		},
		Usual: func(result reader.ToolResult) reader.Limit {
			switch sent := left(result, usual); sent {
			case 0:
				return reader.Limit{}
			case usual:
				return Shortening(usual, size)
			default:
				return reader.Limit{Most: usual, Left: sent}
			}
		},
	}
}

// AllNamed reports whether there are subagents, and the type of each is known.
func AllNamed(subagents []string) bool { return len(subagents) > 0 && !slices.Contains(subagents, "") }

// isComplete is false of a change that lacks what it is about, and of a path
// that would be taken for a pattern or lead out of its project.
func isComplete(want reader.Change) bool {
	switch want.Kind {
	case reader.DropServer:
		return want.Server != ""
	case reader.SubagentModel:
		return want.Model != ""
	case reader.IgnorePath:
		name := strings.TrimSuffix(want.Path, "/")
		isPattern := strings.ContainsAny(name, `*?[]{}()\`) || strings.ContainsFunc(name, unicode.IsControl) || strings.TrimSpace(name) != name
		return filepath.IsAbs(want.Project) && fs.ValidPath(name) && name != "." && !isPattern
	}
	return true
}

// Closes reports whether a setting that closes some ways to a path will do.
func Closes(want reader.Change, ways ...string) bool {
	return want.By == "" || slices.Contains(ways, want.By)
}

// Ignored gives the line that names the path in a file like .gitignore, in the project's folder.
func Ignored(file string, want reader.Change) reader.SettingEdit {
	return reader.SettingEdit{Project: want.Project, Value: "/" + want.Path, Add: true, Among: &reader.Files{InProject: []string{file}, UsualInProject: file}}
}

// Variable gives the edit that only a shell's profile can make. A nil value unsets it.
func Variable(name string, value any) reader.SettingEdit {
	return reader.SettingEdit{File: reader.ShellProfile, Key: []string{name}, Value: value}
}

// With adds a small model to those in use, if they are of its provider.
func With(use reader.ModelUse, provider, model string) []string {
	if use.Provider != provider {
		return use.Models
	}
	return append(slices.Clone(use.Models), model)
}
