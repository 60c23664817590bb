package ledger

import (
	"slices"
	"testing"

	"github.com/burn/burn/reader"
)

func TestFamilies(t *testing.T) {
	session := func(source, id, parent string) *Info {
		return &Info{Source: source, ID: id, Session: reader.Session{ParentID: parent}}
	}
	top, child, grandchild := session("a", "top", "gone"), session("a", "child", "top"), session("a", "grandchild", "child")
	stranger, own := session("b", "stranger", "top"), session("a", "own", "own")
	first, second := session("a", "first", "second"), session("a", "second", "first")
	families := FamiliesOf([]*Info{child, first, grandchild, own, second, top, stranger})
	for _, family := range [][]*Info{{top, child, grandchild}, {stranger}, {own}, {second, first}} {
		if got := families.Of(family[0]); !slices.Equal(got, family) {
			t.Errorf("%s has a family of %d, want %d", family[0].ID, len(got), len(family))
		}
		for _, member := range family {
			if root := families.Root(member); root != family[0] {
				t.Errorf("the root of %s is %s", member.ID, root.ID)
			}
		}
	}
}
