package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// build is set by the Makefile. `go install` leaves it to the module's version.
var build string

func version() string {
	return fmt.Sprintf("%s (%s, %s/%s)", release(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func release() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(build, info.Main.Version, "devel")
	}
	return cmp.Or(build, "devel")
}
