package notion

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/notion/notiontest"
)

// Short names for what the tables of cases use most.
var (
	refusal, listingJSON = notiontest.Refusal, notiontest.Listing
	rich, leaf, saying   = notiontest.Rich, notiontest.Leaf, notiontest.Saying
)

func idOf(n int) id { return parseID(notiontest.ID(n)) }

var thePage = idOf(1)

// stub is a workspace that starts with one empty page.
type stub struct{ notiontest.Stub }

func newStub() *stub {
	s := &stub{Stub: notiontest.Stub{Answers: notiontest.Answers{}}}
	s.page(thePage, `"parent":{"workspace":true}`)
	s.children(thePage)
	return s
}

func objectJSON(of id, members string) string { return notiontest.Object(of.dashed(), members) }

func (s *stub) set(in collection, of id, members string) {
	s.Answers[place{collection: in, id: of}.path()] = []string{objectJSON(of, members)}
}

func (s *stub) page(of id, members string) {
	s.set(pages, of, `"properties":{"Name":{"type":"title","title":`+rich("Plan")+`}},`+members)
}

func childrenPath(of id) string { return "blocks/" + of.dashed() + "/children" }

func (s *stub) children(of id, blocks ...string) {
	s.Answers[childrenPath(of)] = []string{listingJSON("", blocks...)}
}

// holding gives a block an id and children.
func (s *stub) holding(block string, n int, children ...string) string {
	s.children(idOf(n), children...)
	return notiontest.WithChildren(block, notiontest.ID(n))
}

func (s *stub) session() *session { return New(Config{Token: "secret", Transport: s}).newSession() }

// outline writes blocks on one line, each as kind:text.
func outline(blocks []document.Block) string {
	parts := make([]string, len(blocks))
	for i, b := range blocks {
		parts[i] = strings.Repeat(">", b.Depth) + string(b.Kind) + ":" + string(b.Object) + b.String()
		if b.Wrapper != "" {
			parts[i] = string(b.Wrapper) + "/" + parts[i]
		}
	}
	return strings.Join(parts, " ¶ ")
}

// stateOf names a fact's state, or its cause if it is unreadable.
func stateOf[T any](fact evidence.Fact[T]) string {
	if fact.State == evidence.Unreadable {
		return string(fact.Problem.Cause)
	}
	return string(fact.State)
}

var (
	_ providers.RecordReader   = (*Provider)(nil)
	_ providers.SessionStarter = (*Provider)(nil)
	_ providers.Lister         = (*session)(nil)
	_ providers.Resolver       = (*session)(nil)
	_ providers.Directory      = (*session)(nil)
	_ providers.Doctor         = (*session)(nil)
)
