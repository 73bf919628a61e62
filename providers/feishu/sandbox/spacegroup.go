package sandbox

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// A wiki page can be shared with its space's members or, where the space divides them, with its viewers or its editors.
// All three groups go by the space's id, and no endpoint says who is a viewer and who an editor.
const (
	spaceMembers partyKind = "wiki_space_member"
	spaceViewers partyKind = "wiki_space_viewer"
	spaceEditors partyKind = "wiki_space_editor"
)

// spaceGroupKinds are the values of [Grant.Group].
var spaceGroupKinds = map[string]partyKind{"members": spaceMembers, "viewers": spaceViewers, "editors": spaceEditors}

func newSpaceGroups(wiki *item) map[partyKind]*party {
	groups := map[partyKind]*party{}
	for _, kind := range spaceGroupKinds {
		groups[kind] = &party{kind: kind, id: wiki.id, name: wiki.title, space: wiki}
	}
	return groups
}

// directMembers returns the people and the collectives that are directly in p.
func (p *party) directMembers() []*party {
	if p.space == nil {
		return p.members
	}
	var members []*party
	for _, g := range p.space.grants {
		isViewer := p.kind == spaceViewers && g.level == view
		isEditor := p.kind == spaceEditors && g.level == edit
		if p.kind == spaceMembers || isViewer || isEditor {
			members = append(members, g.to)
		}
	}
	return members
}

// ownSpaceGroup returns a group of the space that a wiki page is in, if the space has that id. Otherwise it returns nil.
func (it *item) ownSpaceGroup(spaceID string, kind partyKind) *party {
	if it.page == "" || it.root().id != spaceID {
		return nil
	}
	return it.root().groups[kind]
}

// grantee returns who a grant on the item is for.
func (s *Server) grantee(it *item, g Grant) (*party, error) {
	named, err := s.parties.find(g.Who)
	if err == nil && g.Group == "" {
		return named, nil
	}
	wiki, spaceErr := s.items.find(g.Who)
	if spaceErr != nil || wiki.kind != space {
		return nil, cmp.Or(err, phrase.Errorf("%q is not a wiki space, so it has no %s; remove group", g.Who, g.Group))
	}
	kind, ok := spaceGroupKinds[cmp.Or(g.Group, "members")]
	if !ok {
		return nil, phrase.Errorf("a group cannot be %q; use members, viewers or editors", g.Group)
	}
	members := it.ownSpaceGroup(wiki.id, kind)
	if members == nil {
		return nil, phrase.Errorf("only a page of the space %q can be shared with its members; put the document under it", g.Who)
	}
	return members, nil
}

// revokeSpace takes away what was granted to any group of the space.
func (it *item) revokeSpace(wiki *item) {
	it.grants = slices.DeleteFunc(it.grants, func(g grant) bool { return g.to.space == wiki })
}
