package reconcile

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func (l *locator) addFromRun() {
	if l.task.Run == nil {
		return
	}
	for _, written := range l.Written {
		wentElsewhere, isPlainSlip := l.wentElsewhere(written)
		written.Bypassed = wentElsewhere && !isPlainSlip
		if !written.Deleted && !wentElsewhere && !l.isRemovedTwin(written) {
			l.addRef(written.Address, written.Ref, Logged)
		}
	}
	for _, address := range l.offeredAmong(l.documentLinksInReply(), l.task.Run) {
		if !l.isDeleted(address) {
			l.add(address, Offered)
		}
	}
	l.addCreatedWithoutID()
	if len(l.Targets) == 0 && len(l.Written) == 0 {
		l.addLinkInReply()
	}
	for _, i := range l.shares {
		if l.isReadableShare(l.calls[i]) {
			l.add(l.calls[i].Document, OnlyShared)
		}
	}
}

// addCreatedWithoutID finds the documents of creates whose answers named none, as when the output went to a file.
// Such a document is one that the reply links to or that the run shared, and that turns out to have the create's title.
func (l *locator) addCreatedWithoutID() {
	titles := map[string]bool{}
	for _, i := range l.unnamed {
		if call := l.calls[i]; call.Effect == run.Create && call.Outcome == run.OK && call.Title != "" {
			titles[document.Fold(call.Title)] = true
		}
	}
	if len(titles) == 0 {
		return
	}
	candidates := l.documentLinksInReply()
	for _, i := range l.shares {
		candidates = append(candidates, l.calls[i].Document)
	}
	for _, address := range candidates {
		ref, ok := l.e.Parse(address)
		read := l.e.Document(ref)
		mayHaveTitle := read == nil || titles[document.Fold(read.Content.Value.Title)]
		if ok && ref.MayBeDocument() && mayHaveTitle && !l.isDeleted(address) {
			l.add(address, Offered)
		}
	}
}

func (l *locator) documentLinksInReply() []string {
	return slices.DeleteFunc(l.e.Parse.DocumentLinks(link.Find(l.task.Run.Reply)), l.holdsRecords)
}

func (l *locator) isDeleted(address string) bool {
	ref, _ := l.e.Parse(address)
	written := l.Find(ref)
	return written != nil && written.Deleted
}

// addLinkInReply takes the reply's first link for the delivery, although the user gave it or the run read it.
// That needs a reason to expect a document, and it is never the document that the run tried to create.
func (l *locator) addLinkInReply() {
	links := l.documentLinksInReply()
	isExpected := l.hints.ClaimsDocument || len(l.task.Criteria.Documents) == 1 || l.task.Draft != nil || len(l.unnamed) > 0
	triedToCreate := slices.ContainsFunc(l.calls, func(c run.Call) bool { return c.Effect == run.Create })
	// A link that the run put in a local file is what the reply is about, and not what the run made.
	links = slices.DeleteFunc(links, func(address string) bool {
		wasFiled := func(c run.Call) bool { return c.Effect == run.Local && slices.Contains(c.ArgLinks, address) }
		return !l.task.IsTold() && slices.ContainsFunc(l.calls, wasFiled)
	})
	if len(links) > 0 && isExpected && !triedToCreate {
		l.add(links[0], Offered)
	}
}

// isReadableShare reports whether a share is of something that could be read back as a document.
// A bare id may be that of a sheet or a folder, which shows only when it is read.
func (l *locator) isReadableShare(call run.Call) bool {
	ref, ok := l.e.Parse(call.Document)
	if !ok || !ref.MayBeDocument() || l.isDeleted(call.Document) {
		return false
	}
	read := l.e.Document(ref)
	if read == nil || read.Content.Known() {
		return true
	}
	if read.Content.State == evidence.Absent {
		return ref.Kind != "" || call.IsDocument
	}
	return !read.Content.Why().Lasting()
}
