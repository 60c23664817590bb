package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader/transcript"
)

// sessionFlags gives a command's own flags, followed by those of every command
// that takes one SESSION.
func sessionFlags(own ...cli.Flag) []cli.Flag {
	return slices.Concat(own, []cli.Flag{timezoneFlag(), ingestFlag()}, commonFlags())
}

// namedSession is the session that a command's argument names.
type namedSession struct {
	*ledger.Session
	// storePaths are where its agent's sessions have been ingested from.
	storePaths []string
}

func (q *query) namedSession(c *cli.Context) (named namedSession, err error) {
	info, err := q.names.find(c.Args().First())
	if err != nil {
		return named, err
	}
	isIt := func(other *ledger.Info) bool { return other == info }
	named.Session = &ledger.Session{Info: info} // if it cannot be loaded, the view has the error
	for session := range q.view.Sessions(ledger.Query{Match: isIt, Details: isIt}) {
		named.Session = session
	}
	for _, store := range ingest.Stores(q.view) {
		if store.Source == info.Source {
			named.storePaths = append(named.storePaths, store.Path)
		}
	}
	return named, nil
}

// conversation reads the session from the agent's store. The ledger must be closed.
func (a *app) conversation(c *cli.Context, session namedSession) (*transcript.Transcript, error) {
	conversation, err := inspect.Read(c.Context, a.readerOf(session.Source), session.storePaths, session.ID)
	if errors.Is(err, transcript.ErrNotFound) {
		return nil, fmt.Errorf("session %s is no longer in %s's store, or was recorded on another machine\n"+
			"the ledger keeps its figures but never its text; `burn show %[1]s` still works", session.ID, session.Source)
	} else if err != nil {
		return nil, fmt.Errorf("read session %s: %w", session.ID, err)
	}
	const most = 10
	for _, skip := range conversation.Skipped[:min(most, len(conversation.Skipped))] {
		a.warn("skipped %s: %s", skip.Path, skip.Reason)
	}
	if more := len(conversation.Skipped) - most; more > 0 {
		a.warn("skipped %d more", more)
	}
	return conversation, nil
}

// measure finds the session that the argument names, and works out its figures.
func (a *app) measure(c *cli.Context) (q *query, session namedSession, figures inspect.Figures, err error) {
	var subagents []*ledger.Session
	q, err = a.query(c, func(q *query) (err error) {
		if session, err = q.namedSession(c); err != nil {
			return err
		}
		below := report.Family(q.index, session.ID)[1:]
		isBelow := func(info *ledger.Info) bool { return info.Source == session.Source && slices.Contains(below, info.ID) }
		subagents = slices.Collect(q.view.Sessions(ledger.Query{Match: isBelow, Details: isBelow}))
		return nil
	})
	if err == nil {
		figures = inspect.Measure(session.Session, subagents, a.wasteOptions(q))
	}
	return q, session, figures, err
}
