package kit

import (
	"cmp"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/transcript"
)

// Conversation turns what happens in a session into records, and into a
// transcript when one is wanted. It is saved from one pass over a log to the next.
type Conversation struct {
	ID      string         `json:"id"`
	Session reader.Session `json:"session"`
	// AsOf is the time of the latest record.
	AsOf reader.Millis `json:"asOf,omitempty"`
	// Agent is the persona that its turns are made by.
	Agent string `json:"agent,omitempty"`
	// Anchor is the turn that the next compaction will follow.
	Anchor reader.Anchor `json:"anchor,omitzero"`
	// Injected is the size of what the agent has added since the latest reply.
	Injected int64 `json:"injected,omitempty"`
	// Secondary means that its session record is to yield to one from a better source.
	Secondary bool `json:"secondary,omitempty"`

	Waiting []Call `json:"waiting,omitempty"`
	// Facts has the current value of each kind, so that only changes become records.
	Facts  map[reader.FactKind]string `json:"facts,omitempty"`
	Prefix jsonl.Prefix               `json:"prefix,omitempty"`
	// ReplyID is that of the latest reply, and Tools how many tools it has used.
	ReplyID string `json:"replyId,omitempty"`
	Tools   int    `json:"tools,omitempty"`
	// CallID is the provider's id for the latest call.
	CallID string `json:"callId,omitempty"`
	// Uncounted is the id of the latest reply that had no counts.
	Uncounted string `json:"uncounted,omitempty"`
	// Openings fingerprint the prompts that the title may merely repeat.
	Openings []reader.Hash `json:"openings,omitempty"`

	// Title is not saved, so a resumed pass leaves the ledger's as it is.
	Title string `json:"-"`
	// HasUniqueID is for a subagent whose id is unique although it is no UUID.
	HasUniqueID bool           `json:"-"`
	Out         *jsonl.Records `json:"-"`
	// Script is nil unless the session's transcript is wanted.
	Script *Script `json:"-"`

	file       *File
	chain      Chain
	unlinked   []Link               // what chain lacks until it is needed, as it is in few passes
	prunings   map[string][]pruning // by the id of the use
	remainders map[string]remainder
}

// Identity names a record, and moves the session's clock on. Forks keep the
// ids and times of what they copy, so a record older than its session is a copy.
func (c *Conversation) Identity(id string, at reader.Millis) reader.Identity {
	c.AsOf = max(c.AsOf, at)
	identity := reader.Identity{ID: id, Time: at, Key: jsonrec.Key(id, int64(at))}
	if at < c.Session.Created {
		identity.Origin = reader.Copy
	}
	return identity
}

// TurnID names a call by the provider's id. A gateway may give none, count from
// 1 whenever it starts, or always give the same, so the row's id may be added.
func (c *Conversation) TurnID(callID, rowID string) string {
	const shortestUnique = 20
	repeated := callID == c.CallID
	c.CallID = callID
	switch {
	case callID == "":
		return rowID
	case repeated || len(callID) < shortestUnique:
		return callID + "~" + rowID
	}
	return callID
}

// Prompt adds a message on the user's side.
func (c *Conversation) Prompt(identity reader.Identity, content Content, injected bool) {
	if !injected && c.Openings == nil && c.Session.ParentID == "" {
		c.NoteOpening(content.Opening())
	}
	c.PutPrompt(reader.Prompt{Identity: identity, Bytes: content.Size(), Attachments: int64(len(content.Attachments)), Injected: injected}, content)
}

// PutPrompt is Prompt for a record that an earlier pass may have sized.
func (c *Conversation) PutPrompt(prompt reader.Prompt, content Content) {
	c.Out.PutPrompt(prompt)
	c.link(prompt.ID, prompt.ID)
	c.ShowPrompt(prompt, content)
}

// ShowPrompt only adds it to the transcript.
func (c *Conversation) ShowPrompt(prompt reader.Prompt, content Content) {
	role := transcript.User
	if prompt.Injected {
		role = transcript.System
	}
	c.Script.Show(prompt.ID, role, prompt.Time, content)
}

// Charge sets a turn's usage, unless it is impossible. Its error is the record's.
func Charge(turn *reader.Turn, usage reader.Usage, counts jsonrec.Counts) error {
	if err := usage.Check(); err != nil {
		return err
	}
	turn.Usage = usage
	hasNoPrompt := usage.Total() > 0 && usage.Context() == 0
	turn.LacksCount = counts.Lacking || hasNoPrompt
	return counts.Err
}

// PossibleUSD gives zero for a cost that no call has had. The call's tokens may still be sound.
func PossibleUSD(usd float64) float64 {
	if usd < 0 || usd > 100_000 {
		return 0
	}
	return usd
}

// Bill adds or revises a finished call, if it has tokens. An ordinary one becomes the anchor.
func (c *Conversation) Bill(turn *reader.Turn) {
	turn.Complete = true
	turn.Agent = cmp.Or(turn.Agent, c.Agent)
	turn.CacheWrite1h = max(0, min(turn.CacheWrite1h, turn.Usage.CacheWrite))
	turn.RecordedUSD = PossibleUSD(turn.RecordedUSD)
	if turn.Usage.Total() == 0 {
		return
	}
	c.Out.PutTurn(*turn)
	if anchor, ordinary := turn.Anchor(); ordinary && turn.Time >= c.Anchor.Time {
		c.Anchor = anchor
	}
}

// Reply bills a turn with all that the model wrote in it. It may be given again.
func (c *Conversation) Reply(turn *reader.Turn, content Content) {
	c.ReplyID = ""
	c.Continue(turn, content)
}

// Continue is Reply for a message that comes in pieces.
func (c *Conversation) Continue(turn *reader.Turn, content Content) {
	isNew := c.ReplyID != turn.ID
	if isNew {
		c.ReplyID = turn.ID
		c.Tools = 0
	}
	for _, use := range content.Uses {
		c.Ask(turn, c.Tools, &use, c.Session.Project)
		c.Tools++
	}
	turn.TextBytes += content.Size()
	turn.ThinkingBytes += sizeOf(content.Thinking)
	wroteSomething := turn.TextBytes > 0 || c.Tools > 0
	if wroteSomething && content.Failure == "" && turn.Usage.Output+turn.Usage.Reasoning == 0 {
		turn.LacksCount = true
	}
	if turn.Purpose == reader.Ordinary && turn.Usage.Total() > 0 {
		turn.EndsReply = c.Tools == 0 && content.Failure == ""
		turn.InjectedBytes += c.Injected
		c.Injected = 0
	}
	anchor := c.Anchor
	c.Bill(turn)
	if content.Failure != "" {
		c.Anchor = anchor
	}
	c.link(turn.MessageID(), turn.MessageID())
	c.Script.reply(turn, content, isNew)
}

// Fail shows in the transcript a request that left no reply.
func (c *Conversation) Fail(id string, at reader.Millis, reason string) {
	c.Script.Show(id, transcript.Assistant, at, Content{Failure: reason})
}

// Compact adds a compaction that follows the anchor, with the call that wrote
// its summary if that is stored. To revise it, put what it returns in Out.
func (c *Conversation) Compact(event reader.CompactionEvent, summary Content, call *reader.Turn) reader.CompactionEvent {
	event.Anchor = c.Anchor
	event.Trigger = cmp.Or(event.Trigger, reader.UnknownTrigger)
	event.Outcome = cmp.Or(event.Outcome, reader.OK)
	event.SummaryBytes = cmp.Or(event.SummaryBytes, summary.Size())
	if call != nil && call.Usage.Total() > 0 {
		call.Purpose = reader.Summary
		c.Bill(call)
		event.SummaryIDs = []string{call.ID}
	}
	c.Out.PutCompaction(event)
	c.link(event.ID, event.ID)
	c.Script.Show(event.ID, transcript.Compaction, event.Time, summary)
	return event
}

// TriggerOf is for a store that has one word for the user's own compactions, and any for the rest.
func TriggerOf(word string) reader.Trigger {
	switch word {
	case "":
		return reader.UnknownTrigger
	case "manual":
		return reader.Manual
	}
	return reader.Auto
}

// Note records the value of a fact, if it has changed. An empty one says nothing.
func (c *Conversation) Note(at reader.Millis, kind reader.FactKind, value string) {
	const longest = 500 // which leaves room for a web address
	if value == "" || value == c.Facts[kind] {
		return
	}
	value = reader.BareURL(value)
	if len(value) <= longest && value != c.Facts[kind] {
		Put(&c.Facts, kind, value)
		c.Out.PutFact(reader.Fact{Identity: jsonl.TimedIdentity(string(kind), at), Kind: kind, Value: value})
	}
}

// SetPrefix records the size of a part of the prefix, if it has changed.
func (c *Conversation) SetPrefix(at reader.Millis, kind reader.PrefixKind, name string, bytes int64) {
	c.Prefix.Set(c.Out, at, kind, name, bytes)
}

// Time reads a line's timestamp. A line without one takes the time of the line before.
func (c *Conversation) Time(timestamp string) (reader.Millis, error) {
	return jsonl.Time(timestamp, c.AsOf)
}

// title gives none that only repeats a prompt.
func (c *Conversation) title() string {
	if c.Title != "" && c.repeatsPrompt(c.Title) {
		c.DropTitle()
	}
	return c.Title
}

// batches gives this pass's records, with that of the session.
func (c *Conversation) batches() []reader.Batch {
	c.applyPrunings()
	session := c.Session
	session.Title = c.title()
	session.Created = cmp.Or(session.Created, c.AsOf)
	batch := c.Out.Finish()
	batch.SessionID = c.ID
	batch.AsOf = c.AsOf
	batch.Log = c.file.Log
	batch.Undone = slices.Compact(slices.Sorted(slices.Values(batch.Undone)))
	if !c.HasUniqueID && !jsonl.IsUUID(c.ID) { // it may be unique only under its parent
		batch.Scope = session.ParentID
	}
	if !c.Secondary {
		batch.Session = &session
		return []reader.Batch{batch}
	}
	// Without an AsOf, its session record loses to any other.
	batches := []reader.Batch{{SessionID: c.ID, Scope: batch.Scope, Session: &session, WrongTitle: batch.WrongTitle}}
	if batch.Len() > 0 {
		batches = append(batches, batch)
	}
	return batches
}

// Put sets a key of a map that may be nil, as one is that was saved empty.
func Put[M ~map[K]V, K comparable, V any](values *M, key K, value V) {
	if *values == nil {
		*values = M{}
	}
	(*values)[key] = value
}
