package live

import (
	"cmp"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/budget"
	"github.com/burn/burn/cli/internal/limits"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// Segments names the parts of the line, in their usual order.
var Segments = []string{"session", "today", "context", "cache", "limits", "budget"}

// Line gives the status line, in at most so many columns; zero means any number.
func (w *Watcher) Line(s *Session, columns int) string {
	c := s.stated.amend(s.Conversation)
	chosen := w.Segments
	if chosen == nil {
		chosen = Segments
	}
	var pieces []piece
	for _, segment := range chosen {
		switch segment {
		case "session":
			cost := s.cost()
			pieces = append(pieces, piece{cost + " session", cost, rankSession})
			pieces = append(pieces, w.promptPieces(s)...)
		case "today":
			pieces = append(pieces, w.todayPiece(s))
		case "context":
			pieces = append(pieces, w.contextPieces(&c)...)
		case "cache":
			pieces = append(pieces, w.cachePieces(&c)...)
		case "limits":
			pieces = append(pieces, w.limitPieces(s.limits)...)
		case "budget":
			pieces = append(pieces, budgetPieces(w.budgets(s))...)
		}
	}
	return fit(pieces, columns)
}

// cost falls back on the agent's own sum where the log has no turns.
func (s *Session) cost() string {
	spend := s.spend.All
	stated, isStated := s.stated.Cost.USD.(float64)
	switch {
	case spend.Turns > spend.UnpricedTurns:
		return words.Cost(spend.Cost)
	case spend.Turns == 0 && isStated && stated >= 0:
		return words.USD(price.USD(stated))
	}
	return words.Unknown
}

// promptPieces stands in for the notice while only subagents are at work, since their hooks cannot give one.
func (w *Watcher) promptPieces(s *Session) []piece {
	if !s.hasCost(w.Brake.NoticeUSD) || s.LastCall <= s.Conversation.Time || s.spend.Prompt.Uses[forSubagents] == 0 {
		return nil
	}
	cost := words.Cost(s.spend.Prompt.Cost)
	return []piece{{cost + " this prompt", cost + " prompt", rankUrgent}}
}

func (w *Watcher) todayPiece(s *Session) piece {
	spend, whole := w.spent(wholeDay, s)
	text := words.Cost(spend.Cost) + " today"
	if !whole && spend.Turns == 0 {
		text = words.Unknown + " today"
	}
	return piece{text, text, rankToday}
}

func (w *Watcher) contextPieces(c *conversation) []piece {
	if c.size() == 0 {
		return nil
	}
	size := words.Tokens(c.size())
	cost := words.Rate(c.rates(w.Prices, w.Now).Cost(&reader.Usage{CacheRead: c.size()}, 0))
	return []piece{{size + " context, " + cost + " a turn", size + " " + cost + "/turn", rankContext}}
}

// cachePieces gives the hour and not the time left, which stays true however long the line stands.
func (w *Watcher) cachePieces(c *conversation) []piece {
	if c.size() == 0 || c.Life == 0 || c.Time == 0 {
		return nil
	}
	lapses, surely := c.lapses()
	if w.Now.Before(lapses) {
		hour := lapses.In(w.Now.Location()).Format("15:04")
		return []piece{{"cache warm until " + hour, "warm to " + hour, rankWarm}}
	}
	cold := "cold"
	if !surely {
		cold = "likely cold"
	}
	cost := words.USD(w.resendCost(c))
	return []piece{{"cache " + cold + ", " + cost + " to re-send", cold + " " + cost, rankUrgent}}
}

func (w *Watcher) limitPieces(figures []limits.Figure) []piece {
	const near = 80
	var pieces []piece
	for _, figure := range figures {
		if !figure.Holds(w.Now) {
			continue
		}
		text := strings.TrimSpace(limits.Length(figure.Minutes)+" "+figure.Name) + " " + limits.Percent(figure.Percent)
		p := piece{text, text, rankLimit}
		if figure.Percent >= near {
			p.rank = rankUrgent
		}
		if figure.Percent >= near && figure.ResetsAt != 0 {
			p.long += " until " + limits.Clock(figure.ResetsAt.Time(), w.Now)
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// budgetPieces shows only the budget that is nearest its limit.
func budgetPieces(budgets []budget.Budget) []piece {
	if len(budgets) == 0 {
		return nil
	}
	b := slices.MaxFunc(budgets, func(a, b budget.Budget) int { return cmp.Compare(a.SpentUSD/a.LimitUSD, b.SpentUSD/b.LimitUSD) })
	p := piece{b.Title() + " budget " + b.Used(), b.Title() + " " + b.Used(), rankBudget}
	if b.Threshold() > 0 {
		p.rank = rankUrgent
	}
	return []piece{p}
}
