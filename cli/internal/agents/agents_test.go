package agents_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/reader"
	"github.com/burn/burn/scripts/sqltext"
)

var everyReader = agents.All(reader.Env{Getenv: func(string) string { return "" }})

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pathsOf lists every file and folder in a copy of a source's fixture, with its databases built.
func pathsOf(t *testing.T, source string) (paths []string) {
	dir := filepath.Join(t.TempDir(), "copy")
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join("../../../fixtures", source))))
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if stem, isSQL := strings.CutSuffix(path, ".sql"); isSQL {
			must(t, sqltext.ExecFile(stem+".db", path))
			path = stem + ".db"
		}
		paths = append(paths, path)
		return err
	}))
	return paths
}

func TestAReaderClaimsOnlyItsOwnFiles(t *testing.T) {
	for _, source := range agents.Names() {
		found := false
		for _, path := range pathsOf(t, source) {
			for _, r := range everyReader {
				stores, err := r.Find(path)
				must(t, err)
				isOwn := r.Agent().Source == source
				found = found || isOwn && len(stores) > 0
				if !isOwn && len(stores) > 0 {
					t.Errorf("%s claims %s's %s", r.Agent().Source, source, path)
				}
			}
		}
		if !found {
			t.Errorf("%s does not find its fixture", source)
		}
	}
}
