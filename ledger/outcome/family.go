package outcome

import (
	"cmp"
	"slices"
	"sort"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

// family is a session with its subagents at any depth, whose work counts in its prompts.
type family struct {
	// members has the session first.
	members []*member
	prompts []*prompt
}

// prompt is what one typed prompt did, and what became of it.
type prompt struct {
	start reader.Millis
	acts  []*act
	edits []*edit
	// writers has the lines that each turn wrote.
	writers []writer
	// mayHaveEdited means that nothing shows whether it did.
	mayHaveEdited bool
	// wroteUnseen means that it did edit, by a command or a tool whose lines the store lacks.
	wroteUnseen bool
	stored      *reader.Verdict
	// shares is nil if it goes with the next edit.
	shares []profile.Share
}

type writer struct {
	*member
	turn  string
	lines int
}

// loadFamilies gives those that some sessions belong to.
func loadFamilies(source profile.Source, sessions []*ledger.Info) (families []*family) {
	headOf := ledger.FamiliesOf(source.Index()).Root
	byHead := map[*ledger.Info]*family{}
	for _, info := range sessions {
		byHead[headOf(info)] = &family{}
	}
	wanted := func(info *ledger.Info) bool { return byHead[headOf(info)] != nil }
	source.Look(ledger.Query{Match: wanted, Details: wanted, Lifetime: ledger.DuringLook}, func(session *ledger.Session) func() {
		m := newMember(session)
		return func() {
			f := byHead[headOf(m.Info)]
			if headOf(m.Info) == m.Info {
				f.members = slices.Insert(f.members, 0, m)
				families = append(families, f)
			} else {
				f.members = append(f.members, m)
			}
		}
	})
	for _, f := range families {
		f.gather()
	}
	return families
}

// gather puts what the members did into the prompts.
func (f *family) gather() {
	head := f.members[0]
	for _, start := range head.starts {
		f.prompts = append(f.prompts, &prompt{start: start})
	}
	for i := range head.verdicts {
		f.prompts[placeAt(head.starts, head.verdicts[i].Time)].stored = &head.verdicts[i]
	}
	var acts []*act
	for _, m := range f.members {
		for i := range m.acts {
			acts = append(acts, &m.acts[i])
		}
	}
	slices.SortStableFunc(acts, func(a, b *act) int { return cmp.Compare(a.time, b.time) })
	var lastRewrite reader.Millis
	for _, a := range acts {
		// A subagent that outlasts its parent's prompt stays with it.
		began := a.starts[placeAt(a.starts, a.time)]
		f.prompts[placeAt(head.starts, began)].add(a)
		if a.effect == reader.WritesFiles && a.target == "" {
			lastRewrite = a.time
		}
	}
	for _, p := range f.prompts {
		p.settle(lastRewrite)
	}
}

// placeAt finds the last of some starts that is not after a time, or else the first.
func placeAt(starts []reader.Millis, at reader.Millis) int {
	return sort.Search(len(starts)-1, func(i int) bool { return starts[i+1] > at })
}

// addWork gives each prompt that proved nothing the shares of the next that did.
func (f *family) addWork(work map[*ledger.Info]*profile.Work) {
	shares := make([][]profile.Share, len(f.prompts))
	next := whole(reader.NoEdits)
	for i, p := range slices.Backward(f.prompts) {
		switch {
		case p.shares != nil:
			next = p.shares
		case p.mayHaveEdited && next[0].Outcome == reader.NoEdits:
			next = whole(reader.UnknownFate)
		}
		shares[i] = next
	}
	for _, m := range f.members {
		own := &profile.Work{Wrote: map[string]float64{}}
		for _, start := range m.starts {
			own.Spans = append(own.Spans, profile.Span{From: start, Shares: shares[placeAt(f.members[0].starts, start)]})
		}
		work[m.Info] = own
	}
	for _, p := range f.prompts {
		all := 0
		for _, w := range p.writers {
			all += w.lines
		}
		for i := 0; p.shares != nil && i < len(p.writers); i++ {
			w := p.writers[i]
			work[w.Info].Wrote[w.turn] += float64(w.lines) / float64(all)
		}
	}
}

func whole(outcome reader.Fate) []profile.Share {
	return []profile.Share{{Share: reader.Share{Outcome: outcome, Lines: 1}}}
}
