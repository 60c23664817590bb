package dump

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/reader"
)

// commonPersonas are built into agents. Any other is named for a file of the user's.
var commonPersonas = []string{"build", "plan", "general", "explore", "general-purpose", "compaction", "title", "default", "worker", "explorer"}

// Redactor takes out of a dump what names a file, folder, command, site or person.
// A name that tells things apart becomes a code, which is the same in each dump of one ledger.
type Redactor struct {
	key []byte
	// folders has what is said of each session's.
	folders map[sessionID]folder
}

// folder has a repository's name in both fields. Any other has only a code, as its project.
type folder struct{ repo, project string }

// NewRedactor takes its key from the ledger's first entry, which no reader of such a dump has whole.
func NewRedactor(ctx context.Context, l *ledger.Ledger, home string) (*Redactor, error) {
	r := &Redactor{folders: map[sessionID]folder{}}
	return r, l.View(ctx, func(view *ledger.View) (err error) {
		for entry := range view.Entries(0) {
			dropTitle(entry)
			r.key, err = appendJSON(nil, entry)
			break
		}
		key := sha256.Sum256(r.key)
		r.key = key[:]
		r.nameFolders(view.Index(), home)
		return err
	})
}

func (r *Redactor) nameFolders(index []*ledger.Info, home string) {
	names := map[string]string{}
	for _, info := range index {
		if info.InRepo && info.Clone == info.Repo && !isHome(info.Repo, home) {
			names[info.Repo] = path.Base(filepath.ToSlash(info.Repo))
		} else if info.Remote != "" && names[info.Repo] == "" { // its folder may be any below the top
			names[info.Repo] = path.Base(info.Remote)
		}
	}
	for _, info := range index {
		f := folder{repo: names[info.Repo], project: names[info.Repo]}
		if f.repo == "" {
			f.project = info.Repo
			r.hide(&f.project)
		}
		r.folders[sessionID{info.Source, info.ID}] = f
		r.folders[sessionID{info.Source, info.StoredID()}] = f
	}
}

// isHome knows other machines' by where they are. People keep their settings in a repository there.
func isHome(folder, home string) bool {
	parent := strings.ToLower(path.Base(path.Dir(filepath.ToSlash(folder))))
	return parent == "home" || parent == "users" || ledger.WindowsKey(folder) == ledger.WindowsKey(home)
}

func (r *Redactor) mac(text string) [sha256.Size]byte {
	hash := hmac.New(sha256.New, r.key)
	hash.Write([]byte(text))
	return [sha256.Size]byte(hash.Sum(nil))
}

func (r *Redactor) sum(text string) uint64 {
	mac := r.mac(text)
	return binary.BigEndian.Uint64(mac[:])
}

// hide puts a code in place of each name.
func (r *Redactor) hide(names ...*string) {
	for _, name := range names {
		if *name != "" {
			*name = ledger.Code(r.mac(*name))
		}
	}
}

// hideIDs takes those of sessions.
func hideIDs(ids ...*string) {
	for _, id := range ids {
		*id = ledger.NamelessID(*id)
	}
}

// rehash keeps a guess at a text from being checked against its hash.
func (r *Redactor) rehash(hashes ...*reader.Hash) {
	for _, hash := range hashes {
		if *hash != 0 {
			*hash = reader.Hash(r.sum(fmt.Sprint(uint64(*hash))))
		}
	}
}

func (r *Redactor) persona(name *string) {
	if !slices.Contains(commonPersonas, strings.ToLower(*name)) {
		r.hide(name)
	}
}

// model keeps the names that a price goes by. A provider may be named for its
// host, and a local model for its file.
func (r *Redactor) model(provider, model *string) {
	if strings.ContainsAny(*provider, ".:") {
		r.hide(provider)
	}
	if path.IsAbs(*model) || strings.Contains(*model, `\`) || strings.HasPrefix(*model, "~") || strings.HasSuffix(*model, ".gguf") {
		r.hide(model)
	}
}

// entry also drops what a later burn added, which could be anything.
func (r *Redactor) entry(e *ledger.Entry) {
	r.hide(&e.Host)
	r.rehash(&e.Log.ID)
	e.Extra, e.ExtraDetails = "", ""
	if s := e.Session; s != nil {
		f := r.folders[sessionID{e.Source, e.SessionID}]
		s.Repo, s.Project = f.repo, f.project
		s.Title, s.Remote, s.Extra = "", "", ""
		hideIDs(&s.ParentID)
	}
	hideIDs(&e.SessionID, &e.Scope)
	for i := range e.Turns {
		turn := &e.Turns[i]
		turn.Extra = ""
		r.persona(&turn.Agent)
		r.model(&turn.Provider, &turn.Model)
	}
	for i := range e.Compactions {
		event := &e.Compactions[i]
		event.Extra = ""
		r.model(&event.Anchor.Provider, &event.Anchor.Model)
	}
	for i := range e.Totals {
		total := &e.Totals[i]
		total.Extra = ""
		model := total.Model
		r.model(&total.Provider, &total.Model)
		if total.Model != model {
			total.ID = strings.ReplaceAll(total.ID, model, total.Model)
		}
	}
	r.details(&e.Batch)
}

func (r *Redactor) details(b *reader.Batch) {
	for i := range b.Prompts {
		b.Prompts[i].Extra = ""
		r.changes(b.Prompts[i].Changes)
	}
	for i := range b.ToolCalls {
		r.toolCall(&b.ToolCalls[i])
	}
	b.Facts = slices.DeleteFunc(b.Facts, func(fact reader.Fact) bool { return fact.Kind != reader.Branch && fact.Kind != reader.Account })
	for i := range b.Facts {
		b.Facts[i].Extra = ""
	}
	for i := range b.Limits {
		b.Limits[i].Extra = ""
	}
	for i := range b.Prefix {
		part := &b.Prefix[i]
		part.Extra = ""
		r.hide(&part.ID, &part.Name)
	}
	for i := range b.Verdicts {
		r.verdict(&b.Verdicts[i])
	}
}

// verdict hides the commits, which lead to their authors. A commit's code must be hexadecimal.
func (r *Redactor) verdict(verdict *reader.Verdict) {
	verdict.Extra = ""
	for i := range verdict.Shares {
		if commit := &verdict.Shares[i].Commit; *commit != "" {
			*commit = fmt.Sprintf("%012x", r.sum(*commit)>>16)
		}
	}
}

func (r *Redactor) toolCall(call *reader.ToolCall) {
	call.Extra = ""
	hideIDs(&call.ChildID)
	if call.Kind == reader.Subagent {
		r.persona(&call.Target)
	} else {
		r.hide(&call.Target)
	}
	// Some agents put a tool's name, and so its server's or subagent's, in the call's id.
	isUsers := call.Kind == reader.Other || call.Kind == reader.Subagent
	if message, rest, has := strings.Cut(call.ID, "#"); has && isUsers && strings.Contains(rest, call.Name) {
		r.hide(&rest)
		call.ID = message + "#" + rest
	}
	call.Name = string(call.Kind)
	r.hide(&call.Place)
	r.rehash(&call.ArgsHash, &call.ResultHash, &call.OldHash, &call.NewHash)
	r.changes(call.Changes)
}

func (r *Redactor) changes(changes []reader.FileChange) {
	for i := range changes {
		r.hide(&changes[i].Path)
		changes[i].Hunks = nil
		changes[i].Marks = ""
	}
}

func (r *Redactor) row(flat *row) {
	f := r.folders[sessionID{flat.Source, flat.SessionID}]
	flat.Repo, flat.Project = cmp.Or(f.repo, f.project), f.project
	if code := ledger.NamelessID(flat.SessionID); code != flat.SessionID {
		flat.yieldToPlain(code)
	}
	hideIDs(&flat.SessionID, &flat.ParentID)
	r.hide(&flat.Host)
	r.persona(&flat.Agent)
	r.model(&flat.Provider, &flat.Model)
}
