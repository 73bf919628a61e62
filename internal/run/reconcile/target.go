// Package reconcile sets what a run tried beside what was read back: which
// document it meant, what that should hold, and what may still be on its way.
package reconcile

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Written is a document that a run created or wrote.
type Written struct {
	// Address is its id or link, as the log has it.
	Address string
	Ref     link.Ref
	// Title is empty unless the run gave it one.
	Title   string
	Created bool
	// aliases are its other tokens, such as that of its wiki page.
	aliases []string
	refused bool // every call on it was
}

func (w Written) isCalled(token string) bool {
	return token == w.Ref.Token || slices.Contains(w.aliases, token)
}

// Documents lists the documents that a run created or wrote, the last touched last.
func Documents(record *run.Record) []Written {
	if record == nil {
		return nil
	}
	var all []Written
	for _, call := range record.Calls {
		ref, ok := link.ParseOrToken(call.Document)
		if !call.WritesDocument() || !ok {
			continue
		}
		written := Written{Address: call.Document, Ref: ref, refused: true}
		if at := slices.IndexFunc(all, func(w Written) bool { return w.isCalled(ref.Token) }); at >= 0 {
			written = all[at]
			all = slices.Delete(all, at, at+1)
		}
		written.refused = written.refused && call.Outcome == run.Refused
		if call.Effect == run.Create {
			written.Title, written.Created = call.Title, true
			if links := DocumentLinks(call.ResultLinks); len(links) == 1 {
				own, _ := link.Parse(links[0])
				written.aliases = append(written.aliases, own.Token)
			}
		}
		all = append(all, written)
	}
	return all
}

// DocumentLinks picks the addresses that could be those of Feishu documents.
func DocumentLinks(addresses []string) []string {
	return slices.DeleteFunc(slices.Clone(addresses), func(address string) bool {
		ref, ok := link.Parse(address)
		return !ok || !ref.MayBeDocument()
	})
}

// Choose picks the delivery among several documents: the one whose title
// matches, else the one that the reply links, else the last.
func Choose(documents []Written, title *criteria.Matcher, reply string, e *evidence.Evidence) Written {
	linked := DocumentLinks(link.Find(reply))
	for _, prefer := range []func(Written) bool{
		func(w Written) bool { return title != nil && title.Is(w.Title) },
		func(w Written) bool {
			return slices.ContainsFunc(linked, func(address string) bool {
				ref, _ := link.Parse(address)
				return w.isCalled(ref.Token) || w.isCalled(e.DocumentID(ref.Token))
			})
		},
		func(w Written) bool { return !w.refused },
	} {
		if preferred := slices.DeleteFunc(slices.Clone(documents), func(w Written) bool { return !prefer(w) }); len(preferred) > 0 {
			documents = preferred
		}
	}
	return documents[len(documents)-1]
}

// LinkedInReply returns the document that the reply offers as the delivery, or "". A link that the
// user gave, or that the run read, is more likely a source; it is never the document that the run tried to create.
func LinkedInReply(record *run.Record) string {
	linked := DocumentLinks(link.Find(record.Reply))
	for _, address := range linked {
		same := func(other string) bool { return link.SameObject(other, address) }
		if !slices.ContainsFunc(record.UserLinks, same) && !slices.ContainsFunc(record.Calls, func(c run.Call) bool {
			return c.Effect == run.Read && (same(c.Document) || slices.ContainsFunc(c.ArgLinks, same))
		}) {
			return address
		}
	}
	if len(linked) == 0 || slices.ContainsFunc(record.Calls, func(c run.Call) bool { return c.Effect == run.Create }) {
		return ""
	}
	return linked[0]
}
