package query

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/burn/burn/cli/internal/clones"
	"github.com/burn/burn/ledger/outcome"
	"github.com/burn/burn/ledger/profile"
)

// How long git may take for outcomes, and where they are only a part of the answer.
const (
	gitPatience      = 5 * time.Minute
	gitPatienceAside = 5 * time.Second
)

// follow lets the question's profile ask about outcomes. No repository is looked at until it does.
func (q *question) follow(patience time.Duration) (stop func()) {
	ctx, stop := context.WithTimeout(q.ctx, patience)
	q.disk = q.service.clones().Look(ctx)
	q.follower = &outcome.Follower{Disk: q.disk, Host: q.service.Host}
	q.Profile.WorkOf = q.follower.WorkOf
	return stop
}

func (s *Service) clones() clones.Folder {
	return clones.Folder(filepath.Join(string(s.live()), "commits"))
}

// keepVerdicts stores what the question has found out, unless that would mean
// waiting for the ledger or changing its format. Any later look finds it again.
func (q *question) keepVerdicts() error {
	news := q.follower.News()
	if len(news) == 0 || q.Status.NeedsUpgrade() {
		return nil
	}
	return q.service.Impatient(time.Second/4).store(q.ctx, news)
}

func (q *question) noteUnreadClones() {
	for _, problem := range q.disk.Problems {
		q.note("%v", problem)
	}
	if q.disk.Unfinished {
		q.note("git was slow, so some outcomes are not known yet; ask again to go on from there")
	}
}

// KeepOutcomes stores those that may have changed, for someone who never asks before
// deleting a clone. If nothing has changed, it runs no git and reads no session.
func (s *Service) KeepOutcomes(ctx context.Context) error {
	last := s.clones().Watch()
	status, err := s.Status(ctx)
	if err != nil || status.NeedsUpgrade() || last.Holds(status.Entries) {
		return err
	}
	claim := s.clones().Claim()
	if claim == nil {
		return nil
	}
	defer claim.Close()
	_, _, err = ask(ctx, s, Scope{}, func(q *question) (any, error) {
		due, next := q.disk.Due(last, q.Index(), q.Now)
		q.follower.Follow(q, due)
		if err := cmp.Or(q.snapshot.Err(), q.keepVerdicts()); err != nil || q.disk.Unfinished {
			return nil, err
		}
		next.Entries = q.Status.Entries
		return nil, s.clones().Save(next)
	})
	return err
}

// pickCommits takes the start of a hash, or whatever git makes of a name in the current folder.
func (q *question) pickCommits(values []string) (picked []string, err error) {
	labels := q.labelsOf(profile.ByCommit)
	for _, value := range values {
		for name := range strings.SplitSeq(value, ",") {
			commits, err := q.commitsNamed(strings.TrimSpace(name), labels)
			if err != nil {
				return nil, fmt.Errorf("cannot list the commits in %q: %w", name, err)
			}
			picked = append(picked, commits...)
		}
	}
	return picked, nil
}

// commitsNamed fails only for a range, whose cost would otherwise pass for zero.
func (q *question) commitsNamed(name string, labels []string) ([]string, error) {
	const shortest = 4
	begins := func(label string) bool {
		return len(name) >= shortest && strings.HasPrefix(label, strings.ToLower(name))
	}
	if commits := matching(labels, begins); len(commits) > 0 {
		return commits, nil
	}
	commits, err := q.disk.CheckoutOf(q.Scope.Folder).Resolve(q.ctx, name)
	if err == nil || strings.Contains(name, "..") {
		return commits, err
	}
	q.note("no commit matches %q; `burn summary --by commit` lists them", name)
	q.markUnmatched(profile.ByCommit, name)
	return nil, nil
}
