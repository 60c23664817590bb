package claude

import (
	"slices"
	"strings"

	"github.com/burn/burn/reader"
)

// A response's rows share a message id. Anthropic's ids are unique, but a
// gateway may give every response the same one, or count from 1 whenever it starts.
const (
	// reuseMark joins a reused id to the id of the response's first row.
	reuseMark = "~"
	// shortestUniqueID is a little under the length of Anthropic's.
	shortestUniqueID = 20
	// maxRemembered is how many of a conversation's first weak ids are watched for.
	maxRemembered = 32
)

// continuedResponse gives the recent response that the row adds to, or nil.
func (s step) continuedResponse(messageID string, counts bill) *response {
	for i := len(s.Recent) - 1; i >= 0; i-- {
		recent := &s.Recent[i]
		if recent.MessageID != messageID {
			continue
		}
		if writtenAgain := s.at < recent.LastRow; writtenAgain || !s.beginsAnother(recent, counts) {
			return recent
		}
		s.noteReuse(recent)
		return nil
	}
	return nil
}

// beginsAnother reports whether the row has the response's id but is no part of it.
func (s step) beginsAnother(earlier *response, counts bill) bool {
	r := s.row
	switch {
	case r.RequestID != "" && earlier.RequestID != "":
		return r.RequestID != earlier.RequestID && (earlier.Answered || s.differs(earlier, counts))
	case earlier.Prompted:
		return s.at > earlier.LastRow || s.differs(earlier, counts)
	case !earlier.Answered:
		return false
	case !earlier.Stopped && r.Message.StopReason != "": // the final row, after a tool that ran meanwhile
		return false
	}
	// The rows of parallel tool calls have results between them, but repeat the counts.
	return s.differs(earlier, counts) || earlier.Stopped && r.Message.StopReason == ""
}

func (s step) differs(earlier *response, counts bill) bool {
	known := billOf(&earlier.Turn)
	if earlier.Stopped && counts.Total() > 0 {
		return counts.Usage != known.Usage
	}
	return counts.Context() > 0 && known.Context() > 0 && counts.Context() != known.Context()
}

func (s step) noteReuse(earlier *response) {
	s.ReusesIDs = true
	s.WeakIDs = nil
	if !earlier.Turn.WeakKey {
		earlier.Turn.WeakKey = true
		s.putTurn(earlier)
	}
}

func (s step) newResponse(messageID, agent string) response {
	r := s.row
	identity := s.identity(messageID)
	weak := len(messageID) < shortestUniqueID || !strings.HasPrefix(r.RequestID, "req_")
	// A side question replays its parent's rows, and need not keep their times.
	identity.WeakKey = s.ReusesIDs || weak && !strings.HasPrefix(s.ID, "aside_question")
	// A row from before the latest response is one that has been written again.
	last := s.lastResponse()
	isLater := last != nil && s.at >= last.LastRow
	if weak && isLater && slices.Contains(s.WeakIDs, identity.Key) {
		s.ReusesIDs = true
	}
	switch {
	case s.ReusesIDs && isLater:
		identity.ID += reuseMark + s.rowID()
	case weak && len(s.WeakIDs) < maxRemembered:
		s.WeakIDs = append(s.WeakIDs, identity.Key)
	}
	return response{
		MessageID: messageID, RequestID: r.RequestID,
		Turn: reader.Turn{Identity: identity, Provider: provider, Model: r.Message.Model, Agent: agent, InjectedBytes: s.Injected},
	}
}

// isUnique is false for the seven hexadecimal digits that early releases gave a subagent.
func isUnique(agentID string) bool { return len(agentID) > 8 }
