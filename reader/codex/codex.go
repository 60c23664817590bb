package codex

import (
	"cmp"
	"context"
	"path/filepath"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// New returns the reader, which also implements reader.Adviser and transcript.Reader.
func New(env reader.Env) reader.Reader {
	return kit.New(kit.Format{
		Agent: func() reader.Agent {
			return reader.Agent{Source: "codex", Version: 3, Items: tools.Items(), Hook: hook, Homes: homes(env)}
		},
		Advice: &adviceTable, Disk: onDisk(env), Layout: "rollout logs", Roots: roots, List: list, SessionOf: func(path string) string { return nameOf(path).threadID }, Open: open,
	})
}

func homes(env reader.Env) []string {
	if home := cmp.Or(env.Getenv("CODEX_HOME"), env.InHome(homeFolder)); home != "" {
		return []string{home}
	}
	return nil
}

// roots takes a home folder, Codex's folder, any folder of logs inside that, or one log.
func roots(path string) []string {
	if inside := filepath.Join(path, homeFolder); files.IsDir(inside) && len(logFolders(path)) == 0 {
		return []string{inside}
	}
	return []string{path}
}

// store is one pass over a folder of logs.
type store struct {
	root string
	// related lists every log that one in this store may refer to.
	related func() []logName
	titles  func() map[string]string
}

func open(root string) kit.Store {
	s := store{
		root:    root,
		related: sync.OnceValue(func() []logName { return namesAround(root) }),
		titles:  sync.OnceValue(func() map[string]string { return readTitles(root) }),
	}
	return kit.Store{Read: s.read, Amend: s.restamp, SubagentLogs: s.subagentLogs}
}

func (s store) restamp(ctx context.Context, tree *jsonl.Tree) {
	past := history{ctx: ctx, related: s.related}
	tree.Restamp(func(path string) reader.Hash {
		name := nameOf(path)
		return jsonrec.Key(s.titles()[name.threadID], int64(stampOf(past.earlier(name))))
	})
}

func (s store) read(ctx context.Context, file *kit.File) error {
	p := newParser(file)
	defer rooms.Put(p.room)
	text := &transcriber{parser: p}
	visit := text.visit
	if !file.Transcribes() { // history that a fork refers to is in the transcript of the thread that it came from
		visit = p.visit
		p.past = &history{ctx: ctx, related: s.related}
		file.Context = stampOf(p.past.earlier(p.name))
	}
	err := file.Lines(ctx, &p.thread, visit)
	text.flush("")
	if p.Lacking != "" {
		file.Watch(stampOf(p.past.logsOf(p.Lacking, file.Path)) != p.LackingStamp)
	}
	if p.DamagedPast {
		file.Provisional()
	}
	file.Log.ID = jsonrec.Key(p.ID + p.name.revertID)
	file.Secondary = p.name.revertID != "" // to the thread's first log
	file.Title = cmp.Or(s.titles()[p.ID], file.Title)
	return err
}
