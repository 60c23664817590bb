// Package servers tests burn against the real systems that it hands over to.
// It is a module of its own, to keep its dependencies out of the product's.
package servers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"
)

const root = "../../.."

// bin holds burn and mkdb, built from this checkout.
var bin string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) (err error) {
	if bin, err = os.MkdirTemp("", "burn-servers-"); err != nil {
		return err
	}
	defer os.RemoveAll(bin) //nolint:errcheck // it is in the temporary folder
	if out, err := exec.Command("go", "-C", root, "build", "-o", bin+"/", "./cli/burn", "./scripts/mkdb").CombinedOutput(); err != nil {
		return fmt.Errorf("build burn: %w\n%s", err, out)
	}
	m.Run()
	return nil
}

// machine is a scratch home, with none of the caller's variables.
type machine struct {
	t    *testing.T
	home string
	env  []string
}

func newMachine(t *testing.T, host string) *machine {
	home := t.TempDir()
	return &machine{t, home, []string{"HOME=" + home, "TMPDIR=" + home, "BURN_HOST=" + host, "TZ=UTC", "PATH=" + bin + ":" + os.Getenv("PATH")}}
}

// withOpenCode gives a machine that has ingested the OpenCode fixtures.
func withOpenCode(t *testing.T) *machine {
	m := newMachine(t, "laptop")
	m.installTree()
	m.installDatabase("sqlite-1.19", "opencode.db")
	m.installDatabase("sqlite-2.2", "opencode-next.db")
	m.burn("ingest")
	return m
}

const openCodeStore = ".local/share/opencode"

func (m *machine) path(parts ...string) string { return filepath.Join(m.home, filepath.Join(parts...)) }

func (m *machine) ledger() string { return m.path(".local/share/burn/ledger.db") }

func (m *machine) installTree() {
	check(m.t, os.CopyFS(m.path(openCodeStore), os.DirFS(root+"/fixtures/opencode/with-compaction")))
}

func (m *machine) installDatabase(fixture, name string) {
	m.run(nil, bin+"/mkdb", m.path(openCodeStore, name), root+"/fixtures/opencode/"+fixture+"/opencode.sql")
}

func (m *machine) write(path string, data []byte) {
	check(m.t, os.MkdirAll(filepath.Dir(m.path(path)), 0o700))
	check(m.t, os.WriteFile(m.path(path), data, 0o600))
}

type result struct {
	stdout, stderr string
	status         int
}

func (m *machine) try(stdin []byte, program string, args ...string) result {
	m.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(m.t.Context(), program, args...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = m.env, bytes.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		m.t.Fatalf("%v; .ci/run installs what these tests need", err)
	}
	return result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (m *machine) run(stdin []byte, program string, args ...string) string {
	m.t.Helper()
	got := m.try(stdin, program, args...)
	if got.status != 0 {
		m.t.Fatalf("%s %q: exit %d\n%s%s", program, args, got.status, got.stdout, got.stderr)
	}
	return got.stdout
}

func (m *machine) burn(args ...string) string {
	m.t.Helper()
	return m.run(nil, bin+"/burn", args...)
}

// serve starts a server for the length of the test, and waits until url answers.
func (m *machine) serve(url, program string, args ...string) {
	m.t.Helper()
	var log bytes.Buffer
	cmd := exec.CommandContext(m.t.Context(), program, args...)
	cmd.Env, cmd.Dir, cmd.Stdout, cmd.Stderr = m.env, m.home, &log, &log
	if err := cmd.Start(); err != nil {
		m.t.Fatalf("%v; .ci/run installs what these tests need", err)
	}
	m.t.Cleanup(func() {
		_ = cmd.Wait() // the end of the test has killed it
		if m.t.Failed() {
			m.t.Logf("%s said:\n%s", program, &log)
		}
	})
	waitFor(m.t, program+" to start", func() bool {
		response, err := http.Get(url)
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
}

func waitFor(t *testing.T, what string, done func() bool) {
	t.Helper()
	for poll, deadline := time.Tick(50*time.Millisecond), time.After(time.Minute); !done(); {
		select {
		case <-poll:
		case <-deadline:
			t.Fatal("gave up waiting for", what)
		}
	}
}

// portsTaken keeps tests that run at once from choosing one port.
var portsTaken atomic.Int32

// freePort chooses below the range that the system hands out, where no
// connection can take the port before its server has started.
func freePort() int {
	for {
		port := 20_000 + (os.Getpid()*16+int(portsTaken.Add(1)))%10_000
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil && listener.Close() == nil {
			return port
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}

func expectNear(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
