package profile

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/goccy/go-json"
)

// Label is a row's value in one dimension.
type Label struct {
	*Dimension
	Value string
}

// Labels has one for each dimension of a fold.
type Labels []Label

// Get gives "" for a dimension that the fold did not have.
func (l Labels) Get(d *Dimension) string {
	for _, label := range l {
		if label.Dimension == d {
			return label.Value
		}
	}
	return ""
}

// CompareDates orders the labels of two rows of one fold by their dates alone.
func (l Labels) CompareDates(other Labels) int {
	for i, label := range l {
		if label.Kind == Date && label.Value != other[i].Value {
			return strings.Compare(label.Value, other[i].Value)
		}
	}
	return 0
}

// Compare orders the labels of two rows of one fold.
func (l Labels) Compare(other Labels) int {
	for i, label := range l {
		a, b := label.Value, other[i].Value
		if label.Kind == Number && len(a) != len(b) {
			return cmp.Compare(len(a), len(b))
		}
		if a != b {
			return strings.Compare(a, b)
		}
	}
	return 0
}

// AppendJSON writes each label as a field of an object, followed by a comma.
func (l Labels) AppendJSON(out []byte) ([]byte, error) {
	for _, label := range l {
		var value any = label.Value
		if label.Kind == Number {
			value = json.Number(label.Value)
		}
		text, err := json.MarshalWithOption(value, json.DisableHTMLEscape())
		if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, `"%s":%s,`, label.Name, text)
	}
	return out, nil
}
