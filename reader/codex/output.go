package codex

import (
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// result is what can be told from a tool's output, which has no error flag.
type result struct {
	outcome reader.Outcome
	running bool
	size    int64
	// body is the output without its header, which differs on every run.
	body    string
	childID string
}

// structuredOutput is the JSON that scripts print and that older shells returned.
type structuredOutput struct {
	ChunkID  string `json:"chunk_id"`
	Output   string `json:"output"`
	ExitCode int    `json:"exit_code"`
	Metadata *struct {
		ExitCode int `json:"exit_code"`
	} `json:"metadata"`
	AgentID string `json:"agent_id"`
}

func resultOf(output jsonrec.Raw) result {
	text := plainText(output)
	r := result{outcome: reader.OK, size: textSize(output), body: text}
	var structured structuredOutput
	if strings.HasPrefix(text, "{") && jsonrec.Decode([]byte(text), &structured) == nil {
		if structured.Metadata != nil {
			r.outcome, r.body = exitOutcome(structured.Metadata.ExitCode != 0), structured.Output
		}
		r.childID = structured.AgentID
		return r
	}
	header, body, hasHeader := strings.Cut(text, "\nOutput:\n")
	ending := text[max(0, len(text)-40):]
	switch {
	case hasHeader:
		r.body, r.running = body, strings.Contains(header, "Process running")
		exited := failedAfter(header, "Process exited with code ") || failedAfter(header, "Exit code: ")
		r.outcome = exitOutcome(exited || strings.HasPrefix(header, "Script failed"))
	case text == "aborted", strings.Contains(ending, "aborted by user"), strings.Contains(ending, "rejected by user"):
		r.outcome = reader.Interrupted
	case isRefusal(text):
		r.outcome = reader.Failed
	}
	return r
}

func failedAfter(header, label string) bool {
	_, code, found := strings.Cut(header, label)
	return found && !strings.HasPrefix(code, "0")
}

func exitOutcome(failed bool) reader.Outcome {
	if failed {
		return reader.Failed
	}
	return reader.OK
}

// isRefusal recognises Codex's own messages for a call that it could not carry out.
func isRefusal(text string) bool {
	for _, opening := range [...]string{
		"apply_patch verification failed", "patch rejected", "failed to parse function arguments", "unsupported call",
		"exec_command failed", "write_stdin failed", "execution error", "failed in sandbox",
	} {
		if strings.HasPrefix(text, opening) {
			return true
		}
	}
	return false
}
