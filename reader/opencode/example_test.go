package opencode_test

import (
	"fmt"
	"log"
	"path/filepath"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/opencode"
)

func Example() {
	r := opencode.New(reader.Env{Getenv: func(string) string { return "" }})
	for _, path := range []string{"with-compaction", "exports/2.x.json"} {
		stores, err := r.Find(filepath.Join("../../fixtures/opencode", path))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %s\n", filepath.Base(stores[0].Path), stores[0].Layout)
	}
	// Output:
	// storage: JSON files
	// 2.x.json: exported session
}
