package linediff_test

import (
	"fmt"

	"github.com/burn/burn/reader/linediff"
)

func ExampleNet() {
	var net linediff.Net
	net.Apply(linediff.Between("list.txt", "a\nb\n", "a\nb\nc\nd\n"))
	net.Apply(linediff.Parse("list.txt", "@@ -1,4 +1,2 @@\n a\n-b\n-c\n d\n"))
	fmt.Println(net.Lines())
	// Output: 1 1
}
