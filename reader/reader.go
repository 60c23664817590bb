package reader

import (
	"context"
	"path/filepath"
	"strings"
)

// Reader finds and opens the stores of one agent. It never writes to them.
type Reader interface {
	Agent() Agent
	// Find lists the stores at path, a folder or a file. A path that is missing
	// or holds nothing of this agent's gives no stores and no error.
	Find(path string) ([]Store, error)
	// Open starts a pass over a store that Find returned.
	Open(ctx context.Context, store Store) (Scanner, error)
}

// Scanner is one pass over one store.
type Scanner interface {
	// List names the store's units, and whatever it had to leave out.
	List(ctx context.Context) ([]Unit, []Skip, error)
	// Read returns what is new in a unit since the cursor, and the next cursor.
	// Damaged records go in Cursor.Skipped; an error means that the unit could
	// not be read at all. Read is called from several goroutines at once.
	Read(ctx context.Context, unit Unit, cursor Cursor) ([]Batch, Cursor, error)
	Close() error
}

// SessionScanner is a Scanner that can find one session without listing them all. It is optional.
type SessionScanner interface {
	// UnitsOf names the units that may hold the session. Reading one that does not gives no records.
	UnitsOf(sessionID string) []Unit
	// SubagentsOf gives the ids of the sessions that it started, and that have changed since a time.
	SubagentsOf(sessionID string, since Millis) []string
}

// FamilyScanner is a Scanner of one log, whose subagents' logs are not listed with it. It is optional.
type FamilyScanner interface {
	// SubagentLogs gives the logs of subagents at any depth: the known ones, and others that have changed since a time.
	SubagentLogs(known []string, since Millis) []Unit
}

// Env is what a reader may know of the machine.
type Env struct {
	Home   string
	Getenv func(name string) string
}

// InHome gives a path below the user's home, or "" on a machine without one.
func (e Env) InHome(below string) string {
	if e.Home == "" {
		return ""
	}
	return filepath.Join(e.Home, below)
}

// Expand puts the home in place of a ~ that starts a path, and reports whether there is one.
func (e Env) Expand(path string) (full string, inHome bool) {
	if path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`) {
		return e.InHome(strings.ReplaceAll(path[1:], `\`, "/")), true
	}
	return path, false
}

// Agent describes a Reader.
type Agent struct {
	// Source is the agent's name in the ledger, in lower case.
	Source  string
	Aliases []string
	// Version rises when a fix changes the records that the reader emits. Its
	// stores are then read again, and the new records supersede the old, unless
	// they are lossy or unfinished and the old are not.
	Version int
	// Rereads rises to have the stores read again when no record was wrong, as
	// for a new field. It gives the new records no precedence over the old.
	Rereads int
	// Items has, for a tool without a [ToolKind], the name that it shares with other agents' tools.
	Items map[string]string
	// Costs says what the costs that a release records show. Nil means nothing.
	Costs func(release string) CostMeaning
	// Hook is for an agent that calls burn while it runs.
	Hook Hook
	// Homes are the paths to give Find when the user names none.
	Homes []string
	// Unresolved names the variables and settings that may move a store, but
	// that do not say where to.
	Unresolved []Skip
}

// CostMeaning says what an agent's own figure for a call tells of who paid.
type CostMeaning int

// Each meaning includes those before it.
const (
	// CostIsListPrice is recorded whoever pays.
	CostIsListPrice CostMeaning = iota
	// CostIsCash is recorded only where tokens are paid for.
	CostIsCash
	// ZeroIsPlan means that a priced model is recorded at zero only inside a subscription.
	ZeroIsPlan
)

// Store is one database, folder tree or exported file.
type Store struct {
	Path string
	// Layout names the kind of store, in words fit to show.
	Layout string
	// Stamp changes whenever the store does. Zero means that there is no cheap
	// way to tell, and the store is opened on every run.
	Stamp Hash
}

// Unit is a part of a store that has its own cursor, usually one session.
type Unit struct {
	// Key is unique within the store.
	Key string
	// Stamp changes when the unit gains or loses records. Zero means unknown.
	Stamp Hash
	// Active marks a unit that may change without changing its stamp. It is
	// read on this run and the next.
	Active bool
}

// Cursor records how much of a unit has been read. It only saves work: reading
// from the zero Cursor must give the same ledger.
type Cursor struct {
	// SeenMessageIDs lists the settled messages, in conversation order.
	SeenMessageIDs []Seen
	// Open lists the ids of the messages that are still being written.
	Open []string
	// Resume is the reader's own state, such as an offset into a log.
	Resume []byte
	// Skipped is everything in the unit that is unreadable as of this cursor.
	Skipped []Skip
	// Unsettled asks for the unit to be read again even if its stamp stays put,
	// and the store's too.
	Unsettled bool
	// Watching asks for it to be read again whenever the store's stamp changes.
	Watching bool
}

// Seen is a message that need not be read again while its stamp is the same.
type Seen struct {
	ID    string
	Time  Millis
	Stamp Hash
}

// Skip names a record that could not be read. Reason never quotes the record.
type Skip struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Batch is some of one session's records.
type Batch struct {
	SessionID string `json:"sessionId"`
	// Scope is set where the id is too short to be unique: it is the id of the
	// parent session. The ledger keeps one id under two scopes apart.
	Scope string `json:"scope,omitempty"`
	// Log is set if the records come from a log, one record to a line.
	Log LogRead `json:"log,omitzero"`
	// AsOf is the session's last activity according to this store. It lets the
	// ledger tell a stale copy of a session from a newer one.
	AsOf        Millis            `json:"asOf"`
	Session     *Session          `json:"session,omitempty"`
	Turns       []Turn            `json:"turns,omitempty"`
	Compactions []CompactionEvent `json:"compactions,omitempty"`
	Prompts     []Prompt          `json:"prompts,omitempty"`
	ToolCalls   []ToolCall        `json:"toolCalls,omitempty"`
	// Undone lists the ids of messages that a revert has removed for good.
	Undone []string `json:"undone,omitempty"`

	Facts  []Fact         `json:"facts,omitempty"`
	Limits []LimitReading `json:"limits,omitempty"`
	Prefix []PrefixPart   `json:"prefix,omitempty"`
	Totals []Total        `json:"totals,omitempty"`

	Verdicts []Verdict `json:"verdicts,omitempty"`

	// Withdrawn lists the ids of records that an earlier Version of the reader
	// made, and that should not exist.
	Withdrawn []string `json:"withdrawn,omitempty"`
	// TurnsBeforePrompt counts the Turns that a log has above the last typed one
	// of Prompts. Their times do not tell, once a clock has been corrected.
	TurnsBeforePrompt int `json:"-"`
	// Folder is where the agent ran, if that may not be the session's Project. It decides which files are loaded.
	Folder string `json:"-"`
	// WrongTitle is a title that an earlier Version gave the session by mistake.
	WrongTitle string `json:"-"`
}

// LogRead says how much of a log could be read. Where one reading stumbled on
// a line that another found intact, the ledger believes the other.
type LogRead struct {
	// ID stays the same when the log is moved or compressed.
	ID Hash `json:"id"`
	// IntactLines counts the lines before the first damaged one, or all of them.
	IntactLines int64 `json:"intactLines"`
	Damaged     bool  `json:"damaged,omitempty"`
}

// Len is the number of records in the batch.
func (b *Batch) Len() int {
	n := len(b.Turns) + len(b.Compactions) + len(b.Prompts) + len(b.ToolCalls) + len(b.Undone)
	n += len(b.Facts) + len(b.Limits) + len(b.Prefix) + len(b.Totals) + len(b.Verdicts) + len(b.Withdrawn)
	if b.Session != nil {
		n++
	}
	return n
}
