package claude

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/internal/unified"
)

// resultDetail is a row's toolUseResult, which a subagent's log may lack. It is
// empty for a failed call, whose detail is only a message.
type resultDetail struct {
	AgentID string `json:"agentId"`
	// File is what a read returned.
	File struct {
		Capped   bool   `json:"truncatedByTokenCap"`
		Lines    uint32 `json:"numLines"`
		AllLines uint32 `json:"totalLines"`
	} `json:"file"`

	Type         string      `json:"type"`
	OriginalFile jsonrec.Raw `json:"originalFile"`
	// Content is the new text of a written file.
	Content    jsonrec.Raw `json:"content"`
	OldString  jsonrec.Raw `json:"oldString"`
	NewString  jsonrec.Raw `json:"newString"`
	ReplaceAll bool        `json:"replaceAll"`
	// Patch is a list of hunks, which most edits do not need.
	Patch jsonrec.Raw `json:"structuredPatch"`
}

// emptied keeps only the memory of the raw values.
func (d *resultDetail) emptied() resultDetail {
	return resultDetail{
		OriginalFile: d.OriginalFile[:0], Content: d.Content[:0],
		OldString: d.OldString[:0], NewString: d.NewString[:0], Patch: d.Patch[:0],
	}
}

// applied uses the stored patch only where it must, because that shows tabs as spaces.
func (d *resultDetail) applied(result kit.Content) kit.Applied {
	evidence := kit.Applied{Created: d.Type == "create" || result.Opens("File created")}
	versions, linesBefore := d.versions()
	if versions != nil && !jsonrec.Omitted(versions.Before) && !jsonrec.Omitted(versions.After) {
		evidence.Versions = versions
		evidence.LinesBefore = linesBefore
	} else if d.Type != "create" { // whose content was too large to read
		evidence.Diff = d.unifiedDiff()
	}
	return evidence
}

// versions gives the file before and after the edit, or just the lines around
// it, with the number of those above them. It gives nil if they are not known.
func (d *resultDetail) versions() (_ *kit.Versions, linesBefore int) {
	if d.Type == "create" || d.Type == "update" && jsonrec.IsText(d.OriginalFile) {
		return &kit.Versions{Before: jsonrec.Text(d.OriginalFile), After: jsonrec.Text(d.Content)}, 0
	}
	linesBefore, before := jsonrec.Around(d.OriginalFile, d.OldString)
	if before == "" {
		return nil, 0
	}
	removed := jsonrec.Text(d.OldString)
	added := jsonrec.Text(d.NewString)
	switch {
	case !strings.Contains(before, removed):
		return nil, 0
	case added == "" && d.unifiedDiff() != "": // a deletion may take the newline after it too
		return nil, 0
	case d.ReplaceAll:
		return &kit.Versions{Before: before, After: strings.ReplaceAll(before, removed, added)}, linesBefore
	}
	return &kit.Versions{Before: before, After: strings.Replace(before, removed, added, 1)}, linesBefore
}

func (d *resultDetail) unifiedDiff() string {
	if d.Type == "create" {
		return unified.Created(jsonrec.Text(d.Content))
	}
	diff := make([]byte, 0, len(d.Patch))
	for hunk := range jsonrec.Elements(d.Patch) {
		number := func(name string) int {
			n, _ := strconv.Atoi(string(jsonrec.At(hunk, name))) // anything else is zero
			return n
		}
		diff = fmt.Appendf(diff, "@@ -%d,%d +%d,%d @@\n", number("oldStart"), number("oldLines"), number("newStart"), number("newLines"))
		for line := range jsonrec.Elements(jsonrec.At(hunk, "lines")) {
			diff = append(jsonrec.AppendText(diff, line), '\n')
		}
	}
	return string(diff)
}
