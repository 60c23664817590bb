package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/report"
)

// shortID is the length of the end of an id that tables print. The end is the
// random part in every agent's ids.
const shortID = 8

// sessionNames goes between sessions and what people type or read for them.
type sessionNames struct {
	index []*ledger.Info
	// Built on first use.
	endings map[string]int
	titles  map[string]string
}

// find resolves an id, or any unique part of one.
func (n *sessionNames) find(part string) (*ledger.Info, error) {
	tests := []func(id string) bool{
		func(id string) bool { return id == part },
		func(id string) bool { return len(part) >= shortID && strings.HasSuffix(id, part) },
		func(id string) bool { return strings.Contains(id, part) },
	}
	for _, test := range tests {
		matches := slices.DeleteFunc(slices.Clone(n.index), func(info *ledger.Info) bool { return !test(info.ID) })
		if len(matches) == 1 {
			return matches[0], nil
		} else if len(matches) > 1 {
			return nil, ambiguous(part, matches)
		}
	}
	return nil, usagef("no session's id contains %q; `burn sessions` lists them", part)
}

func ambiguous(part string, matches []*ledger.Info) error {
	const most = 20
	slices.SortStableFunc(matches, func(a, b *ledger.Info) int { return cmp.Compare(b.Last, a.Last) })
	lines := []string{fmt.Sprintf("%q is part of %d sessions' ids:", part, len(matches))}
	for _, info := range matches[:min(most, len(matches))] {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("  %s  %.40s", info.ID, strings.ReplaceAll(info.Title, "\n", " ")), " "))
	}
	if len(matches) > most {
		lines = append(lines, fmt.Sprintf("  and %d older ones", len(matches)-most))
	}
	return usagef("%s", strings.Join(lines, "\n"))
}

// short gives a form of the id that find resolves to it.
func (n *sessionNames) short(id string) string {
	n.build()
	// One that starts with a dash would be taken for a flag.
	if end := ending(id); n.endings[end] == 1 && !strings.HasPrefix(end, "-") {
		return end
	}
	return id
}

// title gives a session's title, or its project's name if it has none.
func (n *sessionNames) title(id string) string {
	n.build()
	return n.titles[id]
}

func (n *sessionNames) build() {
	if n.endings != nil {
		return
	}
	n.endings, n.titles = make(map[string]int, len(n.index)), make(map[string]string, len(n.index))
	for _, info := range n.index {
		n.endings[ending(info.ID)]++
		if n.titles[info.ID] = info.Title; info.Title == "" && info.Project != "" {
			n.titles[info.ID] = "(" + report.ProjectName(info.Project) + ")"
		}
	}
}

func ending(id string) string { return id[max(0, len(id)-shortID):] }
