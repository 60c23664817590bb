package live

import (
	"slices"
	"strings"
	"time"

	"github.com/burn/burn/reader"
)

// hookOf gives what is known of the agent that calls.
func (w *Watcher) hookOf(in *Input) reader.Hook { return w.Agents.Named(in.Source()).Agent().Hook }

// isTyped leaves out the prompts that nobody would send again. It may wait for the log.
func (w *Watcher) isTyped(in *Input) bool {
	hook := w.hookOf(in)
	switch {
	case in.hasMachineTag():
		return false
	case in.Sender != "":
		return in.Sender == "user"
	}
	time.Sleep(hook.LogLag)
	return hook.IsScheduled == nil || !hook.IsScheduled(in.Log)
}

// isFromUser also takes a prompt that the user's own program sent.
func (w *Watcher) isFromUser(in *Input) bool {
	return in.Sender == "sdk" && !in.hasMachineTag() || w.isTyped(in)
}

func (in *Input) hasMachineTag() bool {
	return slices.ContainsFunc(reader.MachineTags, func(tag string) bool { return strings.HasPrefix(strings.TrimSpace(in.Prompt), tag) })
}

// isWatched reports whether a person would see a notice.
func (w *Watcher) isWatched(in *Input) bool {
	if in.AgentID != "" || in.Event == BeforeCall { // that comes from OpenCode's server, which has no screen
		return false
	}
	isHeadless := w.hookOf(in).IsHeadless
	return isHeadless == nil || !isHeadless(in.Log)
}
