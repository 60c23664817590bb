package query

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger/profile"
)

// Scope says which samples a question is about, in the words that people type.
// The zero Scope takes them all.
type Scope struct {
	// Filters has values by dimension, and a sample must match one of each. A
	// value that names nothing whole is split at its commas.
	Filters map[*profile.Dimension][]string
	// Subagents adds the sessions that the filtered one started.
	Subagents bool
	// Since and Until are whatever [period.MonthStart.Parse] takes, or "". Until includes all that it names.
	Since, Until string
	// Zone is where days begin; nil means UTC.
	Zone *time.Location
	// Folder is where a relative path starts.
	Folder string
}

// With sets one filter, or with no values clears it.
func (s Scope) With(d *profile.Dimension, values ...string) Scope {
	filters := map[*profile.Dimension][]string{}
	maps.Copy(filters, s.Filters)
	filters[d] = values
	s.Filters = filters
	return s
}

// WholeTurns drops the filters that take a slice of a turn.
func (s Scope) WholeTurns() Scope {
	for d := range s.Filters {
		if d.Level > profile.OfPrompt {
			s = s.With(d)
		}
	}
	return s
}

// Has reports whether a dimension is filtered.
func (s *Scope) Has(d *profile.Dimension) bool { return len(s.Filters[d]) > 0 }

// Sources lists the agents that it is narrowed to.
func (s *Scope) Sources() []string { return s.Filters[profile.BySource] }

// Flags gives the command line that means the same.
func (s *Scope) Flags() (flags []string) {
	for _, d := range profile.Dimensions() {
		for _, value := range s.Filters[d] {
			flags = append(flags, "--"+d.Name, value)
		}
	}
	if s.Subagents && s.Has(profile.BySession) {
		flags = append(flags, "--subagents")
	}
	if s.Since != "" {
		flags = append(flags, "--since", s.Since)
	}
	if s.Until != "" {
		flags = append(flags, "--until", s.Until)
	}
	return flags
}

// Check refuses a period that cannot be.
func (s *Scope) Check(now time.Time, start period.MonthStart) error {
	_, _, err := s.bounds(now, start)
	return err
}

// bounds gives the periods that Since and Until name. Each is nil if it is not set.
func (s *Scope) bounds(now time.Time, start period.MonthStart) (first, last *period.Period, err error) {
	if first, err = ParseTime("since", s.Since, now, start); err != nil {
		return nil, nil, err
	}
	if last, err = ParseTime("until", s.Until, now, start); err != nil {
		return nil, nil, err
	}
	if first != nil && last != nil && !first.Since.Before(last.Until) {
		return nil, nil, badRequest("--until %s is before --since %s", s.Until, s.Since)
	}
	return first, last, nil
}

// ParseTime reads the value of a flag. It gives nil for "".
func ParseTime(flag, text string, now time.Time, start period.MonthStart) (*period.Period, error) {
	named, ok := start.Parse(text, now)
	switch {
	case text == "":
		return nil, nil
	case !ok:
		const hint = "write 24h, 7d, 4w, %s, 2026-12, 2026-12-01 or 2026-12-01T09:30"
		return nil, badRequest("--%s %.40q is not a time; "+hint, flag, text, strings.Join(period.Words, ", "))
	}
	return &named, nil
}

// ByProject reports whether the scope names projects.
func (s *Scope) ByProject() bool { return s.Has(profile.ByProject) || s.Has(profile.ByRepo) }

// Takes reports whether the scope takes an agent in.
func (s *Scope) Takes(source string) bool {
	return !s.Has(profile.BySource) || slices.Contains(s.Sources(), source)
}
