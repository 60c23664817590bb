package query

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

func (q *question) narrowToTags(values []string) {
	known := append(slices.Sorted(maps.Keys(q.service.Tags)), q.labelsOf(profile.ByTag)...)
	tags := q.pickWhole(profile.ByTag, values, append(known, profile.Untagged))
	q.Profile = q.Profile.Where(profile.OfSession, func(sample *profile.Sample) bool {
		own := append(q.service.tagsOf(sample.Info), profile.ByTag.Label(sample))
		return slices.ContainsFunc(own, func(tag string) bool { return slices.Contains(tags, tag) })
	})
}

// pickPaths takes a file or a folder with all below it, any part of a path, or the start of a command.
func (q *question) pickPaths(d *profile.Dimension, values []string) []string {
	known := q.labelsOf(d)
	match := func(value string) []string {
		place := q.service.place(value)
		if !isAbsolute(place) {
			place = path.Join(slashed(q.Scope.Folder), place)
		}
		part := "/" + strings.Trim(slashed(value), "/") + "/"
		return matching(known,
			func(label string) bool { return label == value && !isAbsolute(label) },
			func(label string) bool { return within(label, place) },
			func(label string) bool { return !isAbsolute(value) && strings.Contains("/"+slashed(label)+"/", part) },
			func(label string) bool { return strings.HasPrefix(label, value+" ") })
	}
	return q.pick(d, values, match, func() []string { return known })
}

// pickFolders says so when one name stands for several folders.
func (q *question) pickFolders(d *profile.Dimension, values []string) []string {
	folders := q.Names.folders(d)
	folderOf := func(info *ledger.Info) string { return q.Profile.SessionLabel(d, info) }
	label := func(folder string) string { return q.Names.Folder(d, folder) }
	match := func(value string) []string {
		value = q.service.place(value)
		if matches := q.foldersOfRemote(value, folderOf); len(matches) > 0 {
			return matches
		}
		if matches := q.foldersAtPath(value, slashed(q.Scope.Folder), folders, folderOf); len(matches) > 0 {
			return matches
		}
		matches := matching(folders, func(folder string) bool { return endsWithFolder(folder, value) })
		if len(matches) > 1 {
			q.note("--%s %s adds up %d folders: %s; name one of those to keep them apart", d.Name, value, len(matches), fewOf(mapped(matches, label)))
		}
		return matches
	}
	return q.pick(d, values, match, func() []string { return mapped(folders, label) })
}

// foldersOfRemote takes a repository's address, in any of its forms.
func (q *question) foldersOfRemote(address string, folderOf func(*ledger.Info) string) []string {
	remote := reader.RemoteOf(address)
	// A path means the folders there, and not their clones.
	if !strings.Contains(remote, "/") || isAbsolute(remote) {
		return nil
	}
	clones := matching(q.Names.index, func(info *ledger.Info) bool { return strings.EqualFold(info.Remote, remote) })
	return distinct(clones, folderOf)
}

// foldersAtPath gives those at or below a path. For ".", it falls back on the
// one that the working folder lies in; and it takes a worktree for its repository.
func (q *question) foldersAtPath(value, from string, folders []string, folderOf func(*ledger.Info) string) []string {
	place := value
	switch {
	case isAbsolute(value):
	case value == ".", value == "..", strings.Contains(value, "/"):
		place = path.Join(from, value)
		if strings.HasPrefix(from, "//") { // a Windows share
			place = "/" + place
		}
	default:
		return nil
	}
	if below := matching(folders, func(folder string) bool { return within(folder, place) }); len(below) > 0 {
		return below
	}
	var nearest []string
	longest := 0
	for _, info := range q.Names.index {
		for _, folder := range []string{info.Project, folderOf(info)} {
			fits := within(place, folder) && (value == "." || within(folder, place))
			if fits && len(folder) > longest {
				longest = len(folder)
				nearest = []string{folderOf(info)}
			}
		}
	}
	if nearest == nil {
		return nil
	}
	return matching(folders, func(folder string) bool { return within(folder, nearest[0]) })
}

// tagLabel is one label for all of a session's tags, so that rows add up.
func (s *Service) tagLabel(info *ledger.Info) string { return strings.Join(s.tagsOf(info), "+") }

// tagsOf gives the tags that name a session's folder or its repository, in order.
func (s *Service) tagsOf(info *ledger.Info) (tags []string) {
	for tag, folders := range s.Tags {
		holds := func(folder string) bool {
			folder = s.place(folder)
			return within(info.Project, folder) || within(info.Repo, folder)
		}
		if slices.ContainsFunc(folders, holds) {
			tags = append(tags, tag)
		}
	}
	slices.Sort(tags)
	return tags
}

// place gives a path that was typed in the form in which paths are compared.
func (s *Service) place(typed string) string { return slashed(s.ExpandHome(slashed(typed))) }

// within reports whether a folder is the other, or lies below it.
func within(folder, other string) bool {
	if folder == "" || other == "" {
		return false
	}
	folder = slashed(folder)
	other = slashed(other)
	if isWindows(folder) || isWindows(other) {
		folder = ledger.WindowsKey(folder)
		other = ledger.WindowsKey(other)
	}
	return strings.HasPrefix(folder+"/", strings.TrimSuffix(other, "/")+"/")
}

func isWindows(folder string) bool {
	_, is := reader.WindowsPath(folder)
	return is
}

func isAbsolute(folder string) bool {
	return strings.HasPrefix(folder, "/") || strings.Contains(folder, ":")
}

// endsWithFolder takes a name such as "api", or "acme/api", in any letter case.
func endsWithFolder(folder, name string) bool {
	name = strings.ToLower(strings.TrimSuffix(name, "/"))
	return name != "" && strings.HasSuffix("/"+strings.ToLower(strings.TrimSuffix(slashed(folder), "/")), "/"+name)
}

// slashed lets paths from any system be compared.
func slashed(folder string) string {
	folder, _ = reader.WindowsPath(folder)
	return strings.ReplaceAll(folder, `\`, "/")
}
