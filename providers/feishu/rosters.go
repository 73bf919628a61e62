package feishu

import (
	"context"

	larkcontact "github.com/larksuite/oapi-sdk-go/v3/service/contact/v3"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Roster lists the members of a chat, department, user group or wiki space. With an error it returns those that it saw.
func (c *Client) Roster(ctx context.Context, kind evidence.HolderKind, id string) ([]evidence.Grant, error) {
	switch kind {
	case evidence.ToChat:
		return c.chatMembers(ctx, id)
	case evidence.ToDepartment:
		return c.departmentMembers(ctx, id)
	case evidence.ToSpace:
		return c.SpaceMembers(ctx, id)
	case evidence.ToGroup:
		people, err := c.groupMembers(ctx, id, "user", evidence.ByOpenID)
		if err != nil {
			return people, err
		}
		departments, err := c.groupMembers(ctx, id, "department", evidence.ToDepartment)
		return append(people, departments...), err
	}
	return nil, &evidence.Problem{Cause: evidence.Unsupported, Detail: string(kind)}
}

func person(openID *string) evidence.Grant {
	return evidence.Grant{Kind: evidence.ByOpenID, Holder: value(openID)}
}

func (c *Client) chatMembers(ctx context.Context, id string) ([]evidence.Grant, error) {
	capped := false
	members, err := list(func(token string) (p page[*larkim.ListMember], err error) {
		request := larkim.NewGetChatMembersReqBuilder().ChatId(id).MemberIdType("open_id").PageSize(membersPerPage)
		answer, err := larkim.New(c.sdk).ChatMembers.Get(ctx, from(token, request).Build())
		if err != nil {
			return p, err
		}
		capped = capped || value(answer.Data.TriggerSecurityConfLimit)
		return page[*larkim.ListMember]{answer.Data.Items, answer.Data.HasMore, answer.Data.PageToken}, nil
	})
	if err == nil && capped {
		err = &evidence.Problem{Cause: evidence.Denied, Detail: "a security setting caps the chat's member list"}
	}
	return convert(members, func(m *larkim.ListMember) evidence.Grant { return person(m.MemberId) }), err
}

func (c *Client) departmentMembers(ctx context.Context, id string) ([]evidence.Grant, error) {
	members, err := list(func(token string) (p page[*larkcontact.User], err error) {
		request := larkcontact.NewFindByDepartmentUserReqBuilder().DepartmentId(id).DepartmentIdType("open_department_id").PageSize(contactsPerCall)
		answer, err := larkcontact.New(c.sdk).User.FindByDepartment(ctx, from(token, request).Build())
		if err != nil {
			return p, err
		}
		return page[*larkcontact.User]{answer.Data.Items, answer.Data.HasMore, answer.Data.PageToken}, nil
	})
	return convert(members, func(u *larkcontact.User) evidence.Grant { return person(u.OpenId) }), err
}

func (c *Client) groupMembers(ctx context.Context, id, memberType string, kind evidence.HolderKind) ([]evidence.Grant, error) {
	members, err := list(func(token string) (p page[*larkcontact.Memberlist], err error) {
		request := larkcontact.NewSimplelistGroupMemberReqBuilder().GroupId(id).MemberType(memberType).MemberIdType("open_id").PageSize(membersPerPage)
		answer, err := larkcontact.New(c.sdk).GroupMember.Simplelist(ctx, from(token, request).Build())
		if err != nil {
			return p, err
		}
		return page[*larkcontact.Memberlist]{answer.Data.Memberlist, answer.Data.HasMore, answer.Data.PageToken}, nil
	})
	return convert(members, func(m *larkcontact.Memberlist) evidence.Grant {
		return evidence.Grant{Kind: kind, Holder: value(m.MemberId)}
	}), err
}

func (c *Client) chats(ctx context.Context) ([]*larkim.ListChat, error) {
	return list(func(token string) (p page[*larkim.ListChat], err error) {
		answer, err := larkim.New(c.sdk).Chat.List(ctx, from(token, larkim.NewListChatReqBuilder().PageSize(membersPerPage)).Build())
		if err != nil {
			return p, err
		}
		return page[*larkim.ListChat]{answer.Data.Items, answer.Data.HasMore, answer.Data.PageToken}, nil
	})
}

// IsInternal reports whether a chat is closed to people from other tenants.
func (c *Client) IsInternal(ctx context.Context, chat string) (bool, error) {
	answer, err := larkim.New(c.sdk).Chat.Get(ctx, larkim.NewGetChatReqBuilder().ChatId(chat).Build())
	return err == nil && !value(answer.Data.External), err
}
