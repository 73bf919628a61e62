// Package files remembers the text of the local files that a log shows being written. It never opens a file.
//
// A wrong text would raise a false alarm, and a missing one only leaves a draft unchecked.
// So whatever may have changed a file in a way that cannot be followed makes its text unknown again.
package files

import (
	"path"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// Unknown stands for text that the log does not hold. It is a noncharacter, so no real text has it.
const Unknown = "\ufdd0"

const (
	maxFile = 2 * input.MiB
	// Past maxText or maxFiles, the files that were written first are forgotten.
	maxText  = 8 * input.MiB
	maxFiles = 512
	maxPath  = 1024
	// A command with more than maxWords is taken to change any file.
	maxWords = 64
	// maxPaths bounds the paths that are remembered without their text.
	maxPaths = 4096
	// maxRead bounds all the text that is handed out, so that a short log cannot cause much work.
	maxRead = 256 * input.MiB
)

// Store holds the texts, under paths that [Resolve] made. The zero value is empty and ready for use.
type Store struct {
	files []file
	// size is the length of all their texts.
	size int
	read int
	// seen has every path that the log mentioned, under its last element. They show when a short path is ambiguous.
	seen      map[string][]string
	seenCount int
}

type file struct {
	path, text string
	// key is the last element of the path, in lower case. Files whose keys differ are different files.
	key string
	// folders is its folder in lower case, between slashes.
	folders string
}

func keyOf(name string) string { return strings.ToLower(path.Base(name)) }

// Note records that there is a file at a path.
func (s *Store) Note(name string) {
	base := path.Base(name)
	if len(name) > maxPath || strings.Contains(name, Unknown) || slices.Contains(s.seen[base], name) {
		return
	}
	if s.seen == nil || s.seenCount >= maxPaths {
		s.seen, s.seenCount = map[string][]string{}, 0
	}
	name = strings.Clone(name)
	base = path.Base(name) // a part of the copy, and not of the log's text
	s.seen[base] = append(s.seen[base], name)
	s.seenCount++
}

// Read returns the text of a file, or [Unknown].
// A relative and a full path name the same file if the full one is the only path in the log that ends that way.
func (s *Store) Read(name string) string {
	s.Note(name)
	at := slices.IndexFunc(s.files, func(f file) bool { return f.path == name })
	if at < 0 {
		key := keyOf(name)
		at = slices.IndexFunc(s.files, func(f file) bool {
			return f.key == key && (s.isOnlyFullPath(f.path, name) || s.isOnlyFullPath(name, f.path))
		})
	}
	if at < 0 || s.read > maxRead {
		return Unknown
	}
	s.read += len(s.files[at].text)
	return s.files[at].text
}

func (s *Store) isOnlyFullPath(full, short string) bool {
	if !isFullPathOf(full, short) {
		return false
	}
	return !slices.ContainsFunc(s.seen[path.Base(short)], func(other string) bool { return other != full && isFullPathOf(other, short) })
}

// Write gives a file its text, of which parts may be [Unknown].
func (s *Store) Write(name, text string) {
	s.Forget(name)
	s.Note(name)
	if text == Unknown || len(text) > maxFile || len(name) > maxPath || strings.Contains(name, Unknown) {
		return
	}
	name = strings.Clone(name)
	folders := "/" + strings.ToLower(path.Dir(name)) + "/"
	s.files = append(s.files, file{path: name, text: strings.Clone(text), key: keyOf(name), folders: folders})
	s.size += len(text)
	for s.size > maxText || len(s.files) > maxFiles {
		s.size -= len(s.files[0].text)
		s.files = slices.Delete(s.files, 0, 1)
	}
}

// Forget makes unknown the text of every file that a path may lead to.
func (s *Store) Forget(name string) {
	key := keyOf(name)
	if strings.Contains(key, Unknown) {
		s.ForgetAll()
		return
	}
	s.forget(func(f file) bool { return f.key == key && mayBeSame(f.path, name) })
}

// ForgetAll makes the text of every file unknown.
func (s *Store) ForgetAll() { s.files, s.size = nil, 0 }

// forgetNamed forgets the files that a command's words mention, and those in the folders that they mention.
func (s *Store) forgetNamed(words []string) {
	if len(words) > maxWords {
		s.ForgetAll()
		return
	}
	for _, word := range words {
		word = strings.ToLower(strings.ReplaceAll(word, `\`, "/"))
		last := path.Base(word)
		couldBeAny := last == "." || last == ".." || last == "~" || strings.ContainsAny(word, "*?[{"+Unknown)
		folder := "/" + last + "/"
		s.forget(func(f file) bool {
			return couldBeAny || strings.Contains(word, f.key) || strings.Contains(f.folders, folder)
		})
	}
}

// ForgetIncomplete forgets those of the named files whose text is partly [Unknown].
func (s *Store) ForgetIncomplete(names []string) {
	s.forget(func(f file) bool { return slices.Contains(names, f.path) && strings.Contains(f.text, Unknown) })
}

func (s *Store) forget(matches func(file) bool) {
	s.files = slices.DeleteFunc(s.files, func(f file) bool {
		if !matches(f) {
			return false
		}
		s.size -= len(f.text)
		return true
	})
}

// Reach says which files something may change without the log showing how.
type Reach string

// The reaches.
const (
	NoFiles    Reach = "none"
	NamedFiles Reach = "named"
	AnyFiles   Reach = "any"
)

// ForgetWithin forgets the files within the reach of a call that was given those words.
func (s *Store) ForgetWithin(reach Reach, words []string) {
	switch reach {
	case NoFiles:
	case NamedFiles:
		s.forgetNamed(words)
	default:
		s.ForgetAll()
	}
}
