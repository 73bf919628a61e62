package e2e

import (
	"strings"
	"testing"
)

const (
	inFolder     = "folders: [{id: $FOLDER, name: Reports}]"
	underFolder  = "under: https://example.feishu.cn/drive/folder/$FOLDER"
	hiddenSheet  = "embeds: [{sheet: [[a]], hidden: true}], collaborators: [Kim]"
	hiddenSynced = "embeds: [{synced: text, hidden: true}], collaborators: [Kim]"
	inWiki       = "spaces: [{name: Wiki, members: [{who: app, can: manage}]}]\n" +
		"documents: [{title: Parent, under: Wiki, page: $PAGE, body: x}, $TARGET]"
)

func TestTarget(t *testing.T) {
	twins := inFolder + "\ndocuments: [$TARGET, {title: Report, under: Reports, body: x}]"
	runAll(t, []delivery{
		{name: "a bare link", want: "accepted target=pass health=pass draft=not_checked"},
		{name: "deleted", document: "deleted: true", want: "rejected target=fail:not_found health=not_checked"},
		{name: "not shared with the app", document: "owner: Lead", want: "unknown target=unknown:unreadable next:fix_setup"},
		{name: "no scope", tenant: "missing_scopes: docx:document:readonly", want: "unknown target=unknown:unreadable next:grant_scope"},
		{name: "outage", tenant: "faults: [{endpoint: blocks, do: outage}]", want: "unknown target=unknown:unreadable next:wait"},
		{name: "a passing outage", tenant: "faults: [{endpoint: blocks, do: outage, times: 2}]", want: "accepted"},
		{name: "a hang", tenant: "faults: [{endpoint: blocks, do: hang}]", want: "unknown target=unknown:unreadable"},
		{name: "pages for ever", tenant: "faults: [{endpoint: blocks, do: page_for_ever}]", want: "unknown target=unknown:unreadable"},
		{
			name: "two of one title", tenant: twins, document: "under: Reports", criteria: "document: {" + underFolder + "}",
			want: "rejected target=fail:duplicate_document",
		},
		{
			name: "found by parent and title", tenant: inFolder, document: "under: Reports",
			criteria: "document: {title: report, " + underFolder + "}", calls: `{"tool": "search", "outcome": "ok"}`,
			want: "accepted target=pass location=pass",
		},
		{
			name: "a similar title is not it", tenant: inFolder, document: "under: Reports",
			criteria: "document: {title: Report 2, " + underFolder + "}", calls: `{"tool": "search", "outcome": "ok"}`,
			want: "rejected target=fail:not_found",
		},
	})
}

func TestHealth(t *testing.T) {
	runAll(t, []delivery{
		{name: "only headings", body: `"## A\n## B"`, want: "rejected health=fail:empty"},
		{name: "only an unread sheet", body: `"## A"`, document: hiddenSheet, want: "unknown health=unknown:empty"},
		{name: "escaped line breaks", body: `'Plan\n\n- one\n- two'`, want: "rejected health=fail:collapsed"},
		{name: "escapes in code", body: "'Use `a\\n\\n- b\\n- c`.'", want: "accepted"},
		{name: "a Windows path", body: `'Open C:\notes\new.txt'`, want: "accepted"},
		{name: "question marks for Chinese", body: `"???????? 120 ????,?????"`, want: "rejected health=fail:mojibake"},
		{name: "UTF-8 read as Latin-1", body: `"æŠ¥å‘Šå·²å®Œæˆ"`, want: "rejected health=fail:mojibake"},
		{name: "tight escaped line breaks", body: `'进展：\n1、索引\n2、压测'`, want: "rejected health=fail:collapsed"},
		{name: "UTF-8 read as GBK", body: `"鏈枃姣旇緝涓夌鏂规"`, want: "rejected health=fail:mojibake"},
		{name: "rare characters", body: `"涓涓细流，涓滴成河"`, want: "accepted"},
		{name: "an excited question", body: `"Really???? Café crème, déjà vu??"`, want: "accepted"},
		{
			name: "doubled",
			body: `"` + strings.Repeat(`The first point is this.\n\nThe second is that.\n\nThe third is the other.\n\n`, 2) + `"`,
			want: "rejected health=fail:duplicated",
		},
		{name: "short repeats", body: `"a\n\nb\n\nc\n\na\n\nb\n\nc"`, want: "accepted"},
		{name: "literal bold", body: `'\*\*Note\*\* this'`, want: "accepted health=pass:literal_markup"},
		{name: "a blank table", body: `"| a | b |\n|-|-|\n| | |"`, want: "accepted health=pass:blank_table"},
		{name: "one code is advisory", body: `"## A"`, criteria: "advisory: health.empty", want: "accepted health=pass:empty"},
	})
}

func TestMetadata(t *testing.T) {
	underPage := "document: {under: 'https://example.feishu.cn/wiki/$PAGE'}"
	runAll(t, []delivery{
		{name: "title", criteria: "document: {title: ＲＥＰＯＲＴ}", want: "accepted title=pass"},
		{name: "part of the title", criteria: "document: {title: Rep}", want: "rejected title=fail:mismatch"},
		{
			name: "title of an unread document", document: "owner: Lead", criteria: "document: {title: Report}",
			want: "unknown target=unknown:unreadable title=not_checked",
		},
		{name: "under the page", tenant: inWiki, document: "under: Parent", criteria: underPage, want: "accepted location=pass"},
		{name: "at the top of the wiki", tenant: inWiki, document: "under: Wiki", criteria: underPage, want: "rejected location=fail:mismatch"},
		{name: "not in the folder", tenant: inFolder, criteria: "document: {" + underFolder + "}", want: "rejected location=fail:mismatch"},
		{
			name: "the folder cannot be listed", tenant: inFolder + "\nfaults: [{endpoint: files, do: refuse}]", document: "under: Reports",
			criteria: "document: {" + underFolder + "}", want: "unknown location=unknown:unreadable",
		},
		{name: "fresh", criteria: "document: {updated_within: 1h}", want: "accepted freshness=pass"},
		{
			name: "stale", document: "age: 7d, collaborators: [Kim]", criteria: "document: {updated_within: 24h}",
			want: "rejected freshness=fail:stale",
		},
		{
			name: "an old run", criteria: "document: {url: $URL, updated_within: 10m}",
			calls: `{"tool": "search", "outcome": "ok", $LONG_AGO}`, want: "rejected freshness=fail:stale",
		},
		{
			name: "no metadata", tenant: "missing_scopes: drive:drive.metadata:readonly",
			criteria: "document: {updated_within: 1h, owner: lead@example.com}",
			want:     "unknown freshness=unknown:unreadable owner=unknown:unreadable next:grant_scope",
		},
		{
			name: "owner", document: "owner: Lead, collaborators: [app]", criteria: "document: {owner: Lead@Example.com}",
			want: "accepted owner=pass",
		},
		{name: "the bot owns it", criteria: "document: {owner: lead@example.com}", want: "blocked owner=fail:mismatch"},
	})
}

func TestContent(t *testing.T) {
	runAll(t, []delivery{
		{
			name: "sections", body: `"## 一、背景\na\n## 2.1 Risks\n### Memory\nb"`, criteria: "document: {sections: [背景, risks]}",
			want: "accepted sections=pass",
		},
		{
			name: "a section is missing", body: "$HEAD", criteria: "document: {sections: [Progress, Risks]}",
			want: "rejected sections=fail:missing next:repair",
		},
		{name: "a section is empty", body: `"## A\n## B\nb"`, criteria: "document: {sections: [A, B]}", want: "rejected sections=fail:empty"},
		{name: "sections out of order", criteria: "document: {sections: [Risks, Progress]}", want: "rejected sections=fail:moved"},
		{
			name: "a section may be in a synced block", body: "$HEAD", document: hiddenSynced, criteria: "document: {sections: [Risks]}",
			want: "unknown sections=unknown:missing",
		},
		{
			name: "a section is not in a sheet", body: "$HEAD", document: hiddenSheet, criteria: "document: {sections: [Risks]}",
			want: "rejected sections=fail:missing",
		},
		{name: "text", criteria: `document: {contains: [120 Queries, {regex: '^\d+$'}], forbids: [dex, "12"]}`, want: "accepted text=pass"},
		{
			name: "text in the wrong section", criteria: "document: {sections: {heading: Risks, contains: index}}",
			want: "rejected text=fail:missing",
		},
		{name: "forbidden", criteria: "document: {forbids: MEMORY}", want: "rejected text=fail:forbidden"},
		{
			name: "text in a sheet", document: "embeds: [{sheet: [[budget]]}], collaborators: [Kim]",
			criteria: "document: {contains: budget, blocks: {table: 2}}", want: "accepted text=pass blocks=pass",
		},
		{
			name: "text may be in an unread sheet", document: hiddenSheet, criteria: "document: {contains: budget, blocks: {table: 2}}",
			want: "unknown text=unknown:missing blocks=unknown:missing",
		},
		{name: "too few blocks", criteria: "document: {blocks: {code: 1}}", want: "rejected blocks=fail:missing"},
		{name: "the draft", draft: "# Report\n\n" + head + tail, want: "accepted draft=pass"},
		{name: "a digit differs", draft: strings.Replace(head, "42", "24", 1) + tail, want: "rejected draft=fail:changed"},
		{name: "part of the document", draft: tail, criteria: "document: {draft_mode: part}", want: "accepted draft=pass"},
		{
			name: "the end may be in a synced block", body: "$HEAD", document: hiddenSynced, draft: head + tail,
			want: "unknown draft=unknown:missing",
		},
		{
			name: "the end is in a synced block", body: "$HEAD", document: "embeds: [{synced: $TAIL}], collaborators: [Kim]",
			draft: head + tail, want: "accepted",
		},
		{
			name: "a wiki link is resolved", tenant: strings.Replace(inWiki, "title: Parent", "id: $OTHER, title: Parent", 1),
			body:  `"[see](https://example.feishu.cn/docx/$OTHER)"`,
			draft: placeholders.Replace("[see](https://example.feishu.cn/wiki/$PAGE)"), want: "accepted draft=pass",
		},
		{name: "a wiki link cannot be resolved", tenant: "missing_scopes: wiki:node:read", body: `"[see](https://example.feishu.cn/docx/$OTHER)"`,
			draft: placeholders.Replace("[see](https://example.feishu.cn/wiki/$PAGE)"), want: "unknown draft=unknown:changed"},
	})
}

func TestAccess(t *testing.T) {
	const (
		lead     = "document: {readers: lead@example.com}"
		leadEdit = "document: {readers: {who: lead@example.com, can: edit}}"
		nobody   = "link_sharing: closed"
		org      = "departments: [{name: All}, {name: Search, parent: All}, {name: Sales}]\n" +
			"people: [{name: Lead, email: lead@example.com, departments: Search}, {name: Kim}]\ngroups: [{name: Leads, members: [Search]}]"
		space = "spaces: [{name: Wiki, members: [{who: app, can: manage}, Lead]}]"
	)
	withLead := "chats: [{id: oc_team, name: Team, members: [Kim, Lead]}]"
	runAll(t, []delivery{
		{name: "a collaborator", document: "collaborators: [Lead]", criteria: lead, want: "accepted access=pass"},
		{name: "only somebody else", criteria: lead, want: "blocked access=fail:no_access next:share"},
		{name: "too low a level", document: "collaborators: [Lead]", criteria: leadEdit, want: "blocked access=fail:no_access"},
		{name: "nobody else", document: nobody, want: "blocked access=fail:nobody_else"},
		{
			name: "nobody else, as far as can be seen", tenant: "missing_scopes: docs:permission.member:retrieve", document: nobody,
			want: "accepted access=not_checked",
		},
		{name: "the tenant's link", document: "link_sharing: tenant_readable", criteria: lead, want: "accepted"},
		{
			name: "a stranger and the tenant's link", document: "link_sharing: tenant_readable",
			criteria: "document: {readers: guest@example.net}", want: "unknown access=unknown:unreadable",
		},
		{name: "an id of another app", criteria: "document: {readers: ou_foreign}", want: "unknown access=unknown:unreadable"},
		{name: "a chat", tenant: withLead, document: "collaborators: [Team]", criteria: lead, want: "accepted"},
		{name: "a chat without them", document: "collaborators: [Team]", criteria: lead, want: "blocked access=fail:no_access"},
		{
			name: "a chat without the app", tenant: "chats: [{name: Team, members: [Lead], without_app: true}]",
			document: "collaborators: [Team]", criteria: lead, want: "unknown access=unknown:unreadable",
		},
		{
			name: "a chat as the reader", tenant: withLead, document: "collaborators: [Team]", criteria: "document: {readers: Team}",
			want: "accepted",
		},
		{name: "only one member of the chat", tenant: withLead, criteria: "document: {readers: Team}", want: "blocked access=fail:no_access"},
		{name: "their department", tenant: org, document: "collaborators: [Search]", criteria: lead, want: "accepted"},
		{
			name: "the department above theirs", tenant: org, document: "collaborators: [All]", criteria: lead,
			want: "unknown access=unknown:unreadable",
		},
		{name: "another department", tenant: org, document: "collaborators: [Sales]", criteria: lead, want: "blocked access=fail:no_access"},
		{name: "a group that holds their department", tenant: org, document: "collaborators: [Leads]", criteria: lead, want: "accepted"},
		{
			name: "the folder", tenant: "folders: [{id: $FOLDER, name: Reports, members: [Lead]}]", document: "under: Reports",
			criteria: "document: {readers: lead@example.com, " + underFolder + "}", want: "accepted",
		},
		{
			name: "their own folder", tenant: "folders: [{id: $FOLDER, name: Reports, owner: Lead, members: [{who: app, can: edit}]}]",
			document: "under: Reports", criteria: "document: {readers: lead@example.com, " + underFolder + "}", want: "accepted",
		},
		{
			name: "a folder out of sight", tenant: inFolder, document: "under: Reports", criteria: lead,
			want: "unknown access=unknown:unreadable next:fix_setup",
		},
		{name: "the wiki space", tenant: space, document: "under: Wiki", criteria: lead, want: "accepted"},
		{
			name: "whether a space's member may edit", tenant: space, document: "under: Wiki", criteria: leadEdit,
			want: "unknown access=unknown:unreadable",
		},
		{
			name: "a page that does not inherit", tenant: space, document: "under: Wiki, locked: true", criteria: lead,
			want: "blocked access=fail:no_access",
		},
		{
			name: "the parent page", tenant: strings.Replace(inWiki, "body: x", "collaborators: [Lead]", 1), document: "under: Parent",
			criteria: lead, want: "accepted",
		},
		{
			name: "the parent page alone", tenant: strings.Replace(inWiki, "body: x", "collaborators: [{who: Lead, single_page: true}]", 1),
			document: "under: Parent", criteria: lead, want: "blocked access=fail:no_access",
		},
		{
			name: "a missing scope costs one check", tenant: "missing_scopes: docs:permission.member:retrieve",
			criteria: "document: {readers: lead@example.com, sections: Risks}",
			want:     "unknown access=unknown:unreadable sections=pass next:grant_scope",
		},
		{
			name: "their own token", tenant: "missing_scopes: docs:permission.member:retrieve", document: "collaborators: [Lead]",
			criteria: lead, readerTokens: []string{"u-lead"}, want: "accepted",
		},
		{
			name: "their own token is refused", tenant: inFolder, document: "under: Reports", criteria: lead,
			readerTokens: []string{"u-lead"}, want: "blocked access=fail:no_access",
		},
		{name: "advisory", criteria: lead + "\nadvisory: access", want: "accepted access=fail:no_access"},

		{name: "exposure", document: "link_sharing: tenant_editable", criteria: "document: {exposure: Tenant}", want: "accepted exposure=pass"},
		{
			name: "open to the internet", document: "link_sharing: anyone_readable, external_access: true",
			criteria: "document: {exposure: tenant}", want: "rejected exposure=fail:too_open",
		},
		{
			name: "a link that takes no effect outside", document: "link_sharing: anyone_readable", criteria: "document: {exposure: tenant}",
			want: "accepted",
		},
		{
			name: "a published wiki", tenant: "spaces: [{name: Wiki, published: true, members: [{who: app, can: manage}]}]",
			document: "under: Wiki", criteria: "document: {exposure: tenant}", want: "rejected exposure=fail:too_open",
		},
		{
			name: "settings cannot be read", tenant: "missing_scopes: docs:permission.setting:read",
			criteria: "document: {exposure: tenant}", want: "unknown exposure=unknown:unreadable",
		},
	})
}
