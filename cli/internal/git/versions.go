package git

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/reader"
)

// patience is for the history of one checkout.
const patience = 10 * time.Second

// Versions gives the sizes that files have had on a checkout's branch since a time,
// the latest first. It gives none if git is missing or cannot say.
func Versions(ctx context.Context, checkout string, paths []string, since reader.Millis) map[string][]ingest.Version {
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return strings.ContainsAny(path, "\r\n") })
	tree := CheckoutAt(checkout)
	dir, head := tree.Dir, tree.head()
	if !isObjectID(head) || len(paths) == 0 {
		return nil
	}
	lines := strings.Join(slices.Concat([]string{head, "--"}, paths), "\n")
	listed, err := run(ctx, dir, lines, "rev-list", "--first-parent", "--timestamp", fmt.Sprint("--max-age=", since/1000), "--stdin")
	if err != nil {
		return nil
	}
	var times []reader.Millis
	var wanted strings.Builder
	want := func(commit string, from reader.Millis) {
		times = append(times, from)
		for _, path := range paths {
			fmt.Fprintf(&wanted, "%s:%s\n", commit, path)
		}
	}
	before := head
	for line := range strings.Lines(listed) {
		seconds, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		want(commit, millisOf(seconds))
		before = commit + "^"
	}
	want(before, since)
	sizes, _ := run(ctx, dir, wanted.String(), "cat-file", "--batch-check=%(objectsize)")
	versions := map[string][]ingest.Version{}
	for i, line := range slices.Collect(strings.Lines(sizes)) {
		size, _ := strconv.ParseInt(strings.TrimSpace(line), 10, 64) // the line says so if it is missing
		path := paths[i%len(paths)]
		versions[path] = append(versions[path], ingest.Version{From: times[i/len(paths)], Size: size})
	}
	return versions
}
