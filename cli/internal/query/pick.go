package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/nearest"
	"github.com/burn/burn/ledger/profile"
)

// pick gives the labels that the values of one filter stand for, and notes each value that stands for none.
func (q *question) pick(d *profile.Dimension, values []string, match func(value string) []string, offered func() []string) (picked []string) {
	for _, value := range splitUnknown(values, match) {
		matches := match(value)
		picked = append(picked, matches...)
		if len(matches) == 0 {
			q.noteNoMatch(d.Name, value, offered())
			q.markUnmatched(d, value)
		}
	}
	return picked
}

func (q *question) markUnmatched(d *profile.Dimension, value string) {
	if d.Level < profile.OfPrompt {
		q.Unmatched = append(q.Unmatched, "--"+d.Name+" "+value)
	} else { // labelsOf looked no further than the scope
		q.notInScope = append(q.notInScope, profile.Label{Dimension: d, Value: value})
	}
}

// lookBeyondScope tells a name that is misspelt from one that merely has no spend in the scope.
func (q *question) lookBeyondScope() {
	for _, f := range q.notInScope {
		whole := *q
		whole.Profile = q.Profile.Unfiltered()
		whole.Notes = nil
		whole.notInScope = nil
		_ = whole.narrow(f.Dimension, []string{f.Value}) // the scope has taken the same value
		if len(whole.notInScope) > 0 {
			q.Unmatched = append(q.Unmatched, "--"+f.Name+" "+f.Value)
		}
	}
}

func splitUnknown(values []string, match func(string) []string) (split []string) {
	for _, value := range values {
		parts := strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
		if len(parts) == 0 || len(match(value)) > 0 {
			split = append(split, value)
			continue
		}
		for _, part := range parts {
			split = append(split, strings.TrimSpace(part))
		}
	}
	return split
}

func (q *question) noteNoMatch(filter, value string, offered []string) {
	if len(q.Names.index) == 0 {
		return
	}
	const few = 8
	slices.Sort(offered)
	offered = slices.Compact(offered)
	hint := nearest.Question(value, "", offered)
	switch {
	case hint != "":
	case len(offered) == 0 && filter == "tag":
		hint = "the settings have no [tags]"
	case len(offered) == 0:
		hint = "the ledger has none"
	case len(offered) <= few:
		hint = "choose from " + strings.Join(offered, ", ")
	default:
		hint = "`burn summary --by " + filter + "` lists them"
	}
	q.note("no %s matches %q; %s", filter, value, hint)
}

func (q *question) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(q.Notes, note) {
		q.Notes = append(q.Notes, note)
	}
}

// matching gives the names that pass the first test that any name passes.
func matching[T any](names []T, tests ...func(T) bool) (matches []T) {
	for _, test := range tests {
		for _, name := range names {
			if test(name) {
				matches = append(matches, name)
			}
		}
		if len(matches) > 0 {
			break
		}
	}
	return matches
}

// pickWhole is pick for names that match only whole. Letter case decides only between two that differ in nothing else.
func (q *question) pickWhole(d *profile.Dimension, values, names []string) []string {
	match := func(value string) []string {
		return matching(names, func(name string) bool { return name == value }, func(name string) bool { return strings.EqualFold(name, value) })
	}
	offered := func() []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.HasPrefix(name, "(") })
	}
	return q.pick(d, values, match, offered)
}
