package files

import (
	"slices"
	"strconv"
	"strings"
)

// hunk is one change of a diff.
type hunk struct {
	// header is what follows its @@: line numbers, a line that stands above the change, or nothing.
	header        string
	before, after []string
}

// ApplyDiff returns a text after the hunks of a diff, with or without line numbers, or [Unknown] if one does not fit exactly.
func ApplyDiff(text, diff string) string {
	hunks, isDiff := hunksOf(diff)
	if !isDiff || strings.Contains(text, Unknown) {
		return Unknown
	}
	var lines, patched []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	done := 0
	for _, h := range hunks {
		at := h.place(lines, done)
		if at < 0 {
			return Unknown
		}
		patched = append(append(patched, lines[done:at]...), h.after...)
		done = at + len(h.before)
	}
	patched = append(patched, lines[done:]...)
	return strings.Join(append(patched, ""), "\n")
}

func hunksOf(diff string) (hunks []hunk, isDiff bool) {
	for line := range strings.Lines(diff) {
		line = strings.TrimSuffix(line, "\n")
		if header, starts := strings.CutPrefix(line, "@@"); starts {
			hunks = append(hunks, hunk{header: strings.TrimSpace(header)})
			continue
		}
		if len(hunks) == 0 {
			hunks = append(hunks, hunk{})
		}
		h := &hunks[len(hunks)-1]
		mark, text := line[:min(1, len(line))], line[min(1, len(line)):]
		switch mark {
		case "+":
			h.after = append(h.after, text)
		case "-":
			h.before = append(h.before, text)
		case " ", "":
			h.before, h.after = append(h.before, text), append(h.after, text)
		case `\`: // "No newline at end of file"
		default:
			return nil, false
		}
	}
	return hunks, true
}

// place returns the index of the first line that the hunk replaces, at or after from, or -1.
func (h hunk) place(lines []string, from int) int {
	if at, numbered := h.lineIndex(); numbered {
		if at < from || !h.fits(lines, at) {
			return -1
		}
		return at
	}
	if h.header != "" {
		above := slices.Index(lines[from:], h.header)
		if above < 0 || len(h.before) == 0 {
			return -1
		}
		from += above + 1
	}
	if len(h.before) == 0 {
		return len(lines)
	}
	for at := from; at < len(lines); at++ {
		if h.fits(lines, at) {
			return at
		}
	}
	return -1
}

// lineIndex reads a header such as "-3,2 +3,4 @@".
func (h hunk) lineIndex() (at int, numbered bool) {
	old, _, _ := strings.Cut(h.header, " ")
	first, _, _ := strings.Cut(old, ",")
	negative, err := strconv.Atoi(first)
	if err != nil || !strings.HasPrefix(first, "-") {
		return 0, false
	}
	if len(h.before) == 0 {
		return -negative, true // the line after which it adds
	}
	return -negative - 1, true
}

func (h hunk) fits(lines []string, at int) bool {
	return at <= len(lines)-len(h.before) && slices.Equal(lines[at:at+len(h.before)], h.before)
}
