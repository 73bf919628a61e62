package compare

import (
	"net/url"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// links decides which links of one draft and one document lead to the same place.
// It gives each link a target, which is equal for links that do.
type links struct {
	identify Identify
	losses   document.Losses
	// mentions holds, by target, a span that mentions it. A mention shows whatever title its target has today.
	// So for these targets only the target is compared, whether it is written as a mention, a link or an address.
	mentions map[string]document.Span
	// relative holds the draft's links that have no scheme. An importer may put "http://" before them.
	relative map[string]bool
	// addresses holds, by target, the first address that was seen for it. Findings show that one on both sides.
	addresses map[string]string
}

func newLinks(draft, stored []document.Block, options Options) *links {
	l := &links{
		identify:  options.Identify,
		losses:    options.Losses,
		mentions:  map[string]document.Span{},
		relative:  map[string]bool{},
		addresses: map[string]string{},
	}
	if l.identify == nil {
		l.identify = func(string) string { return "" }
	}
	for span := range document.Links(draft) {
		isRelative := span.Kind != document.DocMention && !strings.Contains(span.Link, ":")
		if isRelative && l.losses.LocalLinks {
			l.relative[bareAddress(span.Link)] = true
		}
	}
	l.learn(draft)
	l.learn(stored)
	return l
}

func (l *links) learn(blocks []document.Block) {
	for span := range document.Links(blocks) {
		target := l.target(span)
		if target == "" {
			continue
		}
		if span.Kind == document.DocMention {
			l.mentions[target] = span
		}
		if l.addresses[target] == "" {
			l.addresses[target] = span.Link
		}
	}
}

// target returns what a span links to. It is "" if the span is no link, or a link that the platform does not keep.
func (l *links) target(span document.Span) string {
	if !span.IsLink() {
		return ""
	}
	isMention := span.Kind == document.DocMention
	// Only a mention holds a bare id. In a link, the same characters would be a file's name.
	if isMention || strings.Contains(span.Link, "://") {
		if id := l.identify(span.Link); id != "" {
			return id
		}
	}
	if scheme := webScheme(span.Link); scheme != "" && !l.wasLocal(span.Link) {
		return scheme + "://" + bareAddress(span.Link)
	}
	if isMention {
		return span.Link
	}
	if l.losses.LocalLinks {
		return ""
	}
	return localPath(span.Link)
}

// imageSource returns what is compared of an image's address. It is "" if the platform does not keep that.
func (l *links) imageSource(source string) string {
	if l.losses.ImageSources {
		return ""
	}
	return localPath(source)
}

// localPath gives one spelling to an address that is compared as it stands.
func localPath(address string) string { return strings.TrimPrefix(unescape(address), "./") }

// wasLocal reports whether a web address is what an importer made of a relative or a mailto: link.
func (l *links) wasLocal(address string) bool {
	return l.losses.LocalLinks && (l.relative[bareAddress(address)] || strings.Contains(address, "://mailto:"))
}

func (l *links) isMentioned(target string) bool {
	_, found := l.mentions[target]
	return found
}

// replaceMentioned rewrites the written-out addresses in text that an importer may have turned into mentions.
func (l *links) replaceMentioned(text string, replacement func(target string) string) string {
	if len(l.mentions) == 0 {
		return text
	}
	var out strings.Builder
	for _, address := range l.find(text) {
		before, after, _ := strings.Cut(text, address)
		if target := l.target(document.Span{Link: address}); l.isMentioned(target) {
			address = replacement(target)
		}
		out.WriteString(before + address)
		text = after
	}
	return out.String() + text
}

// find returns the addresses that are written out in text.
// Chinese is written right up against an address, so one of the platform's own ends where its ASCII does.
func (l *links) find(text string) []string {
	var addresses []string
	for _, address := range link.Find(text) {
		end := strings.IndexFunc(address, func(r rune) bool { return r > unicode.MaxASCII })
		if end < 0 || l.identify(address[:end]) == "" {
			addresses = append(addresses, address)
			continue
		}
		for piece := range strings.FieldsFuncSeq(address, func(r rune) bool { return r > unicode.MaxASCII }) {
			addresses = append(addresses, link.Find(piece)...)
		}
	}
	return addresses
}

// webScheme returns "http" or "https", or "" for any other address.
func webScheme(address string) string {
	scheme, _, _ := strings.Cut(address, "://")
	if scheme = strings.ToLower(scheme); scheme == "http" || scheme == "https" {
		return scheme
	}
	return ""
}

// bareAddress drops an address's scheme, percent-encoding and closing slash, and puts its host in lower case.
func bareAddress(address string) string {
	if scheme, rest, found := strings.Cut(address, "://"); found && len(scheme) <= len("https") {
		address = rest
	}
	host, path, _ := strings.Cut(unescape(address), "/")
	return strings.TrimSuffix(strings.ToLower(host)+"/"+path, "/")
}

// unescape undoes percent-encoding. An address with a stray percent sign is not encoded.
func unescape(address string) string {
	if decoded, err := url.PathUnescape(address); err == nil {
		return decoded
	}
	return address
}
