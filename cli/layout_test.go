package cli_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/burn/burn/"
	forbidden := map[string][]string{
		"reader/": {module + "ledger", module + "cli", module + "scripts", "go.etcd.io/bbolt"},
		"cli/":    {module + "scripts", "go.etcd.io/bbolt"},
		"ledger/": {
			module + "cli", module + "scripts", "net/http",
			module + "reader/transcript", module + "reader/opencode", module + "reader/claude", module + "reader/codex",
		},
	}
	files := 0
	err := fs.WalkDir(os.DirFS(".."), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "test/") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../"+path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		top, below, _ := strings.Cut(path, "/")
		banned, nested := forbidden[top+"/"], strings.Contains(below, "/")
		if top == "ledger" && nested {
			banned = append(banned, "go.etcd.io/bbolt")
		} else if top == "reader" && !nested {
			banned = append(banned, "github.com", "golang.org")
		}
		for _, imported := range file.Imports {
			for _, prefix := range banned {
				if strings.HasPrefix(imported.Path.Value, `"`+prefix) {
					t.Errorf("%s imports %s", path, imported.Path.Value)
				}
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}
