package reader

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression at its first use, so that no start of burn pays for it.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
