package compare

import (
	"cmp"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// Control characters, which text does not hold, stand for what is not text.
const (
	pictureMark = "\x01"
	personMark  = "\x02"
	strikeMark  = "\x03"
	linkMark    = "\x04"
)

// form is the normal form shared by one draft and one document.
type form struct {
	objectID Identify
	// mentioned holds the targets of mentions. A mention shows its target's
	// title of the day, so for these only the target is compared, however it is written.
	mentioned map[string]bool
	// relative holds the draft's links without a scheme, to which import may add one.
	relative      map[string]bool
	draftHasSheet bool
	hasFootnote   map[string]bool
	footnotes     map[string]string // by label, the number
	ids           map[string]int
}

func newForm(draft, stored document.Document, identify Identify) *form {
	if identify == nil {
		identify = func(string) string { return "" }
	}
	f := &form{objectID: identify, mentioned: map[string]bool{}, relative: map[string]bool{}, footnotes: map[string]string{}, hasFootnote: map[string]bool{},
		ids: make(map[string]int, len(draft.Blocks))}
	for span := range document.Links(draft.Blocks) {
		if span.Kind != document.DocMention && !strings.Contains(span.Link, ":") {
			f.relative[bareAddress(span.Link)] = true
		}
	}
	for _, side := range []document.Document{draft, stored} {
		for _, block := range side.Blocks {
			if len(block.Text) > 0 && strings.HasPrefix(block.Text[0].Text, "[") {
				if parts := footnote.FindStringSubmatch(block.String()); parts != nil && parts[2] != "" {
					f.hasFootnote[parts[2]] = true
				}
			}
		}
		for span := range document.Links(side.Blocks) {
			if span.Kind == document.DocMention {
				f.mentioned[f.target(span)] = true
			}
		}
	}
	delete(f.mentioned, "")
	for _, block := range draft.Blocks {
		f.draftHasSheet = f.draftHasSheet || block.Object == document.Sheet
	}
	return f
}

// target is what a span links to, or "" if that does not survive import.
func (f *form) target(span document.Span) string {
	if !span.IsLink() {
		return ""
	}
	isAddress := strings.Contains(span.Link, "://")
	if id := f.objectID(span.Link); id != "" && (isAddress || span.Kind == document.DocMention) {
		return id
	}
	scheme, _, _ := strings.Cut(strings.ToLower(span.Link), "://")
	switch address := bareAddress(span.Link); {
	case (scheme == "http" || scheme == "https") && !f.relative[address] && !strings.Contains(span.Link, "://mailto:"):
		return scheme + "://" + address
	case span.Kind == document.DocMention:
		return span.Link
	}
	return ""
}

func bareAddress(address string) string {
	if scheme, rest, ok := strings.Cut(address, "://"); ok && len(scheme) <= len("https") {
		address = rest
	}
	if decoded, err := url.PathUnescape(address); err == nil {
		address = decoded
	}
	host, path, _ := strings.Cut(address, "/")
	return strings.TrimSuffix(strings.ToLower(host)+"/"+path, "/")
}

// stretch is text under one link and one strike, however many runs it came in.
type stretch struct {
	text, link, target string
	struck             bool
}

func (f *form) stretches(text document.Text) []stretch {
	var all []stretch
	var words strings.Builder
	for _, span := range text {
		next := stretch{link: span.Link, target: f.target(span), struck: span.Struck}
		if last := len(all) - 1; last < 0 || all[last].target != next.target || all[last].struck != next.struck {
			all, words = append(all, next), strings.Builder{}
		}
		switch span.Kind {
		case document.Picture:
			words.WriteString(" " + pictureMark + " ")
		case document.Embedded:
			if !span.IsUnread() {
				words.WriteString(" " + pictureMark + span.Link + " ")
			}
		case document.UserMention:
			words.WriteString(personMark) // ids differ from app to app
		case document.Formula:
			words.WriteString("$" + strings.Join(strings.Fields(span.Text), "") + "$")
		default:
			words.WriteString(span.Text)
		}
		all[len(all)-1].text = words.String()
	}
	return all
}

// text returns the key under which inline content is compared, and its solid form.
func (f *form) text(text document.Text) (key, solid string) {
	var plain, marked strings.Builder
	hasMarks, wasStruck := false, false
	for _, s := range f.stretches(text) {
		switch {
		case f.mentioned[s.target]:
			s.text, s.target = linkMark+s.target, ""
		case s.target != "" && bareAddress(strings.TrimSpace(s.text)) == bareAddress(s.link):
			s.target = "" // the platform links addresses by itself
		case s.target == "":
			s.text = f.markMentioned(s.text)
		}
		plain.WriteString(s.text)
		if document.Plain(s.text).IsBlank() {
			continue
		}
		if s.struck != wasStruck {
			marked.WriteString(strikeMark)
		}
		if s.target != "" {
			s.text = linkMark + s.target + linkMark + s.text + linkMark
		}
		marked.WriteString(s.text)
		hasMarks, wasStruck = hasMarks || s.struck || s.target != "", s.struck
	}
	key = f.asImported(plain.String())
	if !hasMarks {
		return key, withoutSpace(key)
	}
	if wasStruck {
		marked.WriteString(strikeMark)
	}
	solid = withoutSpace(f.asImported(marked.String()))
	return key + "\x00" + solid, solid
}

// markMentioned replaces the written-out addresses that import may have turned into mentions.
func (f *form) markMentioned(text string) string {
	if len(f.mentioned) == 0 {
		return text
	}
	for _, address := range link.Find(text) {
		if target := f.target(document.Span{Link: address}); f.mentioned[target] {
			text = strings.Replace(text, address, linkMark+target, 1)
		}
	}
	return text
}

var (
	formula  = regexp.MustCompile(document.FormulaPattern)
	footnote = regexp.MustCompile(`^\[(\d+)\]:? *|^\[\^([^\]\s]+)\]: *|\[\^([^\]\s]+)\]`)
)

// asImported normalizes text, and gives formulas and footnotes one spelling
// whether or not the importer understood them.
func (f *form) asImported(text string) string {
	if strings.Count(text, "$") > 1 {
		text = formula.ReplaceAllStringFunc(text, func(found string) string {
			return "$" + strings.Join(strings.Fields(strings.Trim(found, "$")), "") + "$"
		})
	}
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "[") || strings.Contains(text, "[^") {
		text = footnote.ReplaceAllStringFunc(text, func(found string) string {
			parts := footnote.FindStringSubmatch(found)
			if label := parts[2] + parts[3]; label != "" { // left as typed: number it as import would have
				if !f.hasFootnote[label] {
					return found
				}
				f.footnotes[label] = cmp.Or(f.footnotes[label], strconv.Itoa(len(f.footnotes)+1))
				parts[1] = f.footnotes[label]
			}
			return "[" + parts[1] + "]"
		})
	}
	return document.Normalize(text)
}

func withoutSpace(normalized string) string { return strings.ReplaceAll(normalized, " ", "") }
