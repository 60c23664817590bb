package query

import (
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// search keeps the rows that have every word. It reads the stores only for the
// sessions whose title and branches do not have them all.
func (q *question) search(rows []report.Session, wanted []string) (SessionList, error) {
	lacking := q.lackingInLedger(mapped(wanted, strings.ToLower))
	var undecided []SessionName
	for _, row := range rows {
		if name := (SessionName{row.Source, row.ID}); len(lacking[name]) > 0 {
			undecided = append(undecided, name)
		}
	}
	list := SessionList{Excerpts: map[SessionName]string{}}
	excerpt := inspect.NewExcerpter(q.service.Home)
	read := map[SessionName]bool{}
	err := q.readPrompts(undecided, func(name SessionName, prompts []inspect.Said) {
		read[name] = true
		for _, prompt := range prompts {
			left := without(lacking[name], prompt.Text)
			if len(left) < len(lacking[name]) && list.Excerpts[name] == "" {
				list.Excerpts[name] = excerpt.Around(prompt.Text, lacking[name])
			}
			lacking[name] = left
		}
	})
	if unread := len(undecided) - len(read); unread > 0 {
		q.note("only titles and branches were searched in %s whose text is not in this machine's stores", words.Plural(unread, "session"))
	}
	list.Sessions = slices.DeleteFunc(rows, func(row report.Session) bool { return len(lacking[SessionName{row.Source, row.ID}]) > 0 })
	flatten(list.Sessions)
	return list, err
}

// lackingInLedger gives, for each session in scope, the words that are not in its title or branches.
func (q *question) lackingInLedger(wanted []string) map[SessionName][]string {
	lacking := map[SessionName][]string{}
	q.Profile.Scan(profile.Each(false, func(session *profile.Session) {
		left := without(wanted, session.Title)
		for _, fact := range session.Facts {
			if fact.Kind == reader.Branch {
				left = without(left, fact.Value)
			}
		}
		lacking[nameOf(session.Info)] = left
	}))
	return lacking
}

// without leaves out the words, which are in lower case, that the text has.
func without(wanted []string, text string) []string {
	text = strings.ToLower(text)
	return slices.DeleteFunc(slices.Clone(wanted), func(word string) bool { return strings.Contains(text, word) })
}
