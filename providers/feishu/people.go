package feishu

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	larkcontact "github.com/larksuite/oapi-sdk-go/v3/service/contact/v3"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const (
	contactsPerCall = 50
	membersPerPage  = 100
)

var (
	emailShape  = regexp.MustCompile(`^[^@\s]+@[^@\s]+\.[^@\s]+$`)
	mobileShape = regexp.MustCompile(`^\+?\d[\d -]{6,}$`)
	userIDShape = regexp.MustCompile(`^[0-9A-Za-z_]+$`)
)

type parties = map[string]evidence.Fact[evidence.Party]

// Identify finds the people and chats that emails, mobile numbers, ids and chat names stand for.
func (c *Client) Identify(ctx context.Context, names []string) map[string]evidence.Fact[evidence.Party] {
	found, byName := parties{}, parties{}
	var contacts, others []string
	for _, name := range names {
		switch kind := evidence.KindOfID(name); {
		case kind != "" && kind != evidence.ByUnionID:
			found[name] = evidence.Of(evidence.Party{Kind: kind, ID: name}, nil)
		case emailShape.MatchString(name) || mobileShape.MatchString(name):
			contacts = append(contacts, name)
		default:
			others = append(others, name)
		}
	}
	var reads sync.WaitGroup
	reads.Go(func() {
		chats := sync.OnceValues(func() ([]*larkim.ListChat, error) { return c.chats(ctx) })
		for _, name := range others {
			byName[name] = evidence.Of(c.identifyByName(ctx, name, chats))
		}
	})
	for batch := range slices.Chunk(contacts, contactsPerCall) {
		c.identifyContacts(ctx, batch, found)
	}
	reads.Wait()
	maps.Copy(found, byName)
	return found
}

var contactSpelling = strings.NewReplacer(" ", "", "-", "")

func (c *Client) identifyContacts(ctx context.Context, names []string, found parties) {
	spell := func(name string) string {
		if emailShape.MatchString(name) {
			return strings.ToLower(name)
		}
		return contactSpelling.Replace(name)
	}
	body := &larkcontact.BatchGetIdUserReqBody{}
	for _, name := range names {
		if emailShape.MatchString(name) {
			body.Emails = append(body.Emails, spell(name))
		} else {
			body.Mobiles = append(body.Mobiles, spell(name))
		}
	}
	answer, err := larkcontact.New(c.sdk).User.BatchGetId(ctx, larkcontact.NewBatchGetIdUserReqBuilder().UserIdType("open_id").Body(body).Build())
	var users []*larkcontact.UserContactInfo
	if err == nil {
		// People who are unknown, have left, or are outside the app's scope all just lack an id.
		users, err = answer.Data.UserList, &evidence.Problem{Cause: evidence.Unlisted}
	}
	for _, name := range names {
		found[name] = evidence.Of(evidence.Party{}, err)
		for _, listed := range users {
			if user := value(listed); value(user.UserId) != "" && (spell(value(user.Email)) == spell(name) || spell(value(user.Mobile)) == spell(name)) {
				found[name] = evidence.Of(evidence.Party{Kind: evidence.ByOpenID, ID: *user.UserId, InTenant: true}, nil)
			}
		}
	}
}

// identifyByName takes a name for a chat's, or else for a user id.
func (c *Client) identifyByName(ctx context.Context, name string, readChats func() ([]*larkim.ListChat, error)) (evidence.Party, error) {
	idType, problem := "union_id", error(&evidence.Problem{Cause: evidence.Unlisted})
	if evidence.KindOfID(name) != evidence.ByUnionID {
		idType = "user_id"
		chats, err := readChats()
		named := slices.DeleteFunc(slices.Clone(chats), func(chat *larkim.ListChat) bool {
			return document.Normalize(value(chat.Name)) != document.Normalize(name)
		})
		switch {
		case err != nil:
			problem = err
		case len(named) > 1:
			return evidence.Party{}, &evidence.Problem{Cause: evidence.Ambiguous}
		case len(named) == 1:
			return evidence.Party{Kind: evidence.ToChat, ID: value(named[0].ChatId)}, nil
		}
	}
	if userIDShape.MatchString(name) {
		if user, err := c.user(ctx, name, idType); err == nil && value(user.OpenId) != "" {
			return evidence.Party{Kind: evidence.ByOpenID, ID: *user.OpenId, InTenant: true}, nil
		}
	}
	return evidence.Party{}, problem
}

func (c *Client) user(ctx context.Context, id, idType string) (*larkcontact.User, error) {
	request := larkcontact.NewGetUserReqBuilder().UserId(id).UserIdType(idType).DepartmentIdType("open_department_id")
	answer, err := larkcontact.New(c.sdk).User.Get(ctx, request.Build())
	if err != nil {
		return nil, err
	}
	return answer.Data.User, nil
}

// Profile reads a person's other ids and their departments; with above, also the departments that those are part of.
func (c *Client) Profile(ctx context.Context, openID string, above bool) (evidence.Profile, error) {
	user, err := c.user(ctx, openID, "open_id")
	if err != nil {
		return evidence.Profile{}, err
	}
	if user.DepartmentIds == nil { // left out, without an error
		err = &evidence.Problem{Cause: evidence.NoScope, Scopes: []string{ScopeDepartments}}
	}
	profile := evidence.Profile{UnionID: value(user.UnionId), UserID: value(user.UserId), Departments: evidence.Of(user.DepartmentIds, err)}
	if above && err == nil {
		profile.Above = evidence.Of(c.departmentsAbove(ctx, user.DepartmentIds))
	}
	return profile, nil
}

func (c *Client) departmentsAbove(ctx context.Context, departments []string) ([]string, error) {
	above := []string{evidence.RootDepartment} // the service leaves it out
	for _, id := range departments {
		if id == evidence.RootDepartment {
			continue
		}
		parents, err := list(func(token string) (p page[*larkcontact.Department], err error) {
			request := larkcontact.NewParentDepartmentReqBuilder().DepartmentId(id).DepartmentIdType("open_department_id").PageSize(contactsPerCall)
			answer, err := larkcontact.New(c.sdk).Department.Parent(ctx, from(token, request).Build())
			if err != nil {
				return p, err
			}
			return page[*larkcontact.Department]{answer.Data.Items, answer.Data.HasMore, answer.Data.PageToken}, nil
		})
		if err != nil {
			return nil, err
		}
		above = append(above, convert(parents, func(d *larkcontact.Department) string { return value(d.OpenDepartmentId) })...)
	}
	return above, nil
}
