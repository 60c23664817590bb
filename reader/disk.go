package reader

import "strings"

// DiskReader is a Reader that knows what its agent's logs do not say: what it sends
// with every call, and what can write to a request. It is optional.
type DiskReader interface {
	// Disk starts a look at this machine's files.
	Disk() Disk
	// BuiltIn gives the sizes in the nearest release that was measured.
	BuiltIn(Caller) BuiltIn
	// Suspects lists what can now write to the requests of a release that works in the
	// project's folder, and the files that it could not read. It runs nothing. An empty
	// release is the latest. If the folder has gone, the user's own files are still listed.
	Suspects(project, release string) ([]Suspect, []Skip)
}

// Caller is who made a session's calls. Agent is as in [Turn].
type Caller struct {
	Release, Model, Agent string
	Subagent              bool
}

// BuiltIn is the agent's own share of the prefix, in bytes. Zero means unknown.
type BuiltIn struct {
	System, Tools int64
	// Lacks has what the caller is not known to be sent from the disk.
	Lacks []PrefixKind
}

// Disk reads each file once, however often it is asked. It is not safe for concurrent use.
type Disk interface {
	// Loads lists what a release of the agent would load in the project's folder
	// now, and the files that could not be read. A folder that is not there loads nothing.
	Loads(project, release string) ([]Loaded, []Skip)
	// Sections cuts a Markdown file at its headings, and gives the largest piece first.
	Sections(path string) (File, []Section)
	// Unused picks the skills that none of the calls used. It gives none if it cannot tell.
	Unused(skills []Loaded, calls []ToolCall) []Loaded
}

// Section is a heading with the text under it.
type Section struct {
	Heading string
	Bytes   int64
}

// Loaded is something on the disk that goes into the prefix.
type Loaded struct {
	// Kind, Inside and Name are those of the [PrefixPart] that it counts towards.
	Kind, Inside PrefixKind
	Name         string
	// Bytes is what is sent of it. It is zero for a server, which only running could size.
	Bytes int64
	// Entry is the name of a skill or a subagent.
	Entry string
	File  File
	// NamedBy has the files without which it would not be loaded: settings, those that import it, and links.
	NamedBy []File
}

// File is a file as it is now.
type File struct {
	Path    string
	Size    int64
	Changed Millis
	// Link means that the size and the time are those of a symbolic link itself.
	Link bool
}

// UsesSkill reports whether the call asks for a skill, or reads one.
func (t *ToolCall) UsesSkill() bool {
	if t.Kind == Other {
		return strings.EqualFold(strings.TrimPrefix(t.Name, "activate_"), "skill")
	}
	return t.Kind == Read && strings.HasSuffix(t.Target, "/SKILL.md")
}
