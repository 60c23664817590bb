package otlp

import (
	"strconv"

	"github.com/segmentio/encoding/proto"
)

// message is a protobuf message, described once for both of OTLP's encodings.
type message []field

// field has a number for the binary encoding and a name for JSON. Its value is
// one of the types that protobuf lists.
type field struct {
	number proto.FieldNumber
	name   string
	value  any
}

type (
	// fixed64 also serves for an sfixed64 that is not negative.
	fixed64 uint64
	enum    uint64
)

func (m message) protobuf() (out []byte) {
	for _, f := range m {
		switch value := f.value.(type) {
		case bool, string, float64:
			out = append(out, f.number.Value(value)...)
		case enum:
			out = proto.AppendVarint(out, f.number, uint64(value))
		case fixed64:
			out = proto.AppendFixed64(out, f.number, uint64(value))
		case message:
			out = proto.AppendVarlen(out, f.number, value.protobuf())
		case []message:
			for _, element := range value {
				out = proto.AppendVarlen(out, f.number, element.protobuf())
			}
		}
	}
	return out
}

// object gives what marshals to the message's JSON encoding.
func (m message) object() map[string]any {
	object := make(map[string]any, len(m))
	for _, f := range m {
		switch value := f.value.(type) {
		case fixed64:
			object[f.name] = strconv.FormatUint(uint64(value), 10)
		case message:
			object[f.name] = value.object()
		case []message:
			list := make([]any, len(value))
			for i, element := range value {
				list[i] = element.object()
			}
			object[f.name] = list
		default:
			object[f.name] = value
		}
	}
	return object
}
