package ledger

import (
	"bytes"
	"errors"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/burn/burn/reader"
)

func TestAWriterKeepsOutWritersButNotReaders(t *testing.T) {
	l := sound(t)
	writer, err := l.Writer(t.Context())
	must(t, err)
	impatient := At(l.path, time.Millisecond)
	if _, err := impatient.Writer(t.Context()); !errors.Is(err, ErrBusy) {
		t.Errorf("a second writer got %v", err)
	}
	must(t, writer.Update(t.Context(), func(tx *Tx) error {
		if _, err := outline(t.Context(), impatient, Query{}); !errors.Is(err, ErrBusy) {
			t.Errorf("a reader during a commit got %v", err)
		}
		return tx.Append(entry("s", turn("a", 1)))
	}))
	expectOutline(t, impatient, "s: a=1")
	must(t, writer.Close())
}

func TestReadingAMissingLedgerCreatesNothing(t *testing.T) {
	l := scratch(t)
	expectOutline(t, l, "")
	if _, err := os.Stat(l.path); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("stat gives %v", err)
	}
}

func TestCreationRecoversFromACrashAndIsPrivate(t *testing.T) {
	l := sound(t)
	must(t, os.WriteFile(l.path+".new", []byte("half a header"), 0o644))
	appendAll(t, l, entry("s", turn("a", 1)))
	for _, path := range []string{l.path, l.path + ".lock"} {
		info, err := os.Stat(path)
		if must(t, err); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}

func TestErasedTitlesAreGoneFromTheFile(t *testing.T) {
	l, _, want := populated(t)
	renamed := entry("session3")
	renamed.Session = &reader.Session{Title: "A title, revised"}
	appendAll(t, l, renamed)
	writer, err := l.Writer(t.Context())
	must(t, err)
	must(t, errors.Join(writer.EraseTitles(t.Context()), writer.Close(), l.Verify(t.Context())))
	if file, _ := os.ReadFile(l.path); bytes.Contains(file, []byte("A title")) {
		t.Error("a title is still in the file")
	}
	expectOutline(t, l, want)
}
