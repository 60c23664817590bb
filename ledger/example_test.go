package ledger_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/burn/burn/ledger"
)

func Example() {
	l := ledger.At("../fixtures/ledgers/format-1.db", time.Minute)
	err := l.View(context.Background(), func(view *ledger.View) error {
		compacted := func(info *ledger.Info) bool { return info.Source == "opencode" && info.Compacted }
		for session := range view.Sessions(ledger.Query{Match: compacted}) {
			for _, event := range session.Compactions {
				tokens, _ := event.TokensBeforeCompact()
				fmt.Println(session.Title, event.Outcome, tokens)
			}
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// Tidy the README ok 100000
	// Migrate the search index ok 80000
	// Make the tax check pass failed 80000
	// Add discount codes ok 60000
	// Fix invoice rounding ok 100000
}
