package claude_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/claude"
	"github.com/burn/burn/reader/transcript"
)

func Example() {
	r := claude.New(reader.Env{Getenv: os.Getenv})
	stores, err := r.Find("../../fixtures/claude-code")
	if err != nil {
		log.Fatal(err)
	}
	conversation, err := r.(transcript.Reader).Transcript(context.Background(), stores[0], "a0explore")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %d messages\n", conversation.Title, len(conversation.Messages))
	// Output: Survey the sources: 4 messages
}
