// Package unified writes the hunks of a unified diff, for a change that a
// store holds in another form.
package unified

import (
	"fmt"
	"strings"
)

// Created is the hunk that adds all of content. It is empty if content is.
func Created(content string) string { return whole("@@ -0,0 +1,%d @@\n", "+", content) }

// Deleted is the hunk that removes all of content. It is empty if content is.
func Deleted(content string) string { return whole("@@ -1,%d +0,0 @@\n", "-", content) }

func whole(header, mark, content string) string {
	if content == "" {
		return ""
	}
	var body strings.Builder
	count := strings.Count(strings.TrimSuffix(content, "\n"), "\n") + 1
	body.Grow(len(content) + count + 64) // for the marks, the header and the last note
	fmt.Fprintf(&body, header, count)
	for line := range strings.Lines(content) {
		body.WriteString(mark)
		body.WriteString(line)
	}
	if !strings.HasSuffix(content, "\n") {
		body.WriteString("\n\\ No newline at end of file\n")
	}
	return body.String()
}
