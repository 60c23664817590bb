package codex

import (
	"cmp"
	"errors"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/release"
)

func (p *parser) sessionMeta(meta *payload) error {
	recorded := storesRecords(meta)
	parentID, role := spawnOf(meta)
	if p.ID != "" && (p.AsOf != 0 || p.ID != meta.ID) {
		// A later one with another id is an ancestor's, and opens a copy of its history.
		if meta.ID != p.ID && p.Billing.Last.ID == "" {
			p.Copying = true
			p.SkippingCopy = p.SkippingCopy || recorded && parentID != ""
		}
		if meta.ID == p.ID { // the thread has been resumed
			p.Note(p.at, reader.Branch, meta.Git.Branch)
		}
		return nil
	}
	id := cmp.Or(meta.ID, p.name.threadID)
	if id == "" {
		return errors.New("the session has no id")
	}
	created, _ := jsonl.Time(meta.Timestamp, p.at) // the line's own time will do instead
	p.Begin(id, reader.Session{ParentID: parentID, Project: meta.Cwd, Release: meta.Release})
	p.Session.Created = created
	p.Session.Remote = reader.RemoteOf(meta.Git.Remote)
	p.Agent = role
	p.Provider = meta.Provider
	p.Cwd = meta.Cwd
	p.Base = meta.Base
	p.OwnFromOrdinal = meta.OwnFromOrdinal
	p.Billing.Recorded = recorded
	p.Continues = meta.Base != nil
	p.Copying = !p.Continues && (meta.ForkedFrom != "" || meta.OwnFromOrdinal > 0)
	p.SkippingCopy = p.Copying && recorded && parentID != ""
	if p.SkippingCopy {
		p.Base = &base{LogID: cmp.Or(meta.ForkedFrom, parentID)}
	}
	p.Note(p.at, reader.Branch, meta.Git.Branch)
	p.noteSystemPrompt(meta.Instructions)
	if p.Continues && p.past != nil {
		p.revert(meta.Base.Until)
	}
	return nil
}

// storesRecords reports whether a log is known to hold token_usage_record. Its
// layout is a sign only in a build with no number, since migration gives an old log a new one.
func storesRecords(meta *payload) bool {
	if release.Within(meta.Release, "0.1", "") {
		return release.Within(meta.Release, "0.154", "")
	}
	return meta.OwnFromOrdinal > 0 || meta.Base != nil
}

// defaultRole is the type of a subagent that was not given one.
const defaultRole = "default"

// spawnOf says who started a subagent, and as what.
func spawnOf(meta *payload) (parentID, role string) {
	subagent := jsonrec.At(meta.Source, "subagent") // a built-in one has just its name
	parentID = jsonrec.TextAt(subagent, "thread_spawn.parent_thread_id")
	role = jsonrec.TextAt(subagent, "thread_spawn.agent_role")
	if parentID != "" {
		role = cmp.Or(role, defaultRole)
	}
	return cmp.Or(meta.ParentID, parentID), cmp.Or(meta.AgentRole, role, jsonrec.TextAt(subagent, "other"), jsonrec.Text(subagent))
}

func (p *parser) turnContext(context *payload) error {
	p.Model = cmp.Or(context.Model, p.Model)
	p.Effort = context.Effort
	p.Cwd = cmp.Or(context.Cwd, p.Cwd)
	p.Session.Project = cmp.Or(p.Session.Project, p.Cwd)
	p.CompactionHash = jsonrec.Text(context.CompactionHash)
	p.billOldModel()
	return nil
}

func (p *parser) settingsApplied(event *payload) error {
	if event.ThreadID == p.ID {
		p.endCopy()
	}
	p.Provider = cmp.Or(event.Settings.Provider, p.Provider)
	p.Tier = event.Settings.Tier
	if p.Tier == "default" || p.Tier == "auto" {
		p.Tier = ""
	}
	return nil
}

// named leaves out the name of an ancestor, which comes with its history.
func (p *parser) named(event *payload) error {
	if event.ThreadID == p.ID || event.ThreadID == "" && !p.Copying {
		p.Title = event.ThreadName
	}
	return nil
}

// burstGap is the longest wait, in milliseconds, between lines that are written together.
const burstGap = 2000

// inOpeningBurst reports whether the line was written as the log was created,
// as all copied history is.
func (p *parser) inOpeningBurst() bool { return !p.Paused }

// endCopy notes that the thread's own part of the log has begun.
func (p *parser) endCopy() {
	if p.Copying && p.Billing.Last.Origin != reader.Unmarked {
		p.Calls = nil
	}
	p.Copying = false
	p.SkippingCopy = false
	p.OwnFromOrdinal = 0
}

// identity leaves it to the ledger to find the original of a possible copy,
// since older logs do not say where their copies end.
func (p *parser) identity(id string, key reader.Hash) reader.Identity {
	identity := reader.Identity{ID: id, Time: p.at, Key: key}
	if p.Copying {
		identity.Origin = reader.Unmarked
	}
	return identity
}
