package redact

import (
	"os"
	"strings"
	"testing"
)

// The samples are put together at run time, so that no scanner takes them for real.
var filler = strings.Repeat("aB3", 12)

func TestSecretsAreMasked(t *testing.T) {
	pem := func(word string) string { return "-----" + word + " RSA PRIVATE KEY-----" }
	for text, want := range map[string]string{
		"use sk-ant-" + filler + " here":                     "use [redacted] here",
		`{"content": "first\nghp_` + filler + `\n"}`:         `{"content": "first\n[redacted]\n"}`,
		"id AKIA" + strings.Repeat("A7", 8):                  "id [redacted]",
		"AIza" + filler + " xoxb-" + filler:                  "[redacted] [redacted]",
		"eyJ" + filler + "." + filler + "." + filler:         "[redacted]",
		"a\n" + pem("BEGIN") + "\nMII\n" + pem("END") + "\n": "a\n[redacted]\n",
		pem("BEGIN") + "\nMII\n(cut short)":                  "[redacted](cut short)",
		"postgres://shop:p@ss@db/shop":                       "postgres://shop:[redacted]@db/shop",
		`curl -H "Authorization: Basic dXNlcjpw"`:            `curl -H "Authorization: Basic [redacted]"`,
		"DB_PASSWORD=swordfish make":                         "DB_PASSWORD=[redacted] make",
		"aws_secret_access_key = " + filler:                  "aws_secret_access_key = [redacted]",
		`{"apiKey": "open sesame"}`:                          `{"apiKey": "[redacted]"}`,
		`"{\"password\": \"swordfish\"}"`:                    `"{\"password\": \"[redacted]\"}"`,
		"the password is hunter22":                           "the password is [redacted]",
		"OPENAI_API_KEY=sk-" + filler:                        "OPENAI_API_KEY=[redacted]",
	} {
		r := New("")
		if got := r.Text(text); got != want || r.Secrets != strings.Count(want, secretMask) {
			t.Errorf("%q became %q with %d counted, want %q", text, got, r.Secrets, want)
		}
	}
}

func TestOrdinaryTextIsKept(t *testing.T) {
	for _, text := range []string{
		"token = lexer.next()", "password: string", "max_tokens: 128000", "API_KEY=$API_KEY", `secret: "${SECRET}"`,
		"task-runner-with-a-very-long-name", "https://example.com:8080/a@b", "src/home/index.ts", "/srv/zoey/notes",
	} {
		if got := New("/srv/zoe").Text(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestHomeFoldersAreMasked(t *testing.T) {
	for text, want := range map[string]string{
		"cd /srv/café h/shop; ls /srv/café h": "cd ~/shop; ls ~",
		"projects/-srv-caf--h-shop/log":       "projects/~-shop/log",
		`"x\n/home/dev/shop"`:                 `"x\n~/shop"`,
		"file:///Users/dev/shop":              "file://~/shop",
		`C:\\Users\\dev\\shop`:                `~\\shop`,
	} {
		if got := New("/srv/café h/").Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestAllReachesNestedStrings(t *testing.T) {
	type inner struct{ Paths []string }
	value := struct {
		inner
		Some, None *inner
	}{inner: inner{[]string{"/home/dev/a"}}, Some: &inner{[]string{"/home/dev/b"}}}
	New("").All(&value)
	if value.Paths[0] != "~/a" || value.Some.Paths[0] != "~/b" {
		t.Errorf("got %q and %q", value.Paths, value.Some.Paths)
	}
}

func BenchmarkSourceCode(b *testing.B) {
	source, err := os.ReadFile("redact.go")
	if err != nil {
		b.Fatal(err)
	}
	r, text := New("/home/dev"), strings.Repeat(string(source), 10)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		r.Text(text)
	}
}
