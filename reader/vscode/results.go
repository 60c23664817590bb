package vscode

import (
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// A result says only in words how it went.
var (
	refusal = reader.Pattern(`^(The user denied|\{"status":"denied"|Skipping tool|Task was interrupted)`)
	failure = reader.Pattern(`^(The tool execution failed|\{"status":"error"|Command failed with exit code|Unable to apply (all parts of the )?diff|` +
		`Command executed in terminal.*Command execution was not successful|` +
		`(<files>\s*)?<file><path>.*</path><error>|File: .*\nError: )`)
)

// wasCut looks for Roo Code's notice and for Cline's. Neither has a fixed place in a command's output.
func wasCut(output string) bool {
	return strings.Contains(output, " omitted...]\n") || strings.Contains(output, "\n... (output truncated) ...\n")
}

func outcomeOf(text string, isError bool) reader.Outcome {
	const enough = 600
	start := text[:min(len(text), enough)]
	if refusal().MatchString(start) {
		return reader.Interrupted
	}
	return kit.OutcomeOf(isError || failure().MatchString(start))
}

// answer gives each file of a request its own part of the result, or else all of it to the first.
func (p *parser) answer(r *request, text string, attachments []string, isError bool) {
	parts := splitFiles(text, len(r.uses))
	for i, use := range r.uses {
		result := kit.Result{Outcome: outcomeOf(text, isError), Applied: kit.Applied{Created: r.createdFile}}
		if i < len(parts) {
			result.Outcome = outcomeOf(parts[i], isError)
			result.Content = kit.Text(jsonrec.Quote(parts[i]))
		}
		if i == 0 {
			result.Cut.Made = use.Kind == reader.Shell && wasCut(text)
			result.Content.Attachments = attachments
		}
		p.Answer(use.ID, result)
	}
}

func splitFiles(text string, files int) []string {
	for _, between := range []string{"</file>\n<file>", "\n\n---\n\nFile: "} {
		if strings.Count(text, between) != files-1 {
			continue
		}
		opening := between[strings.LastIndexByte(between, '\n')+1:]
		parts := strings.Split(text, between)
		for i := 1; i < len(parts); i++ {
			parts[i] = opening + parts[i]
		}
		return parts
	}
	return []string{text}
}

// interrupt ends the requests that were passed over.
func (p *parser) interrupt() {
	for _, r := range p.open {
		for _, use := range r.uses {
			p.Answer(use.ID, kit.Result{Outcome: reader.Interrupted})
		}
	}
	p.open = nil
}
