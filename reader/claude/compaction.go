package claude

import (
	"path/filepath"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/kit"
)

// anchorTo makes the turn the anchor of the next compaction, if it may be.
func (s step) anchorTo(turn reader.Turn) {
	anchor, completed := turn.Anchor()
	zeroed := turn.Usage.Total() == 0
	if event := s.Compaction; event != nil {
		if event.Origin != reader.Copy || turn.Time > event.Time {
			s.Compaction = nil
		} else if completed && !zeroed {
			// A fork moves the last turns before a boundary to just after it.
			event.Anchor = anchor
			s.Out.PutCompaction(*event)
		}
	}
	switch {
	case !completed:
	case !zeroed:
		s.Anchor = anchor
		s.AnchorIn = ""
	case s.copied() && s.row.RequestSessionID != "":
		s.Anchor = anchor
		s.AnchorIn = s.row.RequestSessionID
	}
}

func (p *parser) boundary(s step) {
	id := s.rowID()
	if s.Compaction != nil && s.Compaction.ID == id {
		return
	}
	s.finishLast()
	event := reader.CompactionEvent{Identity: s.identity(id), Trigger: triggerOf(s.row), Outcome: reader.OK, Overflow: s.Refused}
	if event.Trigger == reader.Auto && s.row.CompactMetadata.Tokens >= standardWindow*3/4 {
		s.Window = standardWindow
	}
	delete(s.Prefix, reader.MCPToolNames) // they are all announced again
	if s.AsOf == 0 {                      // a log that opens with a compaction has copied it from its origin
		event.Origin = reader.Copy
	}
	if s.thread == &p.Main && !s.copied() {
		event.SummaryIDs = summaryIDs(p.calls, s.CompactedAt, s.at)
	}
	if len(event.SummaryIDs) > 0 && s.AsOf != 0 {
		event.Origin = reader.Own // a fork does not copy the summary calls
	}
	known := true
	event.Anchor = s.Anchor
	if s.AnchorIn != "" {
		event.Anchor, known = p.original(s.AnchorIn, s.Anchor.ID)
	}
	// Should the summary calls or the origin's log be deleted or damaged, what was
	// learnt from them must stand.
	event.Lossy = len(event.SummaryIDs) == 0 || p.callsRead.Damaged || !known
	s.Compaction = &event
	s.CompactedAt = s.at
	s.Refused = false
	if event.Trigger != reader.Auto { // what follows /compact is no answer to it
		s.Command = nil
	}
	s.Out.PutCompaction(event)
}

func triggerOf(r *row) reader.Trigger {
	if trigger := reader.Trigger(r.CompactMetadata.Trigger); trigger == reader.Auto || trigger == reader.Manual {
		return trigger
	}
	return reader.UnknownTrigger
}

// standardWindow is the smaller of the two that a model may have. No row says
// which is in use, but a conversation that compacts by itself near this size,
// and never goes past it, shows which.
const standardWindow = 200_000

// summarised notes the length of the latest compaction's summary.
func (s step) summarised() {
	if s.Compaction != nil {
		s.Compaction.SummaryBytes = kit.ContentOf(s.row.Message.Content).Size()
		s.Out.PutCompaction(*s.Compaction)
	}
}

// original finds a turn whose copy a fork has zeroed, in the log of the session that made it.
func (p *parser) original(sessionID, messageID string) (reader.Anchor, bool) {
	if p.Path == "" || !jsonl.IsUUID(sessionID) || filepath.Base(sessionID) != sessionID {
		return reader.Anchor{}, false
	}
	// Without a path, this parser follows no origins of its own.
	origin := &parser{File: kit.NewFile(""), row: &row{}, echo: &row{}}
	origin.Begin(sessionID, reader.Session{})
	stamp := jsonl.Stamp(p.sibling(sessionID))
	_, _ = jsonl.Scan(p.ctx, p.sibling(sessionID), origin.visit) // a failure is reported when it is read as a unit
	for _, turn := range origin.Out.Turns {
		if turn.ID == messageID {
			return turn.Anchor()
		}
	}
	p.Lacking = sessionID
	p.LackingStamp = stamp
	return reader.Anchor{}, false
}

func (p *parser) sibling(sessionID string) string {
	return filepath.Join(filepath.Dir(p.Path), sessionID+logSuffix)
}
