package cli

import (
	"cmp"
	"io"
	"io/fs"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/atomicfile"
)

func outputFlag() cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE`, replacing it; - is stdout"}
}

// deliver writes a document to the path, or without one to a new file in the
// working folder, and prints the file's name.
func (a *app) deliver(path, name, extension string, write func(io.Writer) error) (err error) {
	reserved := path == ""
	if reserved {
		path, err = atomicfile.Reserve(name, extension, private)
	} else {
		err = a.refuseLedgerAsOutput("-o", path)
	}
	if err != nil {
		return err
	}
	err = a.writeTo(path, private, write)
	switch {
	case err != nil && reserved:
		_ = os.Remove(path) // the first error is the one to report
	case err == nil && path != "-":
		a.page().Line("%s", a.service.ExpandHome(path))
	}
	return err
}

// private is the mode of a file that only its owner may read.
const private = 0o600

// refuseLedgerAsOutput refuses a flag that would have the ledger overwritten.
func (a *app) refuseLedgerAsOutput(flag, path string) error {
	named, _ := os.Stat(a.service.ExpandHome(path)) // a missing file is the same as no other
	if inUse, _ := os.Stat(a.service.Ledger.Path()); os.SameFile(named, inUse) {
		return usagef("%s %s is the ledger; name another file", flag, path)
	}
	return nil
}

// holdsData reports whether writing to path would replace anything.
func (a *app) holdsData(path string) bool {
	info, err := os.Stat(a.service.ExpandHome(path))
	return err == nil && path != "-" && info.Mode().IsRegular() && info.Size() > 0
}

// writeTo returns once all the output has gone to path, or to stdout.
func (a *app) writeTo(path string, perm fs.FileMode, write func(io.Writer) error) error {
	if path != "" && path != "-" {
		return atomicfile.Write(a.service.ExpandHome(path), perm, write)
	}
	err := write(a.out)
	return cmp.Or(a.flush(), err)
}
