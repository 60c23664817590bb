package live

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// The hook events that burn acts on.
const (
	SessionStart = "SessionStart"
	PromptSent   = "UserPromptSubmit"
	// ToolsRan is Claude Code's, once for each call to the model. ToolRan is Codex's.
	ToolsRan = "PostToolBatch"
	ToolRan  = "PostToolUse"
	// BeforeCall comes from burn's plugin for OpenCode.
	BeforeCall = "BeforeCall"
	Stop       = "Stop"
	SessionEnd = "SessionEnd"
)

// paybackTurns is how soon a compaction must pay for itself to be worth a notice.
const paybackTurns = 10

// Reply is a hook's output. Agents show these fields to the user. Only StopReason also reaches the model.
type Reply struct {
	Decision   string `json:"decision,omitempty"`
	Reason     string `json:"reason,omitempty"`
	Message    string `json:"systemMessage,omitempty"`
	Continue   *bool  `json:"continue,omitempty"`
	StopReason string `json:"stopReason,omitempty"`
}

func notify(notices []string) Reply {
	if len(notices) == 0 {
		return Reply{}
	}
	return Reply{Message: "burn: " + strings.Join(notices, " ")}
}

// Answer gives the zero Reply unless there is work to stop, or something to say and a person to read it.
func (w *Watcher) Answer(ctx context.Context, in *Input) Reply {
	if in.Event == SessionStart || in.Event == Stop || in.Event == SessionEnd {
		w.Feed(in)
	}
	// On other events, Claude Code may pass any output on to the model.
	isMidPrompt := in.Event == ToolsRan || in.Event == ToolRan || in.Event == BeforeCall
	if !isMidPrompt && in.Event != SessionStart && in.Event != PromptSent && in.Event != Stop {
		return Reply{}
	}
	watched := w.isWatched(in)
	if !watched && !w.Brake.Stops() {
		return Reply{}
	}
	s := w.Follow(ctx, in)
	watched = watched && !s.Conversation.Subagent
	if isMidPrompt {
		return w.midPrompt(ctx, s, watched)
	}
	if in.Event == PromptSent {
		if reason := w.refuse(s); reason != "" {
			return Reply{Decision: "block", Reason: reason}
		}
	}
	if !watched {
		return Reply{}
	}
	return w.betweenPrompts(s)
}

func (w *Watcher) betweenPrompts(s *Session) Reply {
	in := s.stated
	var notices []string
	// A machine's prompt does not use up the pause's one warning.
	if in.Event == PromptSent && w.isColdAndCostly(s) && w.isTyped(in) && w.isNewPause(s) {
		if !s.Conversation.mayBeKept(w.Now) {
			return Reply{Decision: "block", Reason: "burn: " + w.describeCold(s) + " " + w.hookOf(in).AfterHold}
		}
		notices = append(notices, w.describeCold(s))
	}
	if in.Event == PromptSent && in.hasMachineTag() { // what a subagent's hook says is not shown
		notices = append(notices, w.promptNotices(s)...)
	}
	notices = append(notices, w.budgetNotices(s)...)
	// After a compaction, a session starts again before its log says so.
	if in.Event != SessionStart {
		notices = append(notices, w.compactionNotices(s)...)
	}
	return notify(notices)
}

// Notice is for an agent in which no prompt can be held, and so also warns of a cold cache.
func (w *Watcher) Notice(s *Session) string {
	if s.Conversation.Subagent {
		return ""
	}
	notices := append(w.budgetNotices(s), w.compactionNotices(s)...)
	if w.isColdAndCostly(s) && w.isNewPause(s) {
		notices = append(notices, w.describeCold(s)+" /new is free.")
	}
	return strings.Join(notices, " ")
}

func (w *Watcher) isCold(c *conversation) bool {
	lapses, _ := c.lapses()
	return c.size() > 0 && c.Life > 0 && !w.Now.Before(lapses)
}

func (w *Watcher) resendCost(c *conversation) price.USD {
	return c.rates(w.Prices, w.Now).Cost(&reader.Usage{CacheWrite: c.size()}, 0)
}

func (w *Watcher) isColdAndCostly(s *Session) bool {
	return w.isCold(&s.Conversation) && w.resendCost(&s.Conversation) >= w.HoldOver
}

// isNewPause is true once for each pause.
func (w *Watcher) isNewPause(s *Session) bool {
	return w.Folder.once("pause", s.source, s.id, s.Conversation.Time)
}

func (w *Watcher) describeCold(s *Session) string {
	c := &s.Conversation
	lapsed := "has lapsed"
	if _, surely := c.lapses(); !surely {
		lapsed = "has probably lapsed"
	}
	return fmt.Sprintf("After %s the cache %s. Going on re-sends %s tokens for %s.",
		words.Span(w.Now.Sub(c.Time.Time())), lapsed, words.Tokens(c.size()), words.USD(w.resendCost(c)))
}

// compactionNotices speaks once between one compaction and the next.
func (w *Watcher) compactionNotices(s *Session) []string {
	c := &s.Conversation
	if c.size() == 0 || w.isCold(c) {
		return nil
	}
	adviser := w.Agents.Advisers()[s.source]
	cost, saving := replay.CompactOnce(c.size(), c.Prefix, c.rates(w.Prices, w.Now), adviser != nil && adviser.CachesSummaries())
	pays := saving > 0 && cost <= saving*paybackTurns
	if !pays || !w.Folder.once("compact", s.source, s.id, c.CompactedAt) {
		return nil
	}
	return []string{fmt.Sprintf("At %s tokens, /compact would pay for itself in about %s: it costs about %s, and saves %s on each.",
		words.Tokens(c.size()), words.Plural(int(math.Ceil(float64(cost/saving))), "turn"), words.USD(cost), words.Rate(saving))}
}
