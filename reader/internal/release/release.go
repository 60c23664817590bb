// Package release compares the version numbers of agents.
package release

import (
	"fmt"
	"slices"
	"strings"
)

// AtLeast reports whether a release such as "1.19.6" is the given one or later.
// One that is unknown, or is not numbered, is taken to be old.
func AtLeast(release string, major, minor, patch int) bool {
	var have [3]int
	_, _ = fmt.Sscanf(strings.TrimPrefix(release, "v"), "%d.%d.%d", &have[0], &have[1], &have[2]) // what is missing stays 0
	return slices.Compare(have[:], []int{major, minor, patch}) >= 0
}
