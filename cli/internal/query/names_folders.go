package query

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
)

// Folder gives the shortest end of a path that no other in the ledger has. The dimension's filter takes it.
func (n *Names) Folder(d *profile.Dimension, folder string) string {
	n.naming.Lock()
	defer n.naming.Unlock()
	if n.folderNames[d] == nil {
		n.folderNames[d] = shortestEnds(n.folders(d))
	}
	return cmp.Or(n.folderNames[d][folder], folder, profile.Unknown)
}

// Project names a project's folder.
func (n *Names) Project(folder string) string { return n.Folder(profile.ByProject, folder) }

// Repo names a repository.
func (n *Names) Repo(folder string) string { return n.Folder(profile.ByRepo, folder) }

// Folders lists the name of every project, or every repository.
func (n *Names) Folders(d *profile.Dimension) []string {
	return mapped(n.folders(d), func(folder string) string { return n.Folder(d, folder) })
}

// folders lists each once, in order.
func (n *Names) folders(d *profile.Dimension) []string {
	return distinct(n.index, func(info *ledger.Info) string { return d.Label(&profile.Sample{Info: info}) })
}

func shortestEnds(folders []string) map[string]string {
	sharing := map[string]int{}
	for _, folder := range folders {
		for _, end := range endsOf(folder) {
			sharing[strings.ToLower(end)]++
		}
	}
	labels := map[string]string{}
	for _, folder := range folders {
		ends := endsOf(folder)
		if at := slices.IndexFunc(ends, func(end string) bool { return sharing[strings.ToLower(end)] == 1 }); at >= 0 {
			labels[folder] = ends[at]
		}
	}
	return labels
}

// endsOf gives "api", then "acme/api", and so on.
func endsOf(folder string) (ends []string) {
	parts := strings.FieldsFunc(slashed(folder), func(r rune) bool { return r == '/' })
	for i := range slices.Backward(parts) {
		ends = append(ends, strings.Join(parts[i:], "/"))
	}
	return ends
}

func mapped[T, U any](names []T, change func(T) U) []U {
	changed := make([]U, len(names))
	for i, name := range names {
		changed[i] = change(name)
	}
	return changed
}

// distinct gives each of the items' names once, in order.
func distinct[T any](items []T, name func(T) string) []string {
	seen := map[string]bool{}
	for _, item := range items {
		seen[name(item)] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

// fewOf lists the first few different names.
func fewOf(names []string) string {
	const most = 4
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
