package reader

// Suspect is a plugin, a hook or an instruction file that can write to a
// request. One that can write to both places is listed once for each.
type Suspect struct {
	// Path is a file, or the folder of a package.
	Path string `json:"path"`
	// Reason follows the path in a sentence: "hooks the system prompt".
	Reason string `json:"reason"`
	Where  Place  `json:"where"`
	// Instructions marks an instruction file, which changes a request only when it is edited.
	Instructions bool `json:"instructions,omitempty"`
	// OnPrompt and Tools say what sets it off, where its text shows that. Tools
	// has the agent's own names, as [ToolCall] does.
	OnPrompt bool     `json:"onPrompt,omitempty"`
	Tools    []string `json:"tools,omitempty"`
	// Changed is when it was last written.
	Changed Millis `json:"changed"`
}

// Place is a part of a request.
type Place string

// The places.
const (
	InPrefix  Place = "prefix"
	InHistory Place = "history"
)
