package cli_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/burn/burn/cli"
)

func ExampleRun() {
	home, err := os.MkdirTemp("", "burn")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home) //nolint:errcheck // only scratch

	variables := map[string]string{"HOME": home}
	status := cli.Run(context.Background(), []string{"ingest", "../fixtures/opencode/with-compaction"}, cli.Env{
		Getenv: func(name string) string { return variables[name] },
		Stdout: os.Stdout,
		Stderr: os.Stderr,
	})
	fmt.Println("exit status", status)
	// Output:
	// Added 7 turns and 1 compaction from 1 store.
	// exit status 0
}
