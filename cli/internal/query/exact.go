package query

import (
	"path"
	"slices"
	"strings"

	"github.com/burn/burn/ledger/profile"
)

// Exactly begins a filter's value that takes one label and no others.
const Exactly = "exact:"

// isExact reports whether a value asks for that, where the filter would otherwise take more.
func isExact(d *profile.Dimension, values []string) bool {
	return takers(d) != nil && slices.ContainsFunc(values, func(value string) bool { return strings.HasPrefix(value, Exactly) })
}

func (q *question) narrowExactly(d *profile.Dimension, values []string) error {
	if at := slices.IndexFunc(values, func(value string) bool { return !strings.HasPrefix(value, Exactly) }); at >= 0 {
		return badRequest("--%s %s needs %s before it too, as the other has", d.Name, values[at], Exactly)
	}
	known := q.labelsOf(d)
	match := func(value string) []string {
		value = strings.TrimPrefix(value, Exactly)
		return matching(known, func(label string) bool { return label == value || label == q.service.place(value) })
	}
	q.Profile = q.Profile.Only(d, q.pick(d, values, match, func() []string { return known })...)
	return nil
}

// takers gives a function that lists the values that would pick a label, with its own first.
func takers(d *profile.Dimension) func(label string) []string {
	switch d {
	case profile.ByModel:
		return func(id string) []string { return []string{strings.ToLower(path.Base(id))} }
	case profile.ByTag:
		return func(tags string) []string { return slices.Compact(append([]string{tags}, strings.Split(tags, "+")...)) }
	case profile.ByTarget:
		return withFolders
	}
	return nil
}

func withFolders(target string) []string {
	folders := []string{target}
	for at := len(target) - 1; at >= 0; at-- {
		if target[at] == '/' && at < len(target)-1 {
			folders = append(folders, target[:max(1, at)])
		}
	}
	return folders
}

// Typist gives a function that says what to type to get one of some labels, and none of the
// others. A folder, for one, would bring all that is below it. shown is the label as people see it.
func Typist(d *profile.Dimension, labels []string) func(label, shown string) string {
	takersOf := takers(d)
	if takersOf == nil {
		return func(_, shown string) string { return shown }
	}
	picks := map[string]int{}
	for _, label := range slices.Compact(slices.Sorted(slices.Values(labels))) {
		for _, value := range takersOf(label) {
			picks[value]++
		}
	}
	return func(label, shown string) string {
		if picks[takersOf(label)[0]] > 1 {
			return Exactly + shown
		}
		return shown
	}
}
