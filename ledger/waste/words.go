package waste

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/burn/burn/reader"
)

// describe names a call in evidence: "`go test`", "read of src/main.go".
func (t *timeline) describe(r *result) string {
	switch {
	case r.Target == "":
		return "a " + r.Name + " call"
	case r.Kind == reader.Read:
		return "a read of " + t.path(r.Target)
	case r.Kind == reader.Edit:
		return "an edit of " + t.path(r.Target)
	case r.Kind == reader.Subagent:
		return "the " + r.Target + " subagent"
	}
	return "`" + r.Target + "`"
}

// path is relative to the project for a file inside it.
func (t *timeline) path(file string) string {
	if rest, inside := strings.CutPrefix(file, t.Project); inside && t.Project != "" && strings.IndexAny(rest, `/\`) == 0 {
		return rest[1:]
	}
	return cmp.Or(file, "a file")
}

func tokens(n int64) string {
	if n < 1000 {
		return plural(int(n), "token")
	}
	return fmt.Sprintf("%.1fk tokens", float64(n)/1000)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func later(turns int) string {
	if turns == 0 {
		return "in the same turn"
	}
	return plural(turns, "turn") + " later"
}

func span(d time.Duration) string {
	switch {
	case d >= 48*time.Hour:
		return plural(int(d.Hours()/24), "day")
	case d >= 2*time.Hour:
		return plural(int(d.Hours()), "hour")
	}
	return plural(int(d.Minutes()), "minute")
}
