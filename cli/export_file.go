package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/urfave/cli/v2"
)

func outputFlag() cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE`, replacing it; - is stdout"}
}

// deliver writes a document where -o says, or else to a new file in the working
// folder, and prints that file's name.
func (a *app) deliver(c *cli.Context, name, extension string, content []byte) error {
	path := a.expandHome(c.String("output"))
	if path == "-" || path == "" && c.Bool("json") {
		_, _ = a.out.Write(content) // a failure stays with the writer, for flush to report
		return nil
	}
	file, err := a.create(path, name, extension)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	a.page().Line("%s", file.Name())
	return nil
}

// create replaces only a file that the user named, and never the ledger.
func (a *app) create(path, name, extension string) (*os.File, error) {
	const private = 0o600
	if path != "" {
		if err := a.spareLedger("-o", path); err != nil {
			return nil, err
		}
		return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, private)
	}
	for number, suffix := 2, ""; ; number, suffix = number+1, fmt.Sprintf("-%d", number) {
		file, err := os.OpenFile(name+suffix+"."+extension, os.O_WRONLY|os.O_CREATE|os.O_EXCL, private)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}
