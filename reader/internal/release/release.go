// Package release compares the version numbers of agents.
package release

import (
	"slices"
	"strings"
)

// Within reports whether a release such as "1.19.6" is from or later, and before until.
// An empty bound is no bound. A release that is unknown, or is not numbered, is taken to be old.
func Within(release, from, until string) bool {
	have := numbers(release)
	return slices.Compare(have, numbers(from)) >= 0 && (until == "" || slices.Compare(have, numbers(until)) < 0)
}

// Before reports whether a release is older than first. An empty one is taken
// to be the latest, since some agents record none.
func Before(release, first string) bool { return release != "" && !Within(release, first, "") }

// From gives a test for the releases that are not [Before] first.
func From(first string) func(release string) bool {
	return func(release string) bool { return !Before(release, first) }
}

// numbers stops at the first part that is not one, and leaves the rest at 0.
func numbers(release string) []int {
	parts := make([]int, 3)
	at := 0
	for _, c := range strings.TrimPrefix(release, "v") {
		switch {
		case '0' <= c && c <= '9':
			parts[at] = 10*parts[at] + int(c-'0')
		case c == '.' && at < len(parts)-1:
			at++
		default:
			return parts
		}
	}
	return parts
}
