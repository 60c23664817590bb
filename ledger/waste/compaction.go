// Package waste prices compactions and finds avoidable spend.
package waste

import (
	"iter"
	"slices"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader"
)

// Compaction is the account of one compaction.
type Compaction struct {
	Source              string         `json:"source"`
	SessionID           string         `json:"sessionId"`
	Time                time.Time      `json:"ts"`
	PrecedingMessageID  string         `json:"precedingMessageId,omitempty"`
	TokensBeforeCompact *int64         `json:"tokensBeforeCompact,omitempty"`
	Trigger             reader.Trigger `json:"trigger"`
	Outcome             reader.Outcome `json:"outcome"`
	SummaryUSD          price.USD      `json:"summaryUsd"`
}

// Compactions accounts for every compaction that passes the filter.
func Compactions(sessions iter.Seq[*ledger.Session], filter report.Filter, prices *price.Book) []Compaction {
	accounts := []Compaction{}
	for session := range sessions {
		for i := range session.Compactions {
			event := &session.Compactions[i]
			if !filter.Compaction(event) {
				continue
			}
			account := Compaction{
				Source: session.Source, SessionID: session.ID, Time: event.Time.Time(),
				PrecedingMessageID: event.Anchor.ID, Trigger: event.Trigger, Outcome: event.Outcome,
			}
			if tokens, known := event.TokensBeforeCompact(); known {
				account.TokensBeforeCompact = &tokens
			}
			for j := range session.Turns {
				if slices.Contains(event.SummaryIDs, session.Turns[j].ID) {
					account.SummaryUSD += prices.Quote(&session.Turns[j]).USD
				}
			}
			accounts = append(accounts, account)
		}
	}
	return accounts
}
