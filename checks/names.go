package checks

import (
	"maps"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// label is what a message calls the document: its title, since a platform's id means nothing to people.
// The id is added where another document has the same title. A file and a web page go by their address.
func (d *delivered) label() phrase.Phrase {
	if !d.isOnPlatform() || isUntitled(d.title) {
		return phrase.Plain(d.ID)
	}
	isNamesake := func(other *delivered) bool { return other.ID != d.ID && mayLookAlike(other.title, d.title) }
	if slices.ContainsFunc(d.documents, isNamesake) {
		return titleAndID(d.title, d.ID)
	}
	return phrase.Of("%q", shortName(d.title))
}

// labelOf returns the label of one of the task's documents.
func (t *task) labelOf(target *reconcile.Target) phrase.Phrase {
	at := slices.IndexFunc(t.documents, func(d *delivered) bool { return d.Target == target })
	return t.documents[at].label()
}

// mayLookAlike reports whether two titles could read the same once they are shortened.
func mayLookAlike(a, b string) bool { return shortName(a).String() == shortName(b).String() }

// titleAndID names a document that its title alone would not find.
func titleAndID(title, id string) phrase.Phrase {
	if isUntitled(title) {
		return phrase.Plain(id)
	}
	return phrase.Of("%s (%s)", phrase.Of("%q", shortName(title)), id)
}

// nameOf returns what the criteria or the run call the person or the chat with an id, such as an email address.
// Anything else is returned as it is.
func (t *task) nameOf(id string) string {
	if t.names == nil {
		t.names = namesByID(t.Evidence)
	}
	if name, isKnown := t.names[id]; isKnown {
		return name
	}
	return id
}

// namesByID collects the names that were looked up. Of several for one id, it keeps the first in the alphabet.
func namesByID(e *evidence.Evidence) map[string]string {
	lookups := slices.Collect(maps.Values(e.People))
	for _, d := range e.Documents {
		lookups = append(lookups, d.People)
	}
	for _, messages := range e.Messages {
		if messages != nil {
			lookups = append(lookups, messages.Parties)
		}
	}
	names := map[string]string{}
	for _, parties := range lookups {
		for name, party := range parties {
			id := party.Value.ID
			if !party.Known() || strings.EqualFold(name, id) {
				continue
			}
			if earlier, isTaken := names[id]; !isTaken || name < earlier {
				names[id] = name
			}
		}
	}
	return names
}
