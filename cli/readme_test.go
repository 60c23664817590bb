package cli_test

import (
	"os"
	"strings"
	"testing"
)

// The golden output is that of the fixtures which `make demo` ingests.
func TestTheReadmeShowsRealOutput(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	if err != nil {
		t.Fatal(err)
	}
	golden, err := os.ReadFile("testdata/script/waste.txtar")
	if err != nil {
		t.Fatal(err)
	}
	_, shown, _ := strings.Cut(string(readme), "$ burn waste --kind compaction --source opencode\n")
	if shown, _, _ = strings.Cut(shown, "```"); shown == "" || !strings.Contains(string(golden), shown) {
		t.Errorf("burn no longer prints\n%s", shown)
	}
}
