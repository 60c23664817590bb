package timeline

import (
	"cmp"

	"github.com/burn/burn/reader"
)

const (
	// bytesPerToken sizes text that no prompt measures.
	bytesPerToken = 4
	// wrapping is the most tokens that a message takes besides its text.
	wrapping = 100
	// attachmentBytes weighs an image or a document, of about 1,500 tokens.
	attachmentBytes = 6000
	// leastDropped is the least thinking whose loss can be told from noise.
	leastDropped = 200
)

// arrival is text that came in since the step before. Stores size it in bytes.
type arrival struct {
	Piece
	bytes int64
}

// followContext works out what each step kept, and whose tokens it added.
func (t *Timeline) followContext() {
	c := context{Timeline: t, pruned: map[int][]int{}}
	c.held[resultGroup] = make([]int, 0, len(t.Results))
	c.held[talkGroup] = make([]int, 0, len(t.Steps)+len(t.Prompts))
	c.sortOutPrefix()
	for c.at = range t.Steps {
		s := &t.Steps[c.at]
		afterReverted := c.at > 0 && t.Steps[c.at-1].Reverted
		switch {
		case s.Reverted && !afterReverted:
			c.undoneFrom = c.at
		case afterReverted && !s.Reverted:
			c.undo()
		}
		s.Pruned = c.prune()
		c.arrivals = c.arrivals[:0]
		c.changePrefix(s)
		if s.Before == nil {
			c.begin(s)
		} else {
			c.extend(s)
		}
		s.Prefix = c.currentPrefix()
		s.setRates()
	}
}

// extend makes up the prompt of a step that continues the one before.
func (c *context) extend(s *Step) {
	c.receiveResults(s.Before)
	c.receivePrompts(s)
	text, thought := s.Before.replyTokens()
	c.makeRoom(s, text+c.arrivedBytes()/bytesPerToken)
	s.Kept = c.tokens

	room := s.Added()
	likely := c.arrivedBytes() / bytesPerToken
	if text >= room || s.Before.LikelyOutput > 0 { // not all of it was sent back, or it is a guess
		text = min(text, room-min(room/2, likely))
	}
	// Thinking is sent back by some providers only, so it yields to what arrived.
	thought = min(thought, max(0, room-text-likely))
	c.add(Piece{Part: ReplyPart, Item: thinking, Tokens: thought})
	c.add(Piece{Part: ReplyPart, Item: replyText, Tokens: text})
	c.admit(s)
	c.add(s.leftOver(s.Context() - c.tokens))
}

// replyTokens splits a step's output into its thinking and the rest.
func (s *Step) replyTokens() (text, thought int64) {
	text = max(s.Usage.Output, s.LikelyOutput)
	if s.Usage.Reasoning > 0 || s.ThinkingBytes == 0 {
		return text, s.Usage.Reasoning
	}
	bytes := s.ThinkingBytes + s.TextBytes
	for _, r := range s.Calls {
		bytes += r.ArgsBytes
	}
	thought = share(text, s.ThinkingBytes, bytes)
	return text - thought, thought
}

// makeRoom drops what must have left unannounced for about so many tokens to have come in.
func (c *context) makeRoom(s *Step, expected int64) {
	if gone := c.tokens + expected - s.Context(); gone > expected/2+wrapping {
		s.Shortfall = gone
	}
	// What was read from the cache is not new.
	expected = min(expected, s.Context()-s.Usage.CacheRead)
	lacking := c.tokens + expected - s.Context()
	// Providers drop earlier thinking when the user next speaks.
	if c.tokens > s.Context() || len(s.Prompts) > 0 {
		dropped := c.drop(thinkingGroup, lacking)
		lacking -= dropped
		if dropped >= leastDropped && len(s.Prompts) > 0 {
			s.change = cmp.Or(s.change, reader.DroppedThinking)
		}
	}
	if c.tokens > s.Context() {
		c.shrink(lacking)
	}
}

func (c *context) receive(piece Piece, bytes int64) {
	if bytes > 0 || piece.Result != nil {
		c.arrivals = append(c.arrivals, arrival{piece, bytes})
	}
}

func (c *context) receiveResults(asker *Step) {
	for i := range asker.Calls {
		r := &asker.Calls[i]
		c.receive(Piece{Part: ResultPart, Result: r}, r.ResultBytes+r.Attachments*attachmentBytes)
	}
}

func (c *context) receivePrompts(s *Step) {
	for i := range s.Prompts {
		prompt := &s.Prompts[i]
		bytes := prompt.Bytes + prompt.Attachments*attachmentBytes
		if prompt.Injected {
			c.receive(Piece{Part: PromptPart, Item: injected}, bytes-c.instructionsIn(prompt))
		} else {
			c.receive(Piece{Part: PromptPart, Item: userText}, bytes)
		}
	}
	c.receive(Piece{Part: PromptPart, Item: injected}, s.InjectedBytes)
}

func (c *context) arrivedBytes() int64 { return bytesOf(c.arrivals) }

func bytesOf(arrivals []arrival) (bytes int64) {
	for i := range arrivals {
		bytes += arrivals[i].bytes
	}
	return bytes
}

// admit shares the rest of the prompt among the arrivals by their bytes. If it is
// far more than they could fill, they get their usual size.
func (c *context) admit(s *Step) {
	room := s.Context() - c.tokens
	bytes := c.arrivedBytes()
	most := bytes                     // text can be this dense
	if s.Usage.CacheRead < s.Kept/2 { // but a miss suggests that something else changed
		most = bytes / 2
	}
	if room > most+wrapping*int64(len(c.arrivals)) {
		room = bytes / bytesPerToken
	}
	c.shareOut(room)
}

func (c *context) shareOut(room int64) {
	bytes := c.arrivedBytes()
	for _, a := range c.arrivals {
		a.Tokens = share(room, a.bytes, bytes)
		room -= a.Tokens
		bytes -= a.bytes
		if r := a.Result; r != nil && r.Asked+1 == c.at {
			r.Tokens = a.Tokens
			r.Until = len(c.Steps)
			if r.Tokens == 0 { // it has no piece whose leaving would end its stay
				r.Until = c.at + 1
			}
		}
		c.add(a.Piece)
	}
}

// leftOver names the growth that the reply and the arrivals do not account for.
func (s *Step) leftOver(tokens int64) Piece {
	switch {
	case s.StatesCause() && s.MissCause != "messages-changed":
		return Piece{Part: PrefixPart, Item: Unitemised, Tokens: tokens}
	case tokens <= wrapping+s.Before.LikelyOutput:
		return Piece{Part: ReplyPart, Item: replyText, Tokens: tokens}
	case s.WebSearches+s.Before.WebSearches > 0: // the provider adds what it finds, and stores omit it
		return Piece{Part: ResultPart, Item: webSearch, Tokens: tokens}
	}
	return Piece{Part: UnknownPart, Item: growth, Tokens: tokens}
}

// share gives part/whole of an amount, without overflow.
func share(amount, part, whole int64) int64 {
	switch {
	case part <= 0:
		return 0
	case part >= whole:
		return amount
	}
	return int64(float64(amount) * float64(part) / float64(whole))
}
