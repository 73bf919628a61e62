package feishu

import (
	"cmp"
	"context"
	"slices"
	"strings"

	larkauthen "github.com/larksuite/oapi-sdk-go/v3/service/authen/v1"
	larkdrive "github.com/larksuite/oapi-sdk-go/v3/service/drive/v1"
	larkdrive2 "github.com/larksuite/oapi-sdk-go/v3/service/drive/v2"
	larkwiki "github.com/larksuite/oapi-sdk-go/v3/service/wiki/v2"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
)

var levels = map[string]evidence.Level{"view": evidence.View, "edit": evidence.Edit, "full_access": evidence.Manage}

// grantScope picks among a wiki page's grants. It is empty for any other object.
type grantScope string

// Grants on a wiki page hold for it and its sub-pages, or for it alone.
const (
	withSubPages grantScope = "container"
	pageOnly     grantScope = "single_page"
)

// grants lists the collaborators of a document, a wiki page or a folder.
func (c *client) grants(ctx context.Context, object evidence.Ref, scope grantScope) ([]access.Grant, error) {
	request := larkdrive.NewListPermissionMemberReqBuilder().Token(object.ID).Type(apiType(object)).Fields("type")
	if scope != "" {
		request.PermType(string(scope))
	}
	answer, err := larkdrive.New(c.sdk).PermissionMember.List(ctx, request.Build())
	if err != nil {
		return nil, err
	}
	members := slices.DeleteFunc(convert(answer.Data.Items, value), func(member larkdrive.Member) bool {
		return scope == withSubPages && grantScope(value(member.PermType)) == pageOnly // the service may not filter
	})
	return convert(members, func(member larkdrive.Member) access.Grant { return readGrant(member, members) }), nil
}

// readGrant reads one collaborator. A grant to a part of a wiki space takes all the others to understand.
func readGrant(member larkdrive.Member, all []larkdrive.Member) access.Grant {
	grant := access.Grant{
		Kind:   access.HolderKind(value(member.MemberType)),
		Holder: value(member.MemberId),
		Level:  levels[value(member.Perm)],
	}
	if grant.Level == evidence.NoAccess {
		grant.AtMost = evidence.Manage // a level that is new to us
		return grant
	}
	if grant.Kind != access.ToSpace || value(member.Type) == "wiki_space_member" {
		return grant
	}
	// The grant is for the space's viewers or for its editors, and no API says who is which.
	// A member is certain of only what both groups have.
	levelOf := func(group string) (level evidence.Level) {
		for _, other := range all {
			if value(other.MemberId) == grant.Holder && value(other.Type) == group {
				level = max(level, levels[value(other.Perm)])
			}
		}
		return level
	}
	grant.AtMost = grant.Level
	grant.Level = min(levelOf("wiki_space_viewer"), levelOf("wiki_space_editor"))
	return grant
}

var (
	linkReaches = map[string]evidence.Reach{
		"closed": evidence.Closed, "tenant": evidence.Tenant, "partner_tenant": evidence.Partners, "anyone": evidence.Anyone,
	}
	externalReaches = map[string]evidence.Reach{"closed": evidence.Tenant, "allow_share_partner_tenant": evidence.Partners}
)

// linkSharing reads what the link to a document or a wiki page allows.
func (c *client) linkSharing(ctx context.Context, object evidence.Ref) (access.LinkSharing, error) {
	request := larkdrive2.NewGetPermissionPublicReqBuilder().Token(object.ID).Type(apiType(object))
	answer, err := larkdrive2.New(c.sdk).PermissionPublic.Get(ctx, request.Build())
	if err != nil {
		return access.LinkSharing{}, err
	}
	public := answer.Data.PermissionPublic
	entity := value(public.LinkShareEntity)
	// It is closed, or an audience and a right, as in tenant_readable.
	audience, editable := strings.CutSuffix(strings.TrimSuffix(entity, "_readable"), "_editable")
	reach, known := linkReaches[audience]
	if !known {
		return access.LinkSharing{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: "link_share_entity " + entity}
	}
	sharing := access.LinkSharing{
		Reach:    reach,
		Inherits: !value(public.LockSwitch),
		External: cmp.Or(externalReaches[value(public.ExternalAccessEntity)], evidence.Anyone),
	}
	switch {
	case editable:
		sharing.Level = evidence.Edit
	case reach != evidence.Closed:
		sharing.Level = evidence.View
	}
	return sharing, nil
}

// space reads how far a wiki space is open.
func (c *client) space(ctx context.Context, id string) (access.Space, error) {
	answer, err := larkwiki.New(c.sdk).Space.Get(ctx, larkwiki.NewGetSpaceReqBuilder().SpaceId(id).Build())
	if err != nil {
		return access.Space{}, err
	}
	switch {
	case value(answer.Data.Space.OpenSharing) == "open":
		return access.Space{Reach: evidence.Anyone}, nil
	case value(answer.Data.Space.Visibility) == "public":
		return access.Space{Reach: evidence.Tenant}, nil
	}
	return access.Space{}, nil
}

// appID returns the open id under which the app owns documents.
func (c *client) appID(ctx context.Context) (string, error) {
	body, err := c.get(ctx, "bot/v3/info", nil, nil)
	return gjson.GetBytes(body, "bot.open_id").String(), err
}

func (c *client) whoAmI(ctx context.Context) (access.OwnAccess, error) {
	answer, err := larkauthen.New(c.sdk).UserInfo.Get(ctx)
	if err != nil {
		return access.OwnAccess{}, err
	}
	return access.OwnAccess{OpenID: value(answer.Data.OpenId), Email: value(answer.Data.Email)}, nil
}

// actions holds, for each level, the action that the service is asked about.
var actions = map[evidence.Level]string{evidence.View: "view", evidence.Edit: "edit", evidence.Manage: "manage_public"}

// ownAccess asks the service who the client's user is, and what they may do with a document, up to a level.
func (c *client) ownAccess(ctx context.Context, object evidence.Ref, upTo evidence.Level) (access.OwnAccess, error) {
	own, err := c.whoAmI(ctx)
	if err != nil {
		return own, err
	}
	own.Level = evidence.Of(c.highestLevel(ctx, object, upTo))
	return own, nil
}

// highestLevel asks about one level after another, until the service says no.
func (c *client) highestLevel(ctx context.Context, object evidence.Ref, upTo evidence.Level) (level evidence.Level, err error) {
	for ; level < upTo; level++ {
		request := larkdrive.NewAuthPermissionMemberReqBuilder().Token(object.ID).Type(apiType(object)).Action(actions[level+1])
		answer, err := larkdrive.New(c.sdk).PermissionMember.Auth(ctx, request.Build())
		if err != nil || !value(answer.Data.AuthResult) {
			return level, err
		}
	}
	return level, nil
}
