package cli_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/burn/burn/cli"
)

func TestTheHomeFolderMayEndInASlash(t *testing.T) {
	home := t.TempDir()
	log := fmt.Sprintf(`{"type":"assistant","uuid":"u","sessionId":"s","cwd":%q,"timestamp":"2026-03-10T09:00:00Z",`+
		`"message":{"id":"m","model":"claude-opus-4-5","stop_reason":"end_turn","usage":{"output_tokens":40000}}}`+"\n", filepath.Join(home, "work", "shop"))
	for name, text := range map[string]string{
		".claude/projects/-shop/00000000-0000-4000-8000-000000000000.jsonl": log,

		".config/burn/config.toml": "[tags]\nacme = ['~/work']\n[budget.tag.acme]\nmonth = 0.5\n",
	} {
		path := filepath.Join(home, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	variables := map[string]string{"HOME": home + string(filepath.Separator), "TZ": "UTC"}
	for command, want := range map[string]string{
		"budget --until 2026-03-20":         "over by $0.50",
		"summary --ingest --by tag":         "acme",
		"summary --ingest --project ~/work": "1 turn in 1 session cost $1.00",
		"doctor":                            filepath.Join("~", ".config", "burn", "config.toml"),
	} {
		var out strings.Builder
		cli.Run(t.Context(), strings.Fields(command), cli.Env{Getenv: func(name string) string { return variables[name] }, Stdout: &out, Stderr: &out})
		if !strings.Contains(out.String(), want) {
			t.Errorf("burn %s should say %q:\n%s", command, want, &out)
		}
	}
}
