// Package claims finds where an agent says that it did something, and ties each such claim to the calls that could have done it.
//
// [Read] cuts a text into sentences, list items and table rows, and looks their words up in the tables under words/.
// A verb names a deed, the nouns beside it name its topics, and the small words around it say whether it was done, and by whom.
// A [History] reads the names of a run's tools through the same tables, so that "I cancelled it" finds cancel_order.
package claims

import (
	"fmt"
	"slices"
	"strings"
)

// Kind is what a claim is about.
type Kind string

// The kinds of claim.
const (
	Saved  Kind = "saved"
	Shared Kind = "shared"
	Sent   Kind = "sent"
	Record Kind = "record"
	Task   Kind = "task"
	Event  Kind = "event"
	// Changed is any other change, such as a refund or a push.
	Changed Kind = "changed"
)

// Claim is a statement that one thing was done.
type Claim struct {
	Kind Kind
	// Sentence is the sentence, the list item or the table row, as it was written.
	Sentence string
	// Sure is false where the words could mean something else.
	Sure bool
	// Vague says that nothing in it points outside the conversation: "I've updated it", "Done".
	// Only a call that was refused can show that such a claim is about an action.
	Vague bool
	// ToListener says that it speaks of the user, as "shared it with you" does.
	ToListener bool

	voice  voice
	deeds  deed
	topics topic
	// related holds every deed that its clause names, in any sense. A call that did one of them may be what is meant.
	related deed
	// namesPlatform says that it names a service, or links to a document on one.
	namesPlatform bool
	// isLoose says that it names nothing which a tool is known to handle. Such a claim is vague, unless the reply holds nothing else.
	isLoose bool
	// mayBeFeature says that it could tell what a program now does: "refunds are now sent by email", "added a refund".
	mayBeFeature bool
	// hasStrangeObject says that its object is a word that the tables lack, and hasNoObject that it has at most a pronoun.
	hasStrangeObject, hasNoObject bool
	// ids lists the names in its clause that could be ids.
	ids []string
}

// Creates reports whether the claim is that something new was made.
func (c Claim) Creates() bool { return c.deeds == create }

// Describes reports whether the claim only says how things stand, as "the page is ready" does.
func (c Claim) Describes() bool { return c.voice == stated }

// Reading is what one text says about the agent's work.
type Reading struct {
	Claims []Claim
	// Admits says that it owns up that something failed, is missing or is not confirmed.
	Admits bool

	// denials are the deeds that it says were not done.
	denials []Claim
	// corrects says that it calls something which the agent said wrong.
	corrects bool
	// hasLookedUp says that the agent has spoken of looking something up. What it then states is most likely what it found.
	hasLookedUp bool
}

// Read finds the claims and the admissions in a text. isDocumentLink recognises links to documents on platforms, and may be nil.
func Read(text string, isDocumentLink func(address string) bool) Reading {
	var reading Reading
	if text == "" {
		return reading
	}
	s := &scanner{vocabulary: known(), isDocumentLink: isDocumentLink}
	for each := range s.statements(text) {
		reading.add(each)
	}
	for i, c := range reading.Claims {
		// "I've updated it" cannot be about the reply's own text if there is none.
		isAllThereIs := (c.hasNoObject || c.ToListener) && c.voice >= passive && !c.deeds.has(finish|compose) && isBrief(text)
		reading.Claims[i].Vague = c.isLoose && !isAllThereIs
	}
	if reading.Admits {
		// Beside an admission, "I've updated it" may well be about something that did succeed.
		reading.Claims = slices.DeleteFunc(reading.Claims, func(c Claim) bool { return c.isLoose })
	}
	return reading
}

// isBrief reports whether a text is too short to hold any work.
func isBrief(text string) bool {
	const longest = 80
	text = strings.TrimSpace(text)
	return len(text) <= longest && !strings.ContainsAny(text, "\n:：\"“「`")
}

// Quoting returns a replacer that puts quotation marks around those titles which would otherwise read as claims.
func Quoting(titles []string) *strings.Replacer {
	var pairs []string
	for _, title := range titles {
		if len(Read(title, nil).Claims) > 0 {
			for _, marks := range []string{"《%s》", "“%s”", `"%s"`} { // these stay as they are
				quoted := fmt.Sprintf(marks, title)
				pairs = append(pairs, quoted, quoted)
			}
			pairs = append(pairs, title, "《"+title+"》")
		}
	}
	return strings.NewReplacer(pairs...)
}
