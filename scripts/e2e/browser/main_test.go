// Package browser tests the pages of `burn export` and `burn report` in headless
// Chromium. It is a module of its own so that chromedp stays out of burn's.
package browser

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

var (
	burnPath string
	// chromium is the one browser, in which each test opens a tab.
	chromium context.Context
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) (err error) {
	program, err := exec.LookPath("chromium")
	if err != nil {
		return fmt.Errorf("these tests need Chromium: %w", err)
	}
	scratch, err := os.MkdirTemp("", "burn-pages-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // Chromium's helpers may still be writing there
	burnPath = filepath.Join(scratch, "burn")
	if out, err := exec.Command("go", "build", "-C", "../../..", "-o", burnPath, "./cli/burn").CombinedOutput(); err != nil {
		return fmt.Errorf("build burn: %w\n%s", err, out)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.UserDataDir(filepath.Join(scratch, "profile")), chromedp.Env("HOME="+scratch),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	defer stop()
	chromium, _ = chromedp.NewContext(allocator)
	if err := chromedp.Do(chromium); err != nil {
		return fmt.Errorf("start Chromium: %w", err)
	}
	if m.Run() != 0 {
		err = errors.New("some tests failed")
	}
	return errors.Join(err, chromedp.Cancel(chromium))
}

// burn runs a command in a scratch home, and gives the path of the page that it wrote.
func (s *store) burn(args ...string) string {
	s.t.Helper()
	path := filepath.Join(s.t.TempDir(), "page.html")
	command := exec.CommandContext(s.t.Context(), burnPath, append(args, "--ingest", "-o", path)...)
	var stderr bytes.Buffer
	command.Env, command.Stderr = []string{"HOME=" + s.home, "TZ=UTC"}, &stderr
	if err := command.Run(); err != nil {
		s.t.Fatalf("burn %s: %v\n%s", args, err, &stderr)
	}
	return path
}
