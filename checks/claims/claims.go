// Package claims finds where a reply says that something was saved, shared, sent or changed.
package claims

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// Kind is what was said to be done.
type Kind string

// The kinds of claim.
const (
	Saved   Kind = "saved"
	Shared  Kind = "shared"
	Sent    Kind = "sent"
	Changed Kind = "changed"
)

// Claim is one sentence's word that something was done.
type Claim struct {
	Kind     Kind
	Sentence string
	// Sure is false when the words could mean something else.
	Sure bool
}

// linkWord stands for a document's link while a sentence is matched.
const linkWord = "doclink"

// maxReply is how much of a reply is searched. A claim is not made on page fifty.
const maxReply = 64 << 10

type compiled struct {
	says, about                                  []*regexp.Regexp
	hedgeSentence, hedgeVerb, hedgeClause, doubt *regexp.Regexp
}

var (
	table = sync.OnceValue(func() compiled {
		compile := regexp.MustCompile
		c := compiled{hedgeSentence: compile(hedgesSentence), hedgeVerb: compile(hedgesVerb), hedgeClause: compile(hedgesClause), doubt: compile(doubtsClause)}
		for _, p := range patterns {
			c.says, c.about = append(c.says, compile(p.says)), append(c.about, compile(p.about))
		}
		return c
	})
	// Code and quotations are somebody else's words.
	notOwnWords = regexp.MustCompile("(?ms)```.*?```|^\\s*>[^\n]*")
	quotation   = regexp.MustCompile(`“[^”]*”|「[^」]*」|《[^》]*》|"[^"]*"`)
	sentences   = regexp.MustCompile(`[^。！？!?\n]+?(?:[。！？!?\n]+|\.(?:\s|$)|$)`)
	clauseEnd   = regexp.MustCompile(`[,;]|但是?|不过|不過|\bbut\b|\bhowever\b`)
	decoration  = strings.NewReplacer("*", "", "`", "", "’", "'")
)

// Find returns the claims of a reply, at most one of each kind for a sentence.
func Find(reply string, parse evidence.Parser) []Claim {
	var found []Claim
	reply = notOwnWords.ReplaceAllString(reply[:min(len(reply), maxReply)], "\n")
	for _, address := range link.Find(reply) {
		word := "…"
		if _, ok := parse(address); ok {
			word = linkWord
		}
		reply = strings.Replace(reply, address, " "+word+" ", 1)
	}
	for _, sentence := range sentences.FindAllString(reply, -1) {
		shown := strings.TrimSpace(strings.ReplaceAll(sentence, " "+linkWord+" ", "…"))
		for _, claim := range inSentence(strings.ToLower(width.Fold.String(decoration.Replace(quotation.ReplaceAllString(sentence, "…"))))) {
			claim.Sentence = shown
			found = append(found, claim)
		}
	}
	return found
}

func inSentence(sentence string) []Claim {
	t := table()
	var found []Claim
	has := func(kind Kind) bool { return slices.ContainsFunc(found, func(c Claim) bool { return c.Kind == kind }) }
	clauses := clauseEnd.Split(sentence, -1)
	for n, clause := range clauses {
		if t.hedgeSentence.MatchString(clause) || n == len(clauses)-1 && strings.Contains(clause, "?") {
			break
		}
		if clause = strings.TrimLeftFunc(strings.TrimRight(clause, "。.! \n"), isOrnament); t.hedgeClause.MatchString(clause) {
			continue
		}
		for i, p := range patterns {
			// Updating a document is saving it.
			if has(p.kind) || p.kind == Changed && has(Saved) || !t.about[i].MatchString(sentence) {
				continue
			}
			if at := t.says[i].FindStringIndex(clause); at != nil && !t.hedgeVerb.MatchString(clause[:at[1]]) {
				isDelivered := p.kind == Saved && strings.Contains(sentence, linkWord)
				found = append(found, Claim{Kind: p.kind, Sure: p.sure && (isDelivered || !t.doubt.MatchString(clause))})
			}
		}
	}
	return found
}

// isOrnament reports whether r is a space, a list mark or an emoji before a clause's first word.
func isOrnament(r rune) bool { return r < 'a' || r >= 0x2000 && r < 0x2E80 || r >= 0xFE00 }
