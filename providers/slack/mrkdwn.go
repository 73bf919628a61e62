package slack

import (
	"cmp"
	"iter"
	"regexp"
	"strings"
)

// token is what Slack's markup puts in angle brackets: a link, a mention, a channel or a date. The zero value is none.
type token struct{ target, label string }

var tokenPattern = regexp.MustCompile(`<([@#][A-Z0-9]+|![^<>|]+|(?i:https?://|mailto:|tel:|slack://)[^<>|\s]+)(?:\|([^<>]*))?>`)

// tokens yields each token of a text with the plain text before it, and last the text after them all.
func tokens(text string) iter.Seq2[string, token] {
	return func(yield func(string, token) bool) {
		for {
			at := tokenPattern.FindStringSubmatchIndex(text)
			if at == nil {
				yield(text, token{})
				return
			}
			target, label, _ := strings.Cut(text[at[0]+1:at[1]-1], "|")
			if !yield(text[:at[0]], token{target: target, label: label}) {
				return
			}
			text = text[at[1]:]
		}
	}
}

// isAddress reports whether the token is a link. Any other stands for something that Slack spells out for each reader.
func (t token) isAddress() bool { return t.target != "" && !strings.ContainsAny(t.target[:1], "@#!") }

// mentioned returns the id of the person or the group that the token mentions, or "".
func (t token) mentioned() string {
	if id, isPerson := strings.CutPrefix(t.target, "@"); isPerson {
		return id
	}
	if id, isGroup := strings.CutPrefix(t.target, "!subteam^"); isGroup {
		return id
	}
	if name, isSpecial := strings.CutPrefix(t.target, "!"); isSpecial {
		return groupMentions["@"+name]
	}
	return ""
}

// words returns what the token adds to a message's words. A mention adds none, since the name is not stored.
func (t token) words() string {
	switch {
	case t.mentioned() != "":
		return ""
	case strings.HasPrefix(t.target, "#") && t.label != "":
		return "#" + t.label
	case t.isAddress() && t.label == "":
		return unescape(strings.TrimPrefix(t.target, "mailto:"))
	}
	return shownText(t.label)
}

// unescape undoes the only three escapes that Slack has.
var unescape = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">").Replace

// shownText returns a text without tokens as its reader sees it.
func shownText(stored string) string { return withEmoji(unescape(stored)) }

// typedName matches @name and #name, which Slack may turn into a mention or a channel's id.
var typedName = regexp.MustCompile(`(^|[\s(*_])([@#][A-Za-z][\w.-]*\w)`)

// bracketsToSpaces keeps a label from ending a Markdown link early.
var bracketsToSpaces = strings.NewReplacer("[", " ", "]", " ", `\`, " ").Replace

// Markdown implements [evidence.Dialect]. A tool may take Markdown or Slack's own markup, and either holds tokens and emoji names.
func (*Provider) Markdown(sent string) string {
	var markdown strings.Builder
	for plain, t := range tokens(sent) {
		markdown.WriteString(typedName.ReplaceAllString(withoutNewEmoji(shownText(plain)), "$1"+asMention("$2")))
		switch {
		case t.target == "":
		case !t.isAddress():
			markdown.WriteString(asMention(cmp.Or(bracketsToSpaces(t.label), t.target)))
		case !strings.Contains(t.target, "://"): // an email address or a number
			markdown.WriteString(t.words())
		case t.label == "":
			markdown.WriteString("<" + unescape(t.target) + ">")
		default:
			markdown.WriteString("[" + bracketsToSpaces(withoutNewEmoji(t.words())) + "](<" + unescape(t.target) + ">)")
		}
	}
	return markdown.String()
}

// Mentions implements [evidence.Dialect].
func (*Provider) Mentions(sent string) (ids []string) {
	for _, t := range tokens(sent) {
		if id, isPerson := strings.CutPrefix(t.target, "@"); isPerson && isID(personID, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// asMention marks a name as one that the message may spell otherwise, or not at all.
func asMention(name string) string { return "<at >" + name + "</at>" }
