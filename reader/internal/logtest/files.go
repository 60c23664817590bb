package logtest

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Copy gives a scratch copy of a fixture.
func Copy(t testing.TB, fixture string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "store")
	Must(t, os.CopyFS(dir, os.DirFS(fixture)))
	return dir
}

// Files maps the paths of the files under dir to their contents.
func Files(t testing.TB, dir string) map[string]string {
	t.Helper()
	contents := map[string]string{}
	Must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		contents[path] = string(data)
		return err
	}))
	return contents
}

// File gives the path and content of the one file under dir whose path ends so.
func File(t testing.TB, dir, ending string) (path, content string) {
	t.Helper()
	contents := Files(t, dir)
	maps.DeleteFunc(contents, func(path, _ string) bool { return !strings.HasSuffix(filepath.ToSlash(path), ending) })
	if len(contents) != 1 {
		t.Fatalf("%d files end in %q, want 1", len(contents), ending)
	}
	path = slices.Collect(maps.Keys(contents))[0]
	return path, contents[path]
}

// Write creates or replaces a file.
func Write(t testing.TB, path, content string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	Must(t, os.WriteFile(path, []byte(content), 0o600))
}

// Append grows a file.
func Append(t testing.TB, path, content string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	Must(t, err)
	_, err = file.WriteString(content)
	Must(t, cmp.Or(err, file.Close()))
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
