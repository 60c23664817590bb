package disk

import (
	"slices"

	"github.com/burn/burn/reader"
)

// Suspects implements reader.DiskReader.
func (f *Files) Suspects(project, release string) ([]reader.Suspect, []reader.Skip) {
	l := f.newLook(project, release, memory{})
	if f.Load != nil {
		f.Load(l)
	}
	var list suspects
	for _, path := range l.plugins {
		list.add(l.judgePlugin(path)...)
	}
	for _, hook := range l.hooks {
		list.add(l.judgeHook(hook)...)
	}
	for _, loaded := range l.loaded {
		if loaded.Kind == reader.InstructionFile {
			list.add(reader.Suspect{
				Path: loaded.File.Path, Reason: "is sent with every call", Where: reader.InPrefix, Instructions: true, Changed: loaded.File.Changed,
			})
		}
	}
	return list, l.skipped
}

type suspects []reader.Suspect

// add keeps one suspect for each path and place, with the first reason and all that sets it off.
func (list *suspects) add(more ...reader.Suspect) {
	for _, suspect := range more {
		at := slices.IndexFunc(*list, func(known reader.Suspect) bool { return known.Path == suspect.Path && known.Where == suspect.Where })
		if at < 0 {
			at = len(*list)
			*list = append(*list, suspect)
		}
		known := &(*list)[at]
		known.OnPrompt = known.OnPrompt || suspect.OnPrompt
		known.Tools = slices.Compact(slices.Sorted(slices.Values(slices.Concat(known.Tools, suspect.Tools))))
	}
}
