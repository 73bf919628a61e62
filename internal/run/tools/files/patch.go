package files

import "strings"

// filePatch is what a patch does to one file.
type filePatch struct {
	// operation is Add, Update or Delete.
	operation     string
	name, movedTo string
	diff          strings.Builder
	// atEnd says that a hunk is tied to the end of the file, which is not followed.
	atEnd bool
}

// ApplyPatch follows a patch in the form that apply_patch takes, in a folder.
// If the patch is not known to have been applied, its files become unknown.
func (s *Store) ApplyPatch(folder, patch string, applied bool) {
	if !strings.Contains(patch, "*** End Patch") || strings.Contains(patch, Unknown) {
		s.ForgetAll()
		return
	}
	for _, p := range splitPatch(patch) {
		name := Resolve(folder, p.name)
		text := Unknown
		switch {
		case !applied, p.atEnd:
		case p.operation == "Add":
			text = ApplyDiff("", p.diff.String())
		case p.operation == "Update":
			text = ApplyDiff(s.Read(name), p.diff.String())
		}
		if p.movedTo != "" {
			s.Forget(name)
			name = Resolve(folder, p.movedTo)
		}
		s.Write(name, text)
	}
}

func splitPatch(patch string) []*filePatch {
	var patches []*filePatch
	current := &filePatch{} // it takes the lines before the first file
	for line := range strings.Lines(patch) {
		header, isHeader := strings.CutPrefix(line, "*** ")
		if !isHeader {
			current.diff.WriteString(line)
			continue
		}
		keyword, name, _ := strings.Cut(strings.TrimSpace(header), ": ")
		switch keyword {
		case "Add File", "Update File", "Delete File":
			current = &filePatch{operation: strings.TrimSuffix(keyword, " File"), name: name}
			patches = append(patches, current)
		case "Move to":
			current.movedTo = name
		case "End of File":
			current.atEnd = true
		case "End Patch":
			return patches
		}
	}
	return patches
}
