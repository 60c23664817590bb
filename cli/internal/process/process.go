// Package process finds burn's own binary, and starts other processes.
package process

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// Program gives the path by which to start this binary later. It keeps a link
// that the binary was started through or is on the PATH by, since an upgrade
// moves the link and deletes its target.
func Program(startedAs, searchPath string) (string, error) {
	binary, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("find this binary: %w", err)
	}
	this, err := os.Stat(binary)
	if err != nil {
		return "", fmt.Errorf("find this binary: %w", err)
	}
	var paths []string
	name := cmp.Or(startedAs, "burn")
	if name != filepath.Base(name) {
		paths = append(paths, name)
	}
	for _, folder := range filepath.SplitList(searchPath) {
		paths = append(paths, filepath.Join(folder, filepath.Base(name)))
	}
	for _, path := range paths {
		if other, err := os.Stat(path); err == nil && os.SameFile(this, other) {
			return filepath.Abs(path)
		}
	}
	return binary, nil
}

// Detach starts this binary again, if it can, and leaves nothing for the caller's
// parent to wait for or to kill.
func Detach(args ...string) {
	binary, err := os.Executable()
	if err != nil {
		return
	}
	child := exec.Command(binary, args...)
	child.SysProcAttr = detached()
	if child.Start() == nil {
		_ = child.Process.Release() // it fails only for a process that was released already
	}
}

// Shell runs a line as Claude Code would have, and gives what it printed, even if it failed.
func Shell(ctx context.Context, line string, stdin []byte) []byte {
	command := exec.CommandContext(ctx, userShell(), "-c", line)
	command.Stdin = bytes.NewReader(stdin)
	command.WaitDelay = time.Second // for a child that it leaves holding the pipe
	text, _ := command.Output()
	return bytes.TrimRight(text, "\r\n")
}

// userShell is a POSIX one even on Windows, where Claude Code prefers Git's.
func userShell() string {
	if runtime.GOOS != "windows" {
		return "/bin/sh"
	}
	if _, err := exec.LookPath("sh"); err != nil {
		return "powershell"
	}
	return "sh"
}

// Quote gives a word that a POSIX shell takes as it is. Its form must not
// change, since setup knows the lines of earlier releases by it.
func Quote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-:@+"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
