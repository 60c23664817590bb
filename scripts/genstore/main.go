// Command genstore writes a generated OpenCode store under a scratch home.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/burn/burn/scripts/ocgen"
)

func main() {
	log.SetFlags(0)
	layout := flag.String("layout", "sqlite", "json, sqlite, v2 or upgrade")
	sessions := flag.Int("sessions", 1000, "how many sessions, of about 100 turns each")
	seed := flag.Uint64("seed", 1, "the same seed gives the same tokens")
	flag.Parse()
	if entries, _ := os.ReadDir(flag.Arg(0)); flag.NArg() != 1 || len(entries) > 0 {
		log.Fatal("usage: genstore [flags] EMPTY-FOLDER")
	}
	// Every thousand sessions take a year, so that the last week is as busy at any size.
	span := time.Duration(max(1, min(*sessions/1000, 20))) * 365 * 24 * time.Hour
	options := ocgen.Options{Layout: ocgen.Layout(*layout), Sessions: *sessions, End: time.Now(), Span: span}
	generator := ocgen.New(flag.Arg(0), rand.New(rand.NewPCG(*seed, 0)), options)
	if err := generator.Run(); err != nil {
		log.Fatal(err)
	}
	turns := 0
	for _, bill := range generator.Billed() {
		turns += bill.Turns
	}
	fmt.Printf("%s layout: %d sessions, %d turns\n", *layout, *sessions, turns)
}
