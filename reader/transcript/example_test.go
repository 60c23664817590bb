package transcript_test

import (
	"context"
	"fmt"
	"log"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/opencode"
	"github.com/burn/burn/reader/transcript"
)

func ExampleReader() {
	r := opencode.New(reader.Env{Getenv: func(string) string { return "" }})
	stores, err := r.Find("../../fixtures/opencode/with-compaction")
	if err != nil {
		log.Fatal(err)
	}
	conversation, err := r.(transcript.Reader).Transcript(context.Background(), stores[0], "ses_dcf2aed75ffecjnwjv1Tweu6TE")
	if err != nil {
		log.Fatal(err)
	}
	first := conversation.Messages[0]
	fmt.Printf("%s: %s\n", first.Role, first.Parts[0].Text)
	// Output: user: Totals of 10.005 round down. Find out why and fix it.
}
