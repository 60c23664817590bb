//go:build e2e

package git

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestDiffNeitherObeysNorChangesTheRepository(t *testing.T) {
	work := t.TempDir()
	dir, witness := filepath.Join(work, ".git"), filepath.Join(t.TempDir(), "ran")
	git := func(args ...string) string {
		command := exec.CommandContext(t.Context(), "git", args...)
		command.Dir, command.Env = work, []string{"HOME=" + work, "GIT_CONFIG_NOSYSTEM=1"}
		out, err := command.Output()
		if err != nil {
			t.Fatalf("git %s: %v", args, err)
		}
		return strings.TrimSpace(string(out))
	}
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(work, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	snapshot := func(content string) string {
		write("café.txt", content)
		git("add", ".")
		return git("write-tree")
	}
	git("init", "--quiet")
	write(".gitattributes", "* diff=custom\n")
	before, after := snapshot("a\nb\n"), snapshot("a\nc\n")
	for _, setting := range []string{"diff.external", "diff.custom.textconv", "diff.custom.command", "core.fsmonitor"} {
		git("config", setting, "touch "+witness+" #")
	}
	git("config", "diff.custom.binary", "true")
	untouched := contents(t, dir)

	patch, err := Diff(t.Context(), dir, before, after)
	if want := "--- a/café.txt\n+++ b/café.txt\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"; err != nil || !strings.HasSuffix(patch, want) {
		t.Errorf("got %q, %v; want it to end in %q", patch, err, want)
	}
	if _, err := os.Stat(witness); err == nil {
		t.Error("a command from the repository's settings ran")
	}
	if !maps.Equal(untouched, contents(t, dir)) {
		t.Error("the repository changed")
	}
	for _, tree := range []string{strings.Repeat("1", 40), "--output=" + witness} {
		if _, err := Diff(t.Context(), dir, before, tree); err == nil {
			t.Errorf("%q was taken for a tree", tree)
		}
	}
}

func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
