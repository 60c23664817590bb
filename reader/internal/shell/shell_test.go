package shell

import "testing"

func TestNameKeepsNoArgument(t *testing.T) {
	for command, want := range map[string]string{
		"go test ./...":                       "go test",
		"/usr/bin/git commit -m 'a b'":        "git commit",
		"git -C private status":               "git",
		"echo hunter2":                        "echo",
		"sh check.sh":                         "sh",
		"cd 'my dir' && npm run build":        "npm run",
		"TOKEN='a secret' sudo make deploy":   "make deploy",
		"TOKEN=$(cat key file) curl -s url":   "curl",
		`KEY=two\ words ls`:                   "ls",
		"# a private note\nls -l":             "ls",
		"(cd a; cargo build)":                 "cargo build",
		"docker Private-Image":                "docker",
		"sudo -u someone ls":                  "",
		`"/my tools/run" x`:                   "",
		"$SECRET":                             "",
		"export A=1 B; python3 -c 'print(1)'": "python3",
		"":                                    "",
	} {
		if got := Name(command); got != want {
			t.Errorf("%q: got %q, want %q", command, got, want)
		}
	}
}
