package feishu

import (
	"context"

	larkcontact "github.com/larksuite/oapi-sdk-go/v3/service/contact/v3"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"
	larkwiki "github.com/larksuite/oapi-sdk-go/v3/service/wiki/v2"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
)

const membersPerPage = 100

// members lists who is in a chat, a department, a user group or a wiki space. With an error it returns those that it saw.
func (c *client) members(ctx context.Context, kind access.HolderKind, id string) ([]access.Grant, error) {
	switch kind {
	case access.ToChat:
		return c.chatMembers(ctx, id)
	case access.ToDepartment:
		return c.departmentMembers(ctx, id)
	case access.ToSpace:
		return c.spaceMembers(ctx, id)
	case access.ToGroup:
		return c.groupMembers(ctx, id)
	}
	return nil, &evidence.Problem{Cause: evidence.Unsupported, Detail: string(kind)}
}

func person(openID *string) access.Grant {
	return access.Grant{Kind: access.ByOpenID, Holder: value(openID)}
}

func (c *client) chatMembers(ctx context.Context, id string) ([]access.Grant, error) {
	members, err := list[larkim.ListMember](ctx, c, listing{
		path: "im/v1/chats/:chat/members", ids: []string{id}, query: query{"member_id_type": "open_id"}, pageSize: membersPerPage,
	})
	return convert(members, func(m *larkim.ListMember) access.Grant { return person(m.MemberId) }), err
}

func (c *client) departmentMembers(ctx context.Context, id string) ([]access.Grant, error) {
	members, err := list[larkcontact.User](ctx, c, listing{
		path: "contact/v3/users/find_by_department", query: inDepartment(id), pageSize: contactsPerCall,
	})
	return convert(members, func(u *larkcontact.User) access.Grant { return person(u.OpenId) }), err
}

func inDepartment(id string) query {
	return query{"department_id": id, "department_id_type": "open_department_id"}
}

// groupMembers lists the people in a user group, and then its departments.
func (c *client) groupMembers(ctx context.Context, id string) ([]access.Grant, error) {
	ofType := func(memberType string, kind access.HolderKind) ([]access.Grant, error) {
		members, err := list[larkcontact.Memberlist](ctx, c, listing{
			path: "contact/v3/group/:group/member/simplelist", ids: []string{id},
			query: query{"member_type": memberType, "member_id_type": "open_id"}, pageSize: membersPerPage,
		})
		return convert(members, func(m *larkcontact.Memberlist) access.Grant {
			return access.Grant{Kind: kind, Holder: value(m.MemberId)}
		}), err
	}
	people, err := ofType("user", access.ByOpenID)
	if err != nil {
		return people, err
	}
	departments, err := ofType("department", access.ToDepartment)
	return append(people, departments...), err
}

// spaceMembers lists a wiki space's administrators and members.
func (c *client) spaceMembers(ctx context.Context, id string) ([]access.Grant, error) {
	members, err := list[larkwiki.Member](ctx, c, listing{
		path: "wiki/v2/spaces/:space/members", ids: []string{id}, pageSize: wikiItemsPerPage,
	})
	return convert(members, func(member *larkwiki.Member) access.Grant {
		// Whether members may edit is a setting of the space that no API shows.
		grant := access.Grant{Kind: access.HolderKind(value(member.MemberType)), Holder: value(member.MemberId)}
		grant.Level, grant.AtMost = evidence.View, evidence.Edit
		if value(member.MemberRole) == "admin" {
			grant.Level = evidence.Manage
		}
		return grant
	}), err
}

// isInternal reports whether a chat is closed to people from other tenants.
func (c *client) isInternal(ctx context.Context, chat string) (bool, error) {
	answer, err := larkim.New(c.sdk).Chat.Get(ctx, larkim.NewGetChatReqBuilder().ChatId(chat).Build())
	if err != nil {
		return false, err
	}
	if answer.Data.External == nil {
		return false, &evidence.Problem{Cause: evidence.Denied, Detail: "only a chat's members are told whether it is external"}
	}
	return !*answer.Data.External, nil
}
