// Package mcp serves a few of the query service's questions to an agent. Tool
// calls go in, and short plain text comes out: every word of it is paid for on
// each later turn.
package mcp

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/words"
)

// Server holds the ledger only during a call.
type Server struct {
	Service *query.Service
	Version string
	Zone    *time.Location
	// Folder is the project that the agent works in.
	Folder string
	// Refresh, if set, ingests before each answer.
	Refresh func(context.Context) error
}

// Serve answers until the input ends.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	replies := &sharedOutput{out: out}
	messages, screened := io.Pipe()
	go func() { screened.CloseWithError(screen(in, screened, replies)) }()
	err := s.server().Run(ctx, &mcp.IOTransport{Reader: messages, Writer: replies})
	if errors.Is(err, context.Canceled) { // that is how agents end their servers
		return nil
	}
	return err
}

func (s *Server) server() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "burn", Version: s.Version}, nil)
	add := func(name, description string, properties schema, tool tool) {
		definition := &mcp.Tool{
			Name: name, Description: description, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
			InputSchema: schema{"type": "object", "properties": properties, "additionalProperties": false},
		}
		mcp.AddTool(server, definition, func(ctx context.Context, _ *mcp.CallToolRequest, args arguments) (*mcp.CallToolResult, any, error) {
			text, err := s.answer(ctx, tool, args)
			if err != nil {
				return nil, nil, err
			}
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
		})
	}
	by := schema{"enum": profile.Names(profile.Dimensions()), "type": "string"}
	add("spend", "What coding agents have spent, in dollars at API prices.", withScope(schema{"by": by}), s.spend)
	add("why", "Splits the spend by what was in the context: tool results, prefix, cache misses.", withScope(schema{}), s.why)
	add("advice", "The changes of setting or habit that would have saved most.", withScope(schema{}), s.advice)
	add("limits", "How much of the plan's usage windows and of the budgets is used.", schema{}, s.limits)
	return server
}

// tool writes its answer, and says what state of the ledger that came from.
type tool func(ctx context.Context, scope query.Scope, args arguments, out *answer) (query.Meta, error)

func (s *Server) answer(ctx context.Context, run tool, args arguments) (string, error) {
	if s.Refresh != nil {
		if err := s.Refresh(ctx); err != nil {
			return "", err
		}
	}
	scope, err := s.scope(ctx, args)
	if err != nil {
		return "", err
	}
	var out answer
	meta, err := run(ctx, scope, args, &out)
	if err != nil {
		return "", err
	}
	for _, note := range meta.Notes {
		out.line("%s", note)
	}
	switch age := meta.Now.Sub(meta.Status.LastIngest.Time()); {
	case meta.Status.LastIngest == 0:
		out.line("No ingest has run: `burn ingest` reads the agents' stores.")
	case age >= time.Minute:
		out.line("As of the last `burn ingest`, %s.", words.Ago(age))
	}
	return strings.TrimSpace(out.text.String()), nil
}
