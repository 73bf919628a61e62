package feishu

import (
	"cmp"
	"context"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/link"

	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
	"github.com/acceptcheck/acceptcheck/providers/internal/memo"
)

// ParentLink returns the link of the wiki page above a document, on the tenant's own host. No API tells a document's folder.
func (s *session) ParentLink(ctx context.Context, document *evidence.Document) (string, error) {
	page, err := s.node(ctx, document.OwnRef())
	site, isLink := link.Web(cmp.Or(document.Meta.Value.URL, document.Address))
	if err != nil || page.parent == "" || !isLink {
		return "", err
	}
	return site.Scheme + "://" + site.Host + "/wiki/" + page.parent, nil
}

// maxListedReaders bounds the look-ups in the directory, of which each person takes one.
const maxListedReaders = 20

// ListReaders lists the first people and chats among a document's collaborators.
// Departments and groups are left out, since criteria cannot name them.
func (s *session) ListReaders(ctx context.Context, document evidence.Ref) ([]evidence.Collaborator, error) {
	grants := s.grantsOn(ctx, document, "")
	if !grants.Known() {
		return nil, grants.Why()
	}
	self, err := s.whoReads(ctx)
	if err != nil {
		return nil, err
	}
	chats := memo.Once(func() ([]*larkim.ListChat, error) { return s.client.chats(ctx) })
	var readers []evidence.Collaborator
	for _, grant := range grants.Value {
		switch {
		case len(readers) == maxListedReaders:
			return readers, nil
		case grant.Holder == self:
		case grant.Kind == access.ToChat:
			readers = append(readers, describeChat(grant.Holder, chats))
		case grant.Kind == access.ByOpenID:
			readers = append(readers, s.describePerson(ctx, grant.Holder))
		case grant.Kind == access.ByEmail, grant.Kind == access.ByUnionID, grant.Kind == access.ByUserID:
			readers = append(readers, evidence.Collaborator{Who: grant.Holder})
		}
	}
	return readers, nil
}

// describeChat names a chat by its name, if that leads back to it, and otherwise by its id.
func describeChat(id string, chats func() ([]*larkim.ListChat, error)) evidence.Collaborator {
	all, _ := chats() // without them, the id will do
	at := slices.IndexFunc(all, func(chat *larkim.ListChat) bool { return value(chat.ChatId) == id })
	if at < 0 {
		return evidence.Collaborator{Who: id}
	}
	name := value(all[at].Name)
	if _, err := findChat(name, chats); err != nil || name == "" {
		return evidence.Collaborator{Who: id, Name: name}
	}
	return evidence.Collaborator{Who: name}
}

// describePerson prefers an email address that leads back to the person, since an open id holds for only one app.
func (s *session) describePerson(ctx context.Context, openID string) evidence.Collaborator {
	user, _ := s.client.user(ctx, openID, "open_id") // without the directory, the id will do
	person := evidence.Collaborator{Who: openID, Name: value(user.Name)}
	if email := value(user.Email); email != "" && s.identify(ctx, []string{email})[email].Value.ID == openID {
		person.Who = email
	}
	return person
}
