package vscode

import (
	"cmp"
	"context"
	"strconv"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// parser takes calls, prompts and compactions from the chat, and tools from the history.
type parser struct {
	*kit.File
	extension *extension
	label     label

	// steps make the records, in order, once the whole chat has been read.
	steps []func()
	calls []*call
	// cacheIsApart has the routes whose input leaves out the cached tokens.
	cacheIsApart map[string]bool

	// history has the messages that no call has taken yet.
	history []message
	// told is the model and mode that the history last named.
	told model
	// open has the latest reply's requests that have no result yet.
	open []request
	// accounted is the size of the prompts and summaries since the latest call.
	accounted int64
}

func (e *extension) read(ctx context.Context, file *kit.File) error {
	chat, err := readList(file.Path)
	if err != nil {
		return err
	}
	p := &parser{File: file, extension: e}
	p.LosesMessages = true
	p.begin()
	file.Messages(chat, p.visit)
	if err := ctx.Err(); err != nil || p.Session.Created == 0 {
		return err
	}
	p.loadHistory()
	for _, step := range p.steps {
		step()
	}
	p.advance(&call{})
	p.Secondary = p.Session.Project == ""
	return nil
}

// begin gives no title, since a task's is only its first prompt.
func (p *parser) begin() {
	path := beside(p.Path, p.extension.labelFile)
	data, err := files.ReadSmall(path)
	if err == nil {
		err = jsonrec.DecodeLeniently(data, &p.label)
	}
	p.Doubt(path, err)
	session := reader.Session{ParentID: p.label.ParentID, Project: p.label.Workspace}
	if len(p.label.Hosts) > 0 {
		session.Release = p.label.Hosts[0].Release
	}
	if p.extension.copies {
		session.Upstream = roo.source
	}
	p.Begin(taskID(p.Path), session)
}

// identity names a record by its row's time, which is all that a row has. A copy
// of a task has the same start too, and a task that ran beside it does not.
func (p *parser) identity(kind string, row, at reader.Millis) reader.Identity {
	id := kind + "-" + strconv.FormatInt(int64(row), 10)
	identity := reader.Identity{ID: id, Time: at, Key: jsonrec.Key(id, int64(p.Session.Created))}
	if p.extension.copies { // Kilo fetches a task from its cloud into a new folder
		identity.Origin = reader.Unmarked
	}
	return identity
}

func (p *parser) bill(c *call) {
	sent := c.start
	if c.condensedFirst != nil {
		p.compact(c.condensedFirst, nil)
		sent = c.condensedFirst.at + 1
	}
	reply := p.advance(c)
	c.model = cmp.Or(c.model, p.told)
	turn := p.charge(&c.counts)
	turn.Identity = p.identity("call", c.start, sent)
	// An earlier ingest may have seen more: Roo Code has dropped old messages from the history.
	turn.Lossy = reply == nil || turn.Model == ""
	if c.summary != nil {
		p.compact(c.summary, &turn)
	} else {
		p.reply(c, &turn, reply)
	}
	if sent > p.Session.RunningTotal.Since {
		p.addToTotal(&turn)
	}
	wasMade := reply != nil && c.cancelled == "" || c.cancelled == "user_cancelled"
	if wasMade && c.stored.Usage.Total() == 0 {
		// Under the turn's own id, it is dropped if the counts come after all, as Roo Code's do.
		p.Out.PutTotal(reader.Total{Identity: reader.Identity{ID: turn.ID, Time: sent}, Provider: turn.Provider, Model: turn.Model, Calls: 1})
	}
}

func (p *parser) reply(c *call, turn *reader.Turn, reply *message) {
	content := c.said
	switch {
	case c.cancelled == "user_cancelled":
		content.Failure = "cancelled"
	case c.cancelled != "":
		content.Failure = "the request failed"
	case reply != nil:
		p.open = requestsIn(reply, turn.ID, c.createdFile)
		for _, request := range p.open {
			content.Uses = append(content.Uses, request.uses...)
		}
	}
	p.Reply(turn, content)
	if turn.EndsReply && !c.waits { // a reply without a tool is sent back for one
		turn.EndsReply = false
		p.Out.PutTurn(*turn)
	}
}

// compact takes the call that wrote the summary. Roo Code keeps no counts of that.
func (p *parser) compact(c *compaction, turn *reader.Turn) {
	event := reader.CompactionEvent{Identity: p.identity("compaction", c.at, c.at), Trigger: c.trigger, Outcome: c.outcome}
	if turn != nil {
		p.accounted += jsonrec.Size(c.summary) // it comes back as a tool's result
	}
	p.Compact(event, kit.Text(c.summary), turn)
}
