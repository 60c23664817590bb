package ledger

import (
	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

// recordCoder lays out each kind of record. The order of the fields here is the
// file format: changing it takes a new format version and a migration.
type recordCoder struct {
	*wire.Coder
	clock reader.Millis // the time of the record before
}

func (c *recordCoder) identity(i *reader.Identity) {
	c.String(&i.ID)
	wire.Delta(c.Coder, &i.Time, &c.clock)
	wire.Optional64(c.Coder, &i.Key)
	wire.Name(c.Coder, &i.Origin)
	c.Bool(&i.Lossy)
}

func (c *recordCoder) usage(u *reader.Usage) {
	wire.Int(c.Coder, &u.Input)
	wire.Int(c.Coder, &u.Output)
	wire.Int(c.Coder, &u.Reasoning)
	wire.Int(c.Coder, &u.CacheRead)
	wire.Int(c.Coder, &u.CacheWrite)
}

// session leaves out the title, which is not part of the log.
func (c *recordCoder) session(s *reader.Session) {
	c.String(&s.ParentID)
	c.String(&s.Project)
	c.String(&s.Release)
	wire.Int(c.Coder, &s.Created)
	wire.Int(c.Coder, &s.ContextWindow)
	wire.Int(c.Coder, &s.RevertFrom)
	wire.Int(c.Coder, &s.Tally.Since)
	c.usage(&s.Tally.Usage)
	c.Float(&s.Tally.USD)
}

func (c *recordCoder) turn(t *reader.Turn) {
	c.identity(&t.Identity)
	wire.Name(c.Coder, &t.Provider)
	wire.Name(c.Coder, &t.Model)
	wire.Name(c.Coder, &t.Tier)
	wire.Name(c.Coder, &t.Agent)
	wire.Name(c.Coder, &t.Purpose)
	c.usage(&t.Usage)
	wire.Int(c.Coder, &t.CacheWrite1h)
	c.Float(&t.RecordedUSD)
	c.Bool(&t.Complete)
	c.Bool(&t.EndsReply)
}

func (c *recordCoder) compaction(e *reader.CompactionEvent) {
	c.identity(&e.Identity)
	wire.Name(c.Coder, &e.Trigger)
	wire.Name(c.Coder, &e.Outcome)
	c.String(&e.Anchor.ID)
	wire.Int(c.Coder, &e.Anchor.Time)
	wire.Name(c.Coder, &e.Anchor.Provider)
	wire.Name(c.Coder, &e.Anchor.Model)
	c.usage(&e.Anchor.Usage)
	wire.List(c.Coder, &e.SummaryIDs, c.String)
	wire.Int(c.Coder, &e.SummaryBytes)
	c.Bool(&e.Overflow)
}

func (c *recordCoder) prompt(p *reader.Prompt) {
	c.identity(&p.Identity)
	wire.Int(c.Coder, &p.Bytes)
	c.Bool(&p.Injected)
	wire.List(c.Coder, &p.Changes, c.fileChange)
}

func (c *recordCoder) toolCall(t *reader.ToolCall) {
	c.identity(&t.Identity)
	ownMessage := t.TurnID == t.MessageID()
	if c.Bool(&ownMessage); ownMessage {
		t.TurnID = t.MessageID()
	} else {
		wire.Name(c.Coder, &t.TurnID)
	}
	wire.Int(c.Coder, &t.Index)
	wire.Name(c.Coder, &t.Name)
	wire.Name(c.Coder, &t.Kind)
	wire.Name(c.Coder, &t.Target)
	wire.Name(c.Coder, &t.ChildID)
	wire.Name(c.Coder, &t.Outcome)
	wire.Optional64(c.Coder, &t.ArgsHash)
	wire.Optional64(c.Coder, &t.ResultHash)
	wire.Int(c.Coder, &t.ResultBytes)
	wire.Int(c.Coder, &t.PrunedAt)
	wire.Optional64(c.Coder, &t.OldHash)
	wire.Optional64(c.Coder, &t.NewHash)
	wire.List(c.Coder, &t.Changes, c.fileChange)
}

func (c *recordCoder) fileChange(f *reader.FileChange) {
	wire.Name(c.Coder, &f.Path)
	wire.Int(c.Coder, &f.Added)
	wire.Int(c.Coder, &f.Removed)
	c.Bool(&f.Overwrite)
	wire.List(c.Coder, &f.Hunks, c.hunk)
}

func (c *recordCoder) hunk(h *reader.Hunk) {
	line := func(hash *uint32) { wire.Fixed32(c.Coder, hash) }
	wire.Int(c.Coder, &h.At)
	wire.List(c.Coder, &h.Removed, line)
	wire.List(c.Coder, &h.Added, line)
}
