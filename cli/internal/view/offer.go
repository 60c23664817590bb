package view

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
)

// offer ends a table with the command that opens one of its rows, given that row's scope.
func (s *Screen) offer(scope query.Scope) {
	s.Faint("Open the largest: %s", s.command(opening(scope)))
}

// withTarget narrows the scope to one of some targets.
func (s *Screen) withTarget(target string, all []string) query.Scope {
	return s.Scope.With(profile.ByTarget, query.Typist(profile.ByTarget, all)(target, s.ShortPath(target)))
}

// offerSession leads to a whole session, or else to the slice of it that the scope is about.
func (s *Screen) offerSession(source, id string) {
	short := s.Names.Short(source, id)
	if s.Profile.Narrows(profile.OfShare) {
		s.offer(s.Scope.With(profile.BySession, short))
		return
	}
	s.Faint("Open the largest: %s", s.command([]string{"show", short}))
}

// Path has the dimensions that lead from when the money went to what it went on.
var Path = []*profile.Dimension{
	profile.ByDay, profile.ByRepo, profile.BySession, profile.ByPrompt, profile.ByPart, profile.ByItem, profile.ByTarget,
}

// Next gives the dimension that takes a scope one step nearer its cause. From who
// and when, that leads to what was in the context; from that, back to who carried
// it. It is nil where only the single turns are left.
func Next(scope query.Scope) *profile.Dimension {
	inSession := scope.Has(profile.BySession)
	atLeaf := isLeaf(&scope)
	switch {
	case atLeaf && InPrompt(scope):
		return nil
	case atLeaf && inSession:
		return profile.ByPrompt
	case atLeaf:
		return profile.BySession
	case scope.Has(profile.ByItem):
		return profile.ByTarget
	case scope.Has(profile.ByPart):
		return profile.ByItem
	case InPrompt(scope):
		return profile.ByPart
	case inSession:
		return profile.ByPrompt
	case scope.Has(profile.ByRepo), scope.Has(profile.ByProject):
		return profile.BySession
	}
	return profile.ByRepo
}

// InPrompt reports whether a scope lies in a prompt of one session.
func InPrompt(scope query.Scope) bool {
	return scope.Has(profile.BySession) && scope.Has(profile.ByPrompt)
}

func isLeaf(scope *query.Scope) bool {
	mayHaveTargets := !scope.Has(profile.ByPart) || slices.Contains(scope.Filters[profile.ByPart], profile.PartResults)
	return scope.Has(profile.ByTarget) || scope.Has(profile.ByItem) && !mayHaveTargets
}

// opening gives the command that best shows a scope by its next dimension.
func opening(scope query.Scope) []string {
	with := func(command string, more ...string) []string {
		return slices.Concat([]string{command}, scope.Flags(), more)
	}
	switch next := Next(scope); {
	case next == nil:
		return showPrompt(scope)
	case next.Level == profile.OfSlice:
		return with("why")
	case next == profile.BySession && isLeaf(&scope):
		return with("sessions", "--sort", "cost")
	case isLeaf(&scope):
		return with("summary", "--by", next.Name)
	case next == profile.ByRepo: // a command takes longer to give than a key, so it skips a step
		return with("why", "--by", "session")
	default:
		return with("why", "--by", next.Name)
	}
}

func showPrompt(scope query.Scope) []string {
	return []string{"show", scope.Filters[profile.BySession][0], "--prompt", scope.Filters[profile.ByPrompt][0]}
}

// command is ready to be pasted into a shell.
func (s *Screen) command(arguments []string) string {
	var line []string
	for _, argument := range s.arguments(arguments) {
		line = append(line, quoted(argument))
	}
	return strings.Join(line, " ")
}

func (s *Screen) arguments(own []string) []string {
	return slices.Concat([]string{"burn"}, own, s.Flags)
}

// CommandLines quotes a command for a shell, and breaks it so that the lines, pasted together, mean the same.
func CommandLines(arguments []string, width int) (lines []string) {
	room := width - len(` \`)
	line := ""
	for _, argument := range arguments {
		if line != "" && table.Width(line+" "+quoted(argument)) > room {
			lines = append(lines, line+` \`)
			line = ""
		}
		if line != "" {
			line += " "
		}
		piece := ""
		for letter := range strings.SplitSeq(argument, "") {
			if piece != "" && table.Width(quoted(piece+letter)) > room {
				lines = append(lines, quoted(piece)+`\`)
				piece = ""
			}
			piece += letter
		}
		line += quoted(piece)
	}
	return append(lines, line)
}

func quoted(argument string) string {
	text, err := syntax.Quote(argument, syntax.LangBash)
	if err != nil { // it has a NUL, which no shell can pass
		return strconv.Quote(argument)
	}
	return text
}
