package disk

import (
	"slices"

	"github.com/burn/burn/reader"
)

// The reasons to suspect a plugin or a hook.
const (
	HooksSystem   = "hooks the system prompt"
	HooksTools    = "can change the tools' definitions"
	HooksMessages = "can rewrite earlier messages"
	HooksRequest  = "can rewrite the whole request"
	AddsToPrompts = "can add text to each prompt"
	AddsToResults = "can add text to a tool's result"
	AddsAtStart   = "can add text when a session starts"
)

// suspected gives a suspect its reason, once for each place that it can then write to.
func suspected(suspect reader.Suspect, reason string) (each []reader.Suspect) {
	var places []reader.Place
	switch reason {
	case HooksSystem, HooksTools:
		places = []reader.Place{reader.InPrefix}
	case HooksMessages, AddsToPrompts, AddsToResults, AddsAtStart:
		places = []reader.Place{reader.InHistory}
	case HooksRequest:
		places = []reader.Place{reader.InPrefix, reader.InHistory}
	}
	suspect.Reason = reason
	for _, suspect.Where = range places {
		each = append(each, suspect)
	}
	return each
}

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
