package pi

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// A subagent's calls may be in a log of its own, listed in its parent's tool
// result, or only summed there. What the result has is a copy, with a key that the
// log's first call claims. So it counts only while the ledger lacks that log.

type run struct {
	Agent    string    `json:"agent"`
	Index    int       `json:"index"`
	Model    string    `json:"model"`
	Messages []message `json:"messages"`
	Usage    *sum      `json:"usage"`
	Log      string    `json:"sessionFile"`

	// These are oh-my-pi's.
	Name          string        `json:"id"`
	ResolvedModel string        `json:"resolvedModel"`
	Calls         jsonrec.Count `json:"requests"`
}

// runsIn gives the runs, each with the log that it has or would have.
func (p *parser) runsIn(d *details, identity reader.Identity) (runs []run) {
	for _, r := range d.Runs {
		if r.Usage != nil && !r.Usage.Input.Valid {
			r.Usage = nil
		}
		switch {
		case r.Agent == "" && r.Model == "" && r.Log == "" && r.Messages == nil: // any tool may have "results"
			continue
		case r.Log != "":
		case d.RunID != "":
			r.Log = filepath.Join(folderOf(p.Path), d.RunID, "run-"+strconv.Itoa(r.Index), "session"+extension)
		case r.Name != "" && r.Agent != "" && identity.Origin == reader.Copy:
			continue // its log is named after the session that this was copied from
		case r.Name != "" && r.Agent != "":
			r.Log = filepath.Join(folderOf(p.Path), r.Name+extension)
		}
		runs = append(runs, r)
	}
	for _, finished := range d.Finished {
		runs = append(runs, finished.Runs...)
	}
	return runs
}

func (p *parser) firstChild(runs []run) string {
	if len(runs) == 0 || runs[0].Log == "" {
		return ""
	}
	return idInHeader(here(p.Path, runs[0].Log))
}

// billRuns takes each run, and then whatever the result's own usage has beyond them.
func (p *parser) billRuns(runs []run, m *message, d *details, entry reader.Identity) (err error) {
	var billed reader.Turn
	listed := 0
	if len(runs) > 0 && m.Usage != nil && !slices.ContainsFunc(runs, func(r run) bool { return r.Usage != nil || r.Messages != nil }) {
		runs = []run{allAsOne(runs, m.Usage)}
	}
	for i := range runs {
		r := &runs[i]
		calls, listErr := p.billListed(r, entry, &listed)
		if len(calls) == 0 {
			calls, listErr = p.billSum(r, within(entry, -1-i, 0))
		}
		err = cmp.Or(err, listErr)
		for j := range calls {
			billed.Usage.Add(calls[j].Usage)
			billed.RecordedUSD += calls[j].RecordedUSD
		}
	}
	if m.Usage == nil {
		return err
	}
	rest := p.aside(entry, cmp.Or(m.Model, d.Model), m.Usage)
	rest.Provider = cmp.Or(m.Provider, rest.Provider)
	if m.Model != "" {
		rest.Model = m.Model
	}
	err = cmp.Or(err, m.Usage.charge(&rest))
	if billed.Usage.Total() > 0 {
		rest.Usage = rest.Usage.WithoutReasoning().Beyond(billed.Usage.WithoutReasoning())
		rest.RecordedUSD = max(0, rest.RecordedUSD-billed.RecordedUSD)
		p.Withdraw(entry.ID) // version 1 made one turn of the whole
	}
	p.Bill(&rest)
	return err
}

// allAsOne is for runs that have only one sum between them.
func allAsOne(runs []run, total *usage) run {
	all := runs[0]
	all.Usage = &sum{usage: *total}
	if slices.ContainsFunc(runs, func(r run) bool { return r.Model != all.Model }) {
		all.Model = ""
	}
	return all
}

// aside starts a turn for calls that a tool made. If they name no model, their
// cost is better than a guess at one.
func (p *parser) aside(identity reader.Identity, model string, u *usage) reader.Turn {
	turn := reader.Turn{Identity: identity, Purpose: reader.Aside}
	turn.Provider, turn.Model, turn.Effort = splitModel(model)
	if model == "" && u.Cost.Total == 0 {
		turn.Provider = p.Provider
		turn.Model = p.Model
	}
	return turn
}

// billListed takes a run's messages, and gives the calls that have counts.
func (p *parser) billListed(r *run, entry reader.Identity, listed *int) (calls []reader.Turn, err error) {
	for i := range r.Messages {
		switch m := &r.Messages[i]; m.Role {
		case "assistant":
			*listed++
			turn := reader.Turn{Identity: r.yielding(within(entry, *listed, m.Timestamp)), Agent: r.Agent, Purpose: reader.Aside}
			err = cmp.Or(err, p.reply(m, &turn))
			if turn.Usage.Total() > 0 {
				calls = append(calls, turn)
			}
		case "toolResult":
			p.answer(m, new(detailsOf(m)), "")
		}
	}
	return calls, err
}

// billSum shares a run's sum evenly among its calls. As one call it would be
// priced as a long prompt.
func (p *parser) billSum(r *run, identity reader.Identity) (calls []reader.Turn, err error) {
	const mostCalls = 1000
	if r.Usage == nil {
		return nil, nil
	}
	whole := p.aside(r.yielding(identity), cmp.Or(r.Model, r.ResolvedModel), &r.Usage.usage)
	whole.Agent = r.Agent
	err = r.Usage.charge(&whole)
	if r.Log != "" { // a tool that waits may report one run again
		whole.ID = fmt.Sprintf("run-%016x", uint64(jsonrec.Key("", int64(whole.Key), whole.Usage.Total())))
	}
	count := max(1, min(cmp.Or(r.Usage.Calls.N, r.Calls.N), mostCalls))
	for i := range count {
		share := func(n int64) int64 { return (n + count - 1 - i) / count }
		u := whole.Usage
		call := whole
		call.ID += "#" + strconv.FormatInt(i+1, 10)
		call.Usage = reader.Usage{Input: share(u.Input), Output: share(u.Output), Reasoning: share(u.Reasoning), CacheRead: share(u.CacheRead), CacheWrite: share(u.CacheWrite)}
		call.CacheWrite1h = share(whole.CacheWrite1h)
		call.WebSearches = share(whole.WebSearches)
		call.RecordedUSD /= float64(count)
		p.Bill(&call)
		calls = append(calls, call)
	}
	return calls, err
}

// yielding makes a call of the run count only if its log does not.
func (r *run) yielding(identity reader.Identity) reader.Identity {
	if r.Log != "" {
		identity.Key = keyOfLog(r.Log)
		identity.Origin = reader.Copy
	}
	return identity
}

// within names one of the calls inside an entry.
func within(entry reader.Identity, number int, at reader.Millis) reader.Identity {
	entry.ID += "#" + strconv.Itoa(number)
	entry.Key = jsonrec.Key("", int64(entry.Key), int64(number))
	if at.Plausible() {
		entry.Time = min(entry.Time, at)
	}
	return entry
}
