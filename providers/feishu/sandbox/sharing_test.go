package sandbox

import "testing"

// withMemberGroups locks a page of the handbook, and shares it with the space's viewers, Ana and the app, and its editor, Bo.
func withMemberGroups(tenant *Tenant) {
	tenant.Spaces[0].Members = append(tenant.Spaces[0].Members, Grant{Who: "Bo", Can: "edit"})
	tenant.Documents = append(tenant.Documents, Document{
		Title: "Grouped", Page: grouped, Under: "Handbook", Locked: true,
		Collaborators: []Grant{{Who: "Handbook", Group: "viewers"}, {Who: "Handbook", Group: "editors", Can: "edit"}},
	})
}

const grouped = "GroupedPage0000000000000001"

func TestGrantsToASpaceDifferOnlyInTheirType(t *testing.T) {
	h := start(t, withMemberGroups)
	list := permissions + grouped + "/members?type=wiki"
	h.expect(list, "data.items.#.[member_type,member_id,perm]", `[["wikispaceid","7001","view"],["wikispaceid","7001","edit"]]`)
	const types = `["wiki_space_viewer","wiki_space_editor"]`
	for fields, want := range map[string]string{"": "[]", "name": "[]", "type": types, "name,type": types, "*": types} {
		h.expect(list+"&fields="+fields, "data.items.#.type", want)
	}
	h.expect(list+"&fields=type", "data.items.#.name", "[]")
	h.expect("GET /wiki/v2/spaces/7001/members", "data.members.#.member_role", `["member","member","admin","member"]`)
}

func TestGrantToAGroupOfASpaceReachesOnlyThatGroup(t *testing.T) {
	h := start(t, withMemberGroups)
	equal(t, "a viewer", must(h.Access("Grouped", "Ana")), "view")
	equal(t, "an editor", must(h.Access("Grouped", "Bo")), "edit")
	check(h.Revoke("Grouped", "Handbook"))
	equal(t, "an editor, with no grant", must(h.Access("Grouped", "Bo")), "")

	const member = `/members?type=wiki {"member_type":"wikispaceid","perm":"view","member_id":`
	share := "POST /drive/v1/permissions/" + grouped + member
	h.expect(share+`"7001"}`, "code", "1063001")
	h.expect(share+`"7002","type":"wiki_space_member"}`, "code", "1063001")
	h.expect(share+`"7001","type":"wiki_space_member"}`, "code", "0")
	equal(t, "any member", must(h.Access("Grouped", "Bo")), "view")
}

func TestSettingsChangeOnlyWhereTheyAreGiven(t *testing.T) {
	h := start(t)
	v1, v2 := " /drive/v1/permissions/"+report+"/public?type=docx", " /drive/v2/permissions/"+report+"/public?type=docx"
	const shown = "data.permission_public"
	h.expect("PATCH"+v2+` {"link_share_entity":"tenant_editable"}`, shown, `{"link_share_entity":"tenant_editable"}`)
	equal(t, "access by the link", must(h.Access(report, "Cy")), "edit")

	h.expect("PATCH"+v1+` {"external_access":true,"share_entity":"only_full_access"}`, "code", "0")
	h.expect("GET"+v1, shown+".[link_share_entity,external_access,share_entity,copy_entity]", `["tenant_editable",true,"only_full_access"]`)
	h.expect("GET"+v2, shown+".[external_access_entity,manage_collaborator_entity]", `["open","collaborator_full_access"]`)
	h.as("u-ana").expect(permissions+report+"/members?type=docx", "code", "1063002")

	h.expect("PATCH"+v2+` {"link_share_entity":"closed","copy_entity":"nobody"}`, "code", "99992402")
	h.as("u-ana").expect("PATCH"+v2+` {"link_share_entity":"closed"}`, "code", "1063002")
	h.expect("GET"+v2, shown+".link_share_entity", "tenant_editable")
}

func TestCollaboratorIsRemoved(t *testing.T) {
	h := start(t)
	remove := func(member string) string {
		return "DELETE /drive/v1/permissions/" + home + "/members/" + member + "?type=wiki&member_type=openid"
	}
	h.expect(remove("ou_none"), "code", "1063001")
	h.expect(remove(AppOpenID), "code", "1063003")
	h.as("u-ana").expect(remove("ou_bo"), "code", "1063004")
	equal(t, "access before", must(h.Access(home, "Bo")), "edit")
	h.expect(remove("ou_bo"), "code", "0")
	equal(t, "access after", must(h.Access(home, "Bo")), "")
}
