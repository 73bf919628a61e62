package feishu

import (
	"context"
	"strings"

	larkauthen "github.com/larksuite/oapi-sdk-go/v3/service/authen/v1"
	larkdrive "github.com/larksuite/oapi-sdk-go/v3/service/drive/v1"
	larkdrive2 "github.com/larksuite/oapi-sdk-go/v3/service/drive/v2"
	larkwiki "github.com/larksuite/oapi-sdk-go/v3/service/wiki/v2"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

var levels = map[string]evidence.Level{"view": evidence.View, "edit": evidence.Edit, "full_access": evidence.Manage}

// GrantScope picks among a wiki page's grants.
type GrantScope string

// Grants on a wiki page hold for it and its sub-pages, or for it alone.
const (
	WithSubPages GrantScope = "container"
	PageOnly     GrantScope = "single_page"
)

// Grants lists the collaborators of a document, wiki page or folder.
func (c *Client) Grants(ctx context.Context, object link.Ref, scope GrantScope) ([]evidence.Grant, error) {
	request := larkdrive.NewListPermissionMemberReqBuilder().Token(object.Token).Type(string(object.Kind))
	if object.Kind == link.Wiki {
		request.PermType(string(scope))
	}
	answer, err := larkdrive.New(c.sdk).PermissionMember.List(ctx, request.Build())
	if err != nil {
		return nil, err
	}
	var grants []evidence.Grant
	for _, listed := range answer.Data.Items {
		member := value(listed)
		if object.Kind == link.Wiki && scope == WithSubPages && GrantScope(value(member.PermType)) == PageOnly {
			continue // the service may not filter
		}
		grant := evidence.Grant{Kind: evidence.HolderKind(value(member.MemberType)), Holder: value(member.MemberId), Level: levels[value(member.Perm)]}
		if grant.Level == evidence.NoAccess {
			grant.AtMost = evidence.Manage // a level that is new to us
		}
		grants = append(grants, grant)
	}
	return grants, nil
}

// LinkSharing reads what the link to a document or wiki page allows.
func (c *Client) LinkSharing(ctx context.Context, object link.Ref) (evidence.LinkSharing, error) {
	request := larkdrive2.NewGetPermissionPublicReqBuilder().Token(object.Token).Type(string(object.Kind))
	answer, err := larkdrive2.New(c.sdk).PermissionPublic.Get(ctx, request.Build())
	if err != nil {
		return evidence.LinkSharing{}, err
	}
	public := answer.Data.PermissionPublic
	sharing := evidence.LinkSharing{Inherits: !value(public.LockSwitch), External: evidence.Anyone}
	switch value(public.ExternalAccessEntity) {
	case "closed":
		sharing.External = evidence.Tenant
	case "allow_share_partner_tenant":
		sharing.External = evidence.Partners
	}
	entity := value(public.LinkShareEntity)
	audience, editable := strings.CutSuffix(strings.TrimSuffix(entity, "_readable"), "_editable")
	reach, known := map[string]evidence.Reach{"closed": evidence.Closed, "tenant": evidence.Tenant, "partner_tenant": evidence.Partners, "anyone": evidence.Anyone}[audience]
	switch sharing.Reach = reach; {
	case !known:
		return evidence.LinkSharing{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: "link_share_entity " + entity}
	case editable:
		sharing.Level = evidence.Edit
	case reach != evidence.Closed:
		sharing.Level = evidence.View
	}
	return sharing, nil
}

// Space reads how far a wiki space is open.
func (c *Client) Space(ctx context.Context, id string) (evidence.Space, error) {
	answer, err := larkwiki.New(c.sdk).Space.Get(ctx, larkwiki.NewGetSpaceReqBuilder().SpaceId(id).Build())
	switch {
	case err != nil:
		return evidence.Space{}, err
	case value(answer.Data.Space.OpenSharing) == "open":
		return evidence.Space{Reach: evidence.Anyone}, nil
	case value(answer.Data.Space.Visibility) == "public":
		return evidence.Space{Reach: evidence.Tenant}, nil
	}
	return evidence.Space{}, nil
}

// SpaceMembers lists a wiki space's administrators and members.
func (c *Client) SpaceMembers(ctx context.Context, id string) ([]evidence.Grant, error) {
	members, err := list(func(token string) (p page[*larkwiki.Member], err error) {
		request := larkwiki.NewListSpaceMemberReqBuilder().SpaceId(id).PageSize(wikiItemsAPage)
		answer, err := larkwiki.New(c.sdk).SpaceMember.List(ctx, from(token, request).Build())
		if err != nil {
			return p, err
		}
		return page[*larkwiki.Member]{answer.Data.Members, answer.Data.HasMore, answer.Data.PageToken}, nil
	})
	return convert(members, func(member *larkwiki.Member) evidence.Grant {
		// Whether members may edit is a setting of the space that no API shows.
		grant := evidence.Grant{Kind: evidence.HolderKind(value(member.MemberType)), Holder: value(member.MemberId), Level: evidence.View, AtMost: evidence.Edit}
		if value(member.MemberRole) == "admin" {
			grant.Level = evidence.Manage
		}
		return grant
	}), err
}

// AppID returns the open id under which the app owns documents.
func (c *Client) AppID(ctx context.Context) (string, error) {
	body, err := c.get(ctx, "bot/v3/info", nil, nil)
	return gjson.GetBytes(body, "bot.open_id").String(), err
}

func (c *Client) whoAmI(ctx context.Context) (openID, email string, err error) {
	answer, err := larkauthen.New(c.sdk).UserInfo.Get(ctx)
	if err != nil {
		return "", "", err
	}
	return value(answer.Data.OpenId), value(answer.Data.Email), nil
}

// OwnAccess asks the service who the client's user is, and what they may do with a document, up to a level.
func (c *Client) OwnAccess(ctx context.Context, id string, upTo evidence.Level) (own evidence.OwnAccess, err error) {
	if own.OpenID, own.Email, err = c.whoAmI(ctx); err != nil {
		return own, err
	}
	own.Level = evidence.Of(evidence.NoAccess, nil)
	for _, action := range []string{"view", "edit", "manage_public"}[:upTo] {
		request := larkdrive.NewAuthPermissionMemberReqBuilder().Token(id).Type(string(link.Docx)).Action(action)
		answer, err := larkdrive.New(c.sdk).PermissionMember.Auth(ctx, request.Build())
		if err != nil {
			own.Level = evidence.Of(own.Level.Value, err)
		}
		if err != nil || !value(answer.Data.AuthResult) {
			break
		}
		own.Level.Value++
	}
	return own, nil
}
