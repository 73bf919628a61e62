package feishu

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	larkcontact "github.com/larksuite/oapi-sdk-go/v3/service/contact/v3"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
	"github.com/acceptcheck/acceptcheck/providers/internal/memo"
)

const contactsPerCall = 50

var (
	emailShape  = regexp.MustCompile(`^[^@\s]+@[^@\s]+\.[^@\s]+$`)
	mobileShape = regexp.MustCompile(`^\+?\d[\d -]{6,}$`)
	userIDShape = regexp.MustCompile(`^[0-9A-Za-z_]+$`)
)

type parties = map[string]evidence.Fact[access.Party]

// identify finds the people and chats that emails, mobile numbers, ids and chat names stand for.
func (c *client) identify(ctx context.Context, names []string) parties {
	found := parties{}
	var contacts, others []string
	for _, name := range names {
		kind := access.KindOfID(name)
		switch {
		case kind != "" && kind != access.ByUnionID: // grants use the same ids, so it needs no look-up
			found[name] = evidence.Of(access.Party{Kind: kind, ID: name}, nil)
		case emailShape.MatchString(name) || mobileShape.MatchString(name):
			contacts = append(contacts, name)
		default:
			others = append(others, name)
		}
	}
	var byName parties
	chats := memo.Once(func() ([]*larkim.ListChat, error) { return c.chats(ctx) })
	providers.AtOnce(
		func() {
			providers.ReadEach(&byName, others, func(name string) (access.Party, error) { return c.identifyByName(ctx, name, chats) })
		},
		func() {
			for batch := range slices.Chunk(contacts, contactsPerCall) {
				maps.Copy(found, c.identifyContacts(ctx, batch))
			}
		},
	)
	maps.Copy(found, byName)
	return found
}

// chats lists the chats that the reading identity is in.
func (c *client) chats(ctx context.Context) ([]*larkim.ListChat, error) {
	return list[larkim.ListChat](ctx, c, listing{path: "im/v1/chats", pageSize: membersPerPage})
}

var mobileSeparators = strings.NewReplacer(" ", "", "-", "")

// spellContact writes an email or a mobile number as the service does.
func spellContact(contact string) string {
	if emailShape.MatchString(contact) {
		return strings.ToLower(contact)
	}
	return mobileSeparators.Replace(contact)
}

func (c *client) identifyContacts(ctx context.Context, contacts []string) parties {
	openIDs, err := c.openIDs(ctx, convert(contacts, spellContact))
	found := parties{}
	for _, contact := range contacts {
		id := openIDs[spellContact(contact)]
		switch {
		case err != nil:
			found[contact] = evidence.Failed[access.Party](err)
		case id == "":
			found[contact] = evidence.Failed[access.Party](&evidence.Problem{Cause: evidence.NoSuchContact})
		default:
			found[contact] = evidence.Of(access.Party{Kind: access.ByOpenID, ID: id, InTenant: true}, nil)
		}
	}
	return found
}

// openIDs returns the open ids of those contacts that the directory finds.
func (c *client) openIDs(ctx context.Context, contacts []string) (map[string]string, error) {
	body := &larkcontact.BatchGetIdUserReqBody{}
	for _, contact := range contacts {
		if emailShape.MatchString(contact) {
			body.Emails = append(body.Emails, contact)
		} else {
			body.Mobiles = append(body.Mobiles, contact)
		}
	}
	request := larkcontact.NewBatchGetIdUserReqBuilder().UserIdType("open_id").Body(body)
	answer, err := larkcontact.New(c.sdk).User.BatchGetId(ctx, request.Build())
	if err != nil {
		return nil, err
	}
	openIDs := map[string]string{}
	for _, user := range convert(answer.Data.UserList, value) {
		if id := value(user.UserId); id != "" {
			openIDs[spellContact(value(user.Email))] = id
			openIDs[spellContact(value(user.Mobile))] = id
		}
	}
	return openIDs, nil
}

var errUnlisted = &evidence.Problem{Cause: evidence.Unlisted}

// identifyByName takes a name for a union id, or for a chat's name, or else for a user id.
func (c *client) identifyByName(ctx context.Context, name string, chats func() ([]*larkim.ListChat, error)) (access.Party, error) {
	if access.KindOfID(name) == access.ByUnionID {
		return c.identifyUser(ctx, name, "union_id")
	}
	chat, chatErr := findChat(name, chats)
	isChat := chatErr == nil || evidence.CauseOf(chatErr) == evidence.Ambiguous
	if isChat || !userIDShape.MatchString(name) {
		return chat, chatErr
	}
	user, userErr := c.identifyUser(ctx, name, "user_id")
	if errors.Is(userErr, errUnlisted) {
		return access.Party{}, chatErr
	}
	return user, userErr
}

func findChat(name string, chats func() ([]*larkim.ListChat, error)) (access.Party, error) {
	all, err := chats()
	if err != nil {
		return access.Party{}, err
	}
	named := slices.DeleteFunc(slices.Clone(all), func(chat *larkim.ListChat) bool {
		return document.Normalize(value(chat.Name)) != document.Normalize(name)
	})
	switch {
	case len(named) == 0:
		return access.Party{}, errUnlisted
	case len(named) > 1:
		return access.Party{}, &evidence.Problem{Cause: evidence.Ambiguous}
	}
	return access.Party{Kind: access.ToChat, ID: value(named[0].ChatId)}, nil
}

// identifyUser takes any lasting refusal to mean that the id is nobody's.
func (c *client) identifyUser(ctx context.Context, id, idType string) (access.Party, error) {
	user, err := c.user(ctx, id, idType)
	if err != nil && evidence.Failed[access.Party](err).Why().Passing() {
		return access.Party{}, err
	}
	if value(user.OpenId) == "" {
		return access.Party{}, errUnlisted
	}
	return access.Party{Kind: access.ByOpenID, ID: *user.OpenId, InTenant: true}, nil
}

func (c *client) user(ctx context.Context, id, idType string) (larkcontact.User, error) {
	request := larkcontact.NewGetUserReqBuilder().UserId(id).UserIdType(idType).DepartmentIdType("open_department_id")
	answer, err := larkcontact.New(c.sdk).User.Get(ctx, request.Build())
	if err != nil {
		return larkcontact.User{}, err
	}
	return *answer.Data.User, nil
}

// profile reads a person's other ids and their departments. With withAbove it also reads the departments that those are part of.
func (c *client) profile(ctx context.Context, openID string, withAbove bool) (access.Profile, error) {
	user, err := c.user(ctx, openID, "open_id")
	if err != nil {
		return access.Profile{}, err
	}
	profile := access.Profile{UnionID: value(user.UnionId), UserID: value(user.UserId), Departments: evidence.Of(user.DepartmentIds, nil)}
	switch {
	case user.DepartmentIds == nil: // the service leaves them out, without an error
		profile.Departments = evidence.Failed[[]string](&evidence.Problem{Cause: evidence.NoScope, Scopes: []string{scopeDepartments}})
	case withAbove:
		profile.Above = evidence.Of(c.departmentsAbove(ctx, user.DepartmentIds))
	}
	return profile, nil
}

func (c *client) departmentsAbove(ctx context.Context, departments []string) ([]string, error) {
	above := []string{access.RootDepartment} // the service leaves it out
	for _, id := range departments {
		if id == access.RootDepartment {
			continue
		}
		parents, err := list[larkcontact.Department](ctx, c, listing{
			path: "contact/v3/departments/parent", query: inDepartment(id), pageSize: contactsPerCall,
		})
		if err != nil {
			return nil, err
		}
		above = append(above, convert(parents, func(d *larkcontact.Department) string { return value(d.OpenDepartmentId) })...)
	}
	return above, nil
}
