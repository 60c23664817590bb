package ocstore

import (
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/sqlitero"
)

// readPrefix sizes what OpenCode 2 tells the model before the first prompt. It
// keeps only the values now in force, so those stand for the whole session.
func (s *sessionRows) readPrefix(h *history) error {
	if !h.header.found || !s.has("instruction_state", "session_id current_values") || !s.has("instruction_blob", "hash value") {
		return nil
	}
	const query = `SELECT v.key, b.value FROM instruction_state s,
		json_each(CASE WHEN json_valid(s.current_values) THEN s.current_values END) v
		JOIN instruction_blob b ON b.hash = v.value
		WHERE s.session_id = ? AND octet_length(b.value) < 8000000 ORDER BY v.key`
	return s.conn.Each(query, h.id, func(row sqlitero.Row) { h.header.addToPrefix(row.ColumnText(0), row.ColumnRawBlob(1)) })
}

func (h *header) addToPrefix(key string, value jsonrec.Raw) {
	add := func(kind reader.PrefixKind, name string, text jsonrec.Raw) {
		identity := reader.Identity{ID: string(kind) + ":" + name, Time: h.Time.Created}
		h.prefix = append(h.prefix, reader.PrefixPart{Identity: identity, Kind: kind, Name: name, Bytes: jsonrec.Size(text)})
	}
	switch key {
	case "core/instructions":
		for file := range jsonrec.Elements(value) {
			add(reader.InstructionFile, files.Absolute(h.Directory, jsonrec.TextAt(file, "path")), jsonrec.At(file, "content"))
		}
	case "core/mcp-guidance":
		for server := range jsonrec.Elements(value) {
			add(reader.MCPGuidance, jsonrec.TextAt(server, "server"), jsonrec.At(server, "instructions"))
		}
	case "core/skill-guidance":
		add(reader.Skills, "", value)
	case "core/codemode":
		for listing := range jsonrec.Elements(jsonrec.At(value, "namespaces")) {
			if name := jsonrec.TextAt(listing, "name"); listing[0] == '{' && name != "opencode" {
				add(reader.MCPToolNames, name, listing)
			}
		}
	}
}
