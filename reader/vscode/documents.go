package vscode

import (
	"bytes"
	"errors"
	"io"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// row is one entry of the chat.
type row struct {
	Time reader.Millis `json:"ts"`
	Say  string        `json:"say"`
	Ask  string        `json:"ask"`
	// Text is JSON in many kinds of row.
	Text    jsonrec.Raw   `json:"text"`
	Images  []jsonrec.Raw `json:"images"`
	Partial bool          `json:"partial"`
	// Model is in Cline's rows since late 2025, and Index, that of the history's last message, since early 2025.
	Model model         `json:"modelInfo"`
	Index jsonrec.Count `json:"conversationHistoryIndex"`
	// Condensed is Roo Code's account of a compaction.
	Condensed *struct {
		Summary jsonrec.Raw `json:"summary"`
	} `json:"contextCondense"`
}

type model struct {
	Provider string `json:"providerId"`
	ID       string `json:"modelId"`
	Mode     string `json:"mode"`
}

// message is one entry of the history. Cline's had no time until 2026.
type message struct {
	Role    string        `json:"role"`
	Time    reader.Millis `json:"ts"`
	Content jsonrec.Raw   `json:"content"`
	// Roo Code puts these in place of messages that it has dropped, under made-up times.
	IsSummary bool `json:"isSummary"`
	IsMarker  bool `json:"isTruncationMarker"`
}

// label is an extension's labelFile. The first two fields are Roo Code's, and the rest Cline's.
type label struct {
	ParentID  string `json:"parentTaskId"`
	Workspace string `json:"workspace"`
	Models    []struct {
		Time     reader.Millis `json:"ts"`
		Provider string        `json:"model_provider_id"`
		ID       string        `json:"model_id"`
		Mode     string        `json:"mode"`
	} `json:"model_usage"`
	Hosts []struct {
		Release string `json:"cline_version"`
	} `json:"environment_history"`
}

func (l *label) modelAt(at reader.Millis) (latest model) {
	for _, m := range l.Models {
		if m.Time <= at {
			latest = model{m.Provider, m.ID, m.Mode}
		}
	}
	return latest
}

// largestList is the longest string that JavaScript has, so no extension writes more.
const largestList = 512 << 20

var (
	errLargeList = errors.New("too large: the limit is 512 MiB a file")
	errNotList   = errors.New("not a JSON list of messages")
)

// readList reads a file that is one list. Its error means that the file could not be read.
func readList(path string) (*kit.Document, error) {
	file, _, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > largestList {
		return &kit.Document{Damage: errLargeList}, nil
	}
	data, err := io.ReadAll(io.LimitReader(file, largestList))
	if err != nil {
		return nil, err
	}
	// A stream would drop long strings, and Cline keeps a call's counts in one with its whole prompt.
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if len(data) > 0 && data[0] != '[' {
		return &kit.Document{Damage: errNotList}, nil
	}
	if messages, err := jsonrec.List[jsonrec.Raw](data); err == nil && len(data) > 0 {
		return &kit.Document{Messages: messages}, nil
	}
	return salvage(data), nil
}

// salvage gives the messages that come before some damage.
func salvage(data []byte) *kit.Document {
	list := &kit.Document{}
	stream := jsonrec.NewStream(bytes.NewReader(data))
	list.Damage = stream.Elements(func() error {
		text, err := stream.Value()
		if err == nil {
			list.Messages = append(list.Messages, bytes.Clone(text))
		}
		return err
	})
	return list
}
