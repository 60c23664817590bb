package mcp

import (
	"cmp"
	"context"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/ledger/profile"
)

const (
	usualPeriod = "30d"
	current     = "current"
)

type arguments struct {
	Since   string `json:"since"`
	Session string `json:"session"`
	Project string `json:"project"`
	By      string `json:"by"`
}

type schema map[string]any

func withScope(properties schema) schema {
	text := func(description string) schema { return schema{"type": "string", "description": description} }
	properties["since"] = text("today, week, month, 7d or 2026-12-01; default " + usualPeriod)
	properties["session"] = text(`an id, or "` + current + `"`)
	properties["project"] = text(`a folder's name, or "."`)
	return properties
}

func (s *Server) scope(ctx context.Context, args arguments) (scope query.Scope, err error) {
	scope = query.Scope{Zone: s.Zone, Folder: s.Folder, Subagents: true, Since: args.Since}
	if args.Session == "" { // a session has its whole life, unless a period was asked for
		scope.Since = cmp.Or(args.Since, usualPeriod)
	}
	if args.Project != "" {
		scope = scope.With(profile.ByProject, args.Project)
	}
	if args.Session == current { // the agent that asks has just made a call, so its session is the folder's latest
		args.Session, _, err = s.Service.Latest(ctx, s.Folder)
	}
	if args.Session != "" {
		scope = scope.With(profile.BySession, args.Session)
	}
	return scope, err
}
