package live

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/budget"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// DefaultNotice is what one prompt may cost before burn says so.
const DefaultNotice price.USD = 5

// Brake says when to speak of a running prompt, and when to stop it.
type Brake struct {
	// NoticeUSD and PromptUSD are costs of one prompt. Zero means never.
	NoticeUSD, PromptUSD price.USD
	// Budgets stops the work that an exceeded budget covers.
	Budgets bool
}

// Stops reports whether the user has set it to stop anything.
func (b Brake) Stops() bool { return b.PromptUSD > 0 || b.Budgets }

// halt is a reason to stop.
type halt struct {
	// cause is kept in the ledger, and so is in dollars. said is what the user is told, and wayOn how they go on.
	cause, said, wayOn string
	byBudget           bool
}

// haltOf gives nil while the session may go on.
func (w *Watcher) haltOf(s *Session) *halt {
	if w.Brake.Budgets {
		budgets := w.budgets(s)
		if at := slices.IndexFunc(budgets, func(b budget.Budget) bool { return b.Over }); at >= 0 {
			b := &budgets[at]
			return &halt{
				cause:    fmt.Sprintf("The %s budget was exceeded: $%.2f of $%.2f.", b.Title(), b.SpentUSD, b.LimitUSD),
				said:     b.Sentence(),
				wayOn:    "To go on, raise the budget in burn's settings, or take budgets = true out of [brake].",
				byBudget: true,
			}
		}
	}
	if !s.hasCost(w.Brake.PromptUSD) || w.Folder.has(s.wentOn()...) {
		return nil
	}
	return &halt{
		cause: fmt.Sprintf("The prompt cost $%.2f, and the limit was $%.2f.", s.spend.Prompt.USD(), w.Brake.PromptUSD),
		said:  s.describePrompt() + " The limit is " + words.USD(w.Brake.PromptUSD) + ".",
		wayOn: "To go on, send another prompt, which may cost as much again.",
	}
}

func (s *Session) hasCost(amount price.USD) bool { return amount > 0 && s.spend.Prompt.USD() >= amount }

// wentOn is the mark of a prompt that was typed after a stop. It holds until the
// log has another call, since Claude Code may run a tool before it logs the prompt.
func (s *Session) wentOn() []any { return []any{"went on", s.source, s.id, s.LastCall} }

// isAboutToStop reports whether two more calls like the last would pass a limit.
// After a quick tool, the call that asked for it is not yet in Claude Code's log.
func (w *Watcher) isAboutToStop(s *Session) bool {
	next := 2 * s.LastUSD
	passes := func(b budget.Budget) bool { return b.SpentUSD+next > b.LimitUSD }
	return w.Brake.PromptUSD > 0 && s.spend.Prompt.USD()+next >= w.Brake.PromptUSD || w.Brake.Budgets && slices.ContainsFunc(w.budgets(s), passes)
}

// midPrompt answers the events between one call to the model and the next.
func (w *Watcher) midPrompt(ctx context.Context, s *Session, watched bool) Reply {
	hook := w.hookOf(s.stated)
	if hook.LogLag > 0 && w.isAboutToStop(s) {
		time.Sleep(hook.LogLag)
		s = w.Follow(ctx, s.stated)
	}
	if len(w.Budgets) > 0 || s.behind { // an ingest brings what other sessions are spending
		w.feedNowAndThen(s)
	}
	h := w.haltOf(s)
	switch {
	case h != nil && hook.CannotStop == "":
		w.record(s, reader.Stopped, s.Prompt.At, h)
		return Reply{Continue: new(false), StopReason: "burn stopped here. " + h.said + " " + h.wayOn}
	case !watched:
		return Reply{}
	case h == nil:
		return notify(append(w.promptNotices(s), w.budgetNotices(s)...))
	case w.Folder.once("over", s.source, s.id, s.Prompt.At):
		return notify([]string{h.said, hook.CannotStop})
	}
	return Reply{}
}

// refuse gives the reason why a prompt may not be sent, or "".
func (w *Watcher) refuse(s *Session) string {
	h := w.haltOf(s)
	switch {
	case h == nil:
		return ""
	case !w.isFromUser(s.stated):
		w.record(s, reader.Stopped, s.Prompt.At, h)
		return "burn stopped here. " + h.said + " " + h.wayOn
	case h.byBudget:
		w.record(s, reader.Refused, reader.Millis(w.Now.UnixMilli()), h)
		return "burn did not send this prompt. " + h.said + " " + h.wayOn
	}
	w.Folder.once(s.wentOn()...)
	return ""
}

// record leaves one fact for each prompt, however many of its subagents are stopped.
func (w *Watcher) record(s *Session, kind reader.FactKind, prompt reader.Millis, h *halt) {
	if !w.Folder.once(kind, s.source, s.id, prompt) {
		return
	}
	identity := reader.Identity{ID: fmt.Sprint(kind, "@", prompt), Time: max(reader.Millis(w.Now.UnixMilli()), prompt)}
	spooled := Spooled{Source: s.source, SessionID: s.id, Stop: reader.Fact{Identity: identity, Kind: kind, Value: h.cause}}
	_ = save(w.Folder.spoolPath(&spooled), spooled) // the stop matters more than the record of it
	w.Feed(s.stated)
}

// promptNotices speaks once for each prompt.
func (w *Watcher) promptNotices(s *Session) (notices []string) {
	if s.hasCost(w.Brake.NoticeUSD) && w.Folder.once("dear", s.source, s.id, s.Prompt.At) {
		notices = append(notices, s.describePrompt(), "Esc stops it.")
	}
	if w.Brake.Stops() && s.spend.Prompt.UnpricedTurns > 0 && w.Folder.once("unpriced", s.source, s.id) {
		notices = append(notices, "The brake cannot count this session's turns that have no price; see `burn prices`.")
	}
	return notices
}
