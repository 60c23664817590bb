package codex_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/codex"
)

func Example() {
	ctx := context.Background()
	r := codex.New(reader.Env{Getenv: os.Getenv})
	scanner, err := r.Open(ctx, reader.Store{Path: "../../fixtures/codex/archived_sessions"})
	if err != nil {
		log.Fatal(err)
	}
	units, _, err := scanner.List(ctx)
	if err != nil {
		log.Fatal(err)
	}
	batches, _, err := scanner.Read(ctx, units[0], reader.Cursor{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(batches[0].Compactions[0].TokensBeforeCompact())
	// Output: 15000 true
}
