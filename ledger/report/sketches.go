package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

const (
	mainFiles = 3
	// contextPoints is the most that a sketch has.
	contextPoints = 32
	// ContextHeight is that of the highest.
	ContextHeight = 25
)

// Sketch is what tells one session from the others. It is of the turns that pass the filter.
type Sketch struct {
	*ledger.Info
	Started, LastActive reader.Millis
	Branch              string
	// Files has those that it edited most, and then those that it read most.
	Files       []string
	PeakContext int64
	// Contexts has the largest of each run of turns, scaled to the peak.
	Contexts []uint8
}

// Sketcher is the analysis that sketches each session.
type Sketcher struct{ Sketches []*Sketch }

// NeedsDetails implements [profile.Analysis].
func (*Sketcher) NeedsDetails(*ledger.Info) bool { return true }

// Look implements [profile.Analysis].
func (s *Sketcher) Look(session *profile.Session) func() {
	row := Describe(session)
	if row.Empty() {
		return func() {}
	}
	sketch := &Sketch{
		Info: session.Info, Started: reader.Millis(row.Started.UnixMilli()), LastActive: reader.Millis(row.LastActive.UnixMilli()),
		Branch: row.Branch, Files: mainFilesOf(session), PeakContext: row.Peak(), Contexts: contextsOf(session, row.Peak()),
	}
	return func() { s.Sketches = append(s.Sketches, sketch) }
}

func mainFilesOf(session *profile.Session) (files []string) {
	uses := map[reader.ToolKind]map[string]int{reader.Edit: {}, reader.Read: {}}
	for step := range session.Steps() {
		for _, call := range step.Calls {
			if counts := uses[call.Kind]; counts != nil && call.Target != "" {
				counts[call.Target]++
			}
		}
	}
	for _, counts := range []map[string]int{uses[reader.Edit], uses[reader.Read]} {
		byUse := func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }
		for _, file := range slices.SortedFunc(maps.Keys(counts), byUse) {
			if len(files) < mainFiles && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

func contextsOf(session *profile.Session, peak int64) []uint8 {
	steps := slices.Collect(session.Steps())
	points := make([]uint8, min(len(steps), contextPoints))
	for i, step := range steps {
		at := i * len(points) / len(steps)
		points[at] = max(points[at], uint8(step.Usage.Context()*ContextHeight/max(1, peak)))
	}
	return points
}
