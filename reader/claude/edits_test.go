package claude_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/burn/burn/reader/internal/logtest"
)

func logOfEdit(t *testing.T, input, detail object) string {
	row := object{"timestamp": "2026-12-01T09:00:00Z", "cwd": `C:\work`}
	use := object{"type": "tool_use", "id": "use", "name": "Edit", "input": logtest.With(input, object{"file_path": `C:\work\a.js`})}
	path := filepath.Join(t.TempDir(), origin+".jsonl")
	logtest.Write(t, path, logtest.Text(t,
		logtest.With(row, object{"type": "assistant", "message": object{"id": "msg", "usage": object{"input_tokens": 1}, "content": []object{use}}}),
		logtest.With(row, object{"type": "user", "toolUseResult": detail, "message": object{"content": []object{{"type": "tool_result", "tool_use_id": "use"}}}}),
	))
	return path
}

func TestEdits(t *testing.T) {
	patch := []object{{"oldStart": 1, "oldLines": 2, "newStart": 1, "newLines": 1, "lines": []string{"-a", " b"}}}
	for name, test := range map[string]struct {
		input, detail object
		want          string
	}{
		"replace all":        {object{"old_string": "a", "new_string": "x"}, object{"originalFile": "a\nb\na\n", "oldString": "a", "newString": "x", "replaceAll": true}, "+2-2"},
		"deleted line":       {object{"old_string": "a"}, object{"originalFile": "a\nb\n", "oldString": "a", "structuredPatch": patch}, "+0-1"},
		"no original":        {object{"old_string": "a\nb", "new_string": "b"}, object{"originalFile": nil, "structuredPatch": patch}, "+0-1"},
		"no detail":          {object{"old_string": "a\nb", "new_string": "a\nx\ny"}, nil, "+2-1"},
		"created":            {object{"content": "a\nb\n"}, object{"type": "create", "content": "a\nb\n"}, "+2-0"},
		"overwritten":        {object{"content": "a\nx\n"}, object{"type": "update", "originalFile": "a\nb\nc\n", "content": "a\nx\n"}, "+1-2"},
		"overwritten, patch": {object{"content": "b\n"}, object{"type": "update", "content": "b\n", "structuredPatch": patch}, "+0-1"},
	} {
		t.Run(name, func(t *testing.T) {
			path := logOfEdit(t, test.input, test.detail)
			logtest.Lines(t, logtest.Tools(logtest.Follow(t, subject, path).Sessions()[origin]), "Edit edit C:/work/a.js ok a.js"+test.want)
		})
	}
}

func TestAnEditIsPlacedInItsFile(t *testing.T) {
	distant := strings.Repeat("C:\\new\n", 50)
	edit := object{"old_string": "old", "new_string": "new"}
	detail := object{"originalFile": distant + "old\n" + distant + "old\n" + distant, "oldString": "old", "newString": "new", "replaceAll": true}
	path := logOfEdit(t, edit, detail)
	hunks := logtest.Follow(t, subject, path).Sessions()[origin].ToolCalls[0].Changes[0].Hunks
	if len(hunks) != 2 || hunks[0].At != 50 || hunks[1].At != 101 {
		t.Errorf("got %+v, want hunks after 50 and 101 lines", hunks)
	}
}
