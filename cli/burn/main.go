// Command burn says what coding agents spent, what they wasted and what to change.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	_ "time/tzdata" // Windows has no zone database of its own

	"github.com/burn/burn/cli"
)

func main() {
	// Never touched, so it takes no memory itself. A report holds so little that
	// without it the collector would run every few megabytes.
	ballast := make([]byte, 8<<20)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once
	status := cli.Run(ctx, os.Args[1:], cli.Env{Getenv: os.Getenv, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr})
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
