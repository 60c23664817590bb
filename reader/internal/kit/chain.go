package kit

import (
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonl"
)

// Chain is the rows of one pass as a tree: each follows the one before it,
// unless a rewind has moved the tip. The zero value is ready to use.
type Chain struct {
	links []Link
	// tip, and the places in index, count from 1. Zero is the point before the first row.
	tip int
	// index covers the first indexed links. Most passes never need it.
	index   map[reader.Hash]int
	indexed int
}

// Link is one row.
type Link struct {
	Row reader.Hash
	// Message is the id of the row's record, if it has one.
	Message string
	// Typed marks a prompt from the user.
	Typed  bool
	parent int
}

// Emptied keeps only the memory.
func (c *Chain) Emptied() Chain {
	clear(c.links)
	clear(c.index)
	return Chain{links: c.links[:0], index: c.index}
}

// Add puts a row after the tip.
func (c *Chain) Add(link Link) {
	link.parent = c.tip
	c.links = append(c.links, link)
	c.tip = len(c.links)
}

// Find gives the place of a row, or zero.
func (c *Chain) Find(row reader.Hash) int {
	if c.index == nil {
		c.index = map[reader.Hash]int{}
	}
	for ; c.indexed < len(c.links); c.indexed++ {
		c.index[c.links[c.indexed].Row] = c.indexed + 1
	}
	return c.index[row]
}

// Beyond gives the rows that moving the tip to a place would abandon, latest
// first, and whether that place leads to the tip.
func (c *Chain) Beyond(place int) (abandoned []Link, leadsToTip bool) {
	target := place
	for tip := c.tip; tip != place; {
		if tip > place {
			abandoned = append(abandoned, c.links[tip-1])
			tip = c.links[tip-1].parent
		} else {
			place = c.links[place-1].parent
		}
	}
	return abandoned, place == target
}

// MoveTo moves the tip to a place, and undoes the messages that this abandons.
func (c *Chain) MoveTo(place int, out *jsonl.Records) {
	abandoned, _ := c.Beyond(place)
	for _, link := range abandoned {
		if link.Message != "" {
			out.Undone = append(out.Undone, link.Message)
		}
	}
	c.tip = place
}
