package codex

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// result is what can be told from a tool's output, which has no error flag.
type result struct {
	outcome reader.Outcome
	running bool
	size    int64
	images  int64
	cut     kit.Cut
	// body is the output without its header, which differs on every run.
	body    escaped
	childID string
}

// structuredOutput is the JSON that scripts print and that older shells returned.
type structuredOutput struct {
	ChunkID  string      `json:"chunk_id"`
	Output   jsonrec.Raw `json:"output"`
	ExitCode int         `json:"exit_code"`
	Metadata *struct {
		ExitCode int `json:"exit_code"`
	} `json:"metadata"`
	AgentID string `json:"agent_id"`
}

// structured decodes a text that holds such an output.
func (r *room) structured(text jsonrec.Raw) (output structuredOutput, ok bool) {
	r.decoded = jsonrec.AppendText(r.decoded[:0], text)
	err := jsonrec.Decode(r.decoded, &output)
	return output, err == nil
}

var notices = kit.Notices{
	{At: kit.InMiddle, Clue: " truncated…", Pattern: `…(?:(?P<lostTokens>\d+) tokens|(?P<lostBytes>\d+) chars) truncated…`},
	{At: kit.InMiddle, Clue: "[... omitted ", Pattern: `\[\.\.\. omitted \d+ of \d+ lines`},
}

// resultOf takes the most tokens that are sent of an output, or zero if that is not known.
func (p *parser) resultOf(output jsonrec.Raw, limit uint32) result {
	content := kit.Read(output)
	r := result{outcome: reader.OK, size: content.Size(), images: int64(len(content.Attachments))}
	r.cut = notices.Find(content.Text...)
	if limit > 0 {
		r.cut.Limit(r.size, int64(limit)*advice.BytesPerToken)
		r.size = cmp.Or(r.cut.Sent, r.size)
	}
	p.joined = p.joined[:0]
	for _, text := range content.Text {
		p.joined = append(p.joined, escapedOf(text)...)
	}
	r.body = p.joined
	if len(content.Text) == 1 && bytes.HasPrefix(r.body, []byte("{")) {
		if structured, ok := p.structured(content.Text[0]); ok {
			if structured.Metadata != nil {
				r.outcome = kit.OutcomeOf(structured.Metadata.ExitCode != 0)
				r.body = escapedOf(structured.Output)
			}
			r.childID = structured.AgentID
			return r
		}
	}
	const divider, longestHeader = `\nOutput:\n`, 400
	ending := string(r.body[max(0, len(r.body)-40):])
	switch end := bytes.Index(r.body[:min(len(r.body), longestHeader)], []byte(divider)); {
	case end >= 0:
		header := string(r.body[:end])
		r.body = r.body[end+len(divider):]
		r.running = strings.Contains(header, "Process running")
		exited := failedAfter(header, "Process exited with code ") || failedAfter(header, "Exit code: ")
		r.outcome = kit.OutcomeOf(exited || strings.HasPrefix(header, "Script failed"))
	case string(r.body) == "aborted", strings.Contains(ending, "aborted by user"), strings.Contains(ending, "rejected by user"):
		r.outcome = reader.Interrupted
	case isRefusal(r.body):
		r.outcome = reader.Failed
	}
	return r
}

// escaped is the inside of a JSON string. Outputs are most of a log, and
// decoding them would take a third of the time that it takes to read one.
type escaped []byte

func escapedOf(text jsonrec.Raw) escaped {
	if len(text) < 2 || text[0] != '"' {
		return nil
	}
	return escaped(text[1 : len(text)-1])
}

func (e escaped) hash() reader.Hash { return reader.Hash(xxhash.Sum64(e)) }

func (e escaped) text() string { return jsonrec.Text(jsonrec.Raw(`"` + string(e) + `"`)) }

func failedAfter(header, label string) bool {
	_, code, found := strings.Cut(header, label)
	return found && !strings.HasPrefix(code, "0")
}

// isRefusal recognises Codex's own messages for a call that it could not carry out.
func isRefusal(text escaped) bool {
	return jsonrec.Opens(jsonrec.Raw(text), "apply_patch verification failed", "patch rejected", "failed to parse function arguments",
		"unsupported call", "exec_command failed", "write_stdin failed", "execution error", "failed in sandbox")
}
