package timeline

import (
	"slices"
	"strings"

	"github.com/burn/burn/reader"
)

// Most of the prefix's items are named by their kind. These are the rest.
const (
	// These three are followed by a name.
	pluginItem = "plugin:"
	serverItem = "mcp:"
	fileItem   = "file:"
	// Unitemised is whatever nothing sizes.
	Unitemised = "other"
)

const (
	// No prefix is larger than these, beyond what the store itemises.
	mostPrefix         = 100_000
	mostSubagentPrefix = 50_000
	// usualPrefix is taken where no prompt shows the prefix alone.
	usualPrefix = 20_000
	// fileWrapping is the most bytes that an agent puts around an instruction file.
	fileWrapping = 2000
)

// Prefix is what a step sent ahead of the conversation. Steps share one until it changes.
// It outlives the timeline and the session's records.
type Prefix struct {
	Tokens int64
	Items  []Item
}

// Item is a named share of the prefix.
type Item struct {
	Name   string
	Tokens int64
	Basis  Basis
}

// TokensIn sizes text that no prompt measures.
func TokensIn(bytes int64) int64 { return bytes / bytesPerToken }

// File gives the path of the instruction file, if the item is one.
func (i Item) File() (string, bool) { return strings.CutPrefix(i.Name, fileItem) }

// IsUsers reports whether the item is known to be something that the user can take out.
func (i Item) IsUsers() bool { return !i.BuiltIn() && i.Name != Unitemised }

// Server gives the name of the MCP server, if the item is one.
func (i Item) Server() (string, bool) { return strings.CutPrefix(i.Name, serverItem) }

// BuiltIn reports whether the item is known to be the agent's own.
func (i Item) BuiltIn() bool {
	return i.Name == string(reader.SystemPrompt) || i.Name == string(reader.BuiltInTools)
}

// prefixState follows the store's records of the prefix.
type prefixState struct {
	unseen []reader.PrefixPart
	// parts has the latest record of each kind and name.
	parts []reader.PrefixPart
	// prefix is nil when it has changed since it was last added up.
	prefix *Prefix
	// estimates, and the items of servers whose size is not known, explain the rest of the first prompt.
	estimates []estimate
	servers   []string
	// holder is an injected prompt that holds so many bytes of the estimates.
	holder   *reader.Prompt
	inHolder int64
}

func pieceOf(part *reader.PrefixPart) Piece {
	piece := Piece{Part: PrefixPart, Item: itemOf(part)}
	if part.Basis == reader.Observed {
		piece.Basis = Observed
	}
	return piece
}

func itemOf(part *reader.PrefixPart) string {
	switch part.Kind {
	case reader.MCPTools, reader.MCPToolNames, reader.MCPGuidance:
		return serverItem + part.Name
	case reader.InstructionFile:
		return fileItem + part.Name
	}
	if part.Name != "" {
		return pluginItem + part.Name
	}
	return string(part.Kind)
}

// changePrefix takes in the records up to a step: what grew arrives, and what shrank leaves.
func (c *context) changePrefix(s *Step) {
	for ; len(c.unseen) > 0 && c.unseen[0].Time <= s.Time; c.unseen = c.unseen[1:] {
		part := &c.unseen[0]
		at := slices.IndexFunc(c.parts, func(known reader.PrefixPart) bool { return known.Kind == part.Kind && known.Name == part.Name })
		if at < 0 {
			at = len(c.parts)
			c.parts = append(c.parts, reader.PrefixPart{})
		}
		grown := part.Bytes - c.parts[at].Bytes
		c.parts[at] = *part
		c.receive(pieceOf(part), grown)
		c.dropItem(itemOf(part), -grown/bytesPerToken)
		switch {
		case grown == 0:
		case part.Kind == reader.BuiltInTools, part.Kind == reader.MCPTools:
			s.change = reader.ChangedTools
		case s.change == "":
			s.change = reader.ChangedPrefix
		}
	}
}

func (c *context) dropItem(name string, tokens int64) {
	for _, index := range c.held[prefixGroup] {
		if c.Pieces[index].Item == name {
			tokens -= c.take(index, tokens)
		}
	}
}

// instructionsIn gives the bytes of an injected prompt that are an instruction
// file, which is counted in the prefix.
func (c *context) instructionsIn(prompt *reader.Prompt) int64 {
	if prompt == c.holder {
		return c.inHolder
	}
	for i := range c.parts {
		part := &c.parts[i]
		if part.Kind == reader.InstructionFile && part.Bytes <= prompt.Bytes && prompt.Bytes <= part.Bytes+fileWrapping {
			return part.Bytes
		}
	}
	return 0
}

func (c *context) currentPrefix() *Prefix {
	if c.prefix != nil {
		return c.prefix
	}
	c.held[prefixGroup] = slices.DeleteFunc(c.held[prefixGroup], func(index int) bool { return c.Pieces[index].Until <= c.at })
	c.prefix = &Prefix{}
	for _, index := range c.held[prefixGroup] {
		piece := &c.Pieces[index]
		c.prefix.Tokens += piece.Tokens
		at := slices.IndexFunc(c.prefix.Items, func(item Item) bool { return item.Name == piece.Item })
		if at < 0 {
			at = len(c.prefix.Items)
			c.prefix.Items = append(c.prefix.Items, Item{Name: piece.Item, Basis: piece.Basis})
		}
		c.prefix.Items[at].Tokens += piece.Tokens
	}
	return c.prefix
}

// begin makes up a prompt that extends no other: a session's first, or the first after a compaction.
func (c *context) begin(s *Step) {
	c.findHolder(s)
	before := c.currentPrefix()
	grown := slices.Clone(c.arrivals)
	c.shrink(c.tokens)
	c.arrivals = c.arrivals[:0]
	if s.Compacted && before.Tokens > 0 {
		c.resendPrefix(s, before, grown)
	} else {
		c.sendPrefix(s)
	}
	c.arrivals = c.arrivals[:0]
	c.receivePrompts(s)
	c.shareOut(min(s.Context()-c.tokens, c.arrivedBytes()/bytesPerToken))
	rest := s.Context() - c.tokens
	if s.Compacted {
		c.add(Piece{Part: SummaryPart, Item: summaryText, Tokens: rest})
	} else {
		c.inherit(rest)
	}
}

// inherit adds a conversation whose records are elsewhere, in the proportions of published sessions.
func (c *context) inherit(tokens int64) {
	replies := tokens * 33 / 100
	prompts := tokens * 6 / 100
	c.add(Piece{Part: ResultPart, Item: inherited, Tokens: tokens - replies - prompts})
	c.add(Piece{Part: ReplyPart, Item: inherited, Tokens: replies})
	c.add(Piece{Part: PromptPart, Item: inherited, Tokens: prompts})
}

// resendPrefix starts the prompt after a compaction with the prefix from before it.
func (c *context) resendPrefix(s *Step, before *Prefix, grown []arrival) {
	for _, item := range before.Items {
		c.receive(Piece{Part: PrefixPart, Item: item.Name, Basis: item.Basis}, item.Tokens*bytesPerToken)
	}
	c.arrivals = append(c.arrivals, grown...)
	c.shareOut(min(s.Context(), c.arrivedBytes()/bytesPerToken))
}

// sendPrefix takes the prefix to be the first prompt less the user's side of it.
func (c *context) sendPrefix(s *Step) {
	c.receivePrompts(s)
	promptBytes := c.arrivedBytes()
	c.arrivals = c.arrivals[:0]
	loose := c.receiveParts()
	bytes := c.arrivedBytes() + promptBytes
	sized := min(s.Context(), bytes/bytesPerToken)
	unitemised := s.Context() - sized
	if s.Compacted || c.beganWithHistory(unitemised) {
		unitemised = min(unitemised, max(bytesOf(loose)/bytesPerToken, usualPrefix-c.arrivedBytes()/bytesPerToken))
		c.servers = nil // the rest is a guess
	}
	c.explain(unitemised, loose)
	c.shareOut(sized - min(share(sized, promptBytes, bytes), promptBytes/bytesPerToken))
}

// beganWithHistory reports whether the first prompt holds an earlier conversation, as a fork's does.
func (t *Timeline) beganWithHistory(unitemised int64) bool {
	return t.Inherits || unitemised > mostPrefix || t.ParentID != "" && unitemised > mostSubagentPrefix
}
