// Command mkdb builds a SQLite database from a file of SQL.
package main

import (
	"log"
	"os"

	"github.com/burn/burn/scripts/sqltext"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: mkdb DATABASE FILE.sql")
	}
	if err := sqltext.ExecFile(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
