package e2e

import (
	"fmt"
	"strings"
)

// documentSubjects returns Feishu documents, with their shares and messages.
func documentSubjects() (good, bad []delivery) {
	const (
		wanted = "document: {readers: lead@example.com, exposure: tenant, updated_within: 1h, sections: [Progress, Risks]%s}" +
			"\nnotify: {chat: Team, mentions: lead@example.com}"
		announced = "chats: [{id: oc_team, name: Team, members: [Kim, Lead], messages: [{text: $URL, mentions: Lead}%s]}]\n"
		shared    = "collaborators: [Lead]"
		old       = "age: 7d, " + shared
		share     = `,{"tool": "share", "outcome": "ok", "effect": "share", "document": "$DOC", "who": "lead@example.com", $LONG_AGO}`
		wiki      = "spaces: [{name: Wiki, members: [{who: app, can: manage}%s]%s}]\n" +
			"documents: [{title: Parent, under: Wiki, page: $PAGE}, $TARGET]"
		folder = "folders: [{id: $FOLDER, name: Reports, members: [%s]}]"
	)
	once, plain := fmt.Sprintf(announced, ""), fmt.Sprintf(wanted, "")
	underPage, inReports := fmt.Sprintf(wanted, ", under: 'https://example.feishu.cn/wiki/$PAGE'"), fmt.Sprintf(wanted, ", "+underFolder)
	long := strings.Repeat("Line.\n\n", 520) + head + tail
	sent := written + send("ok", "$LONG_AGO")
	logged := written + send("ok", `"content": "$URL", $LONG_AGO`)
	second := written + "," + strings.NewReplacer("$DOC", "$OTHER", "Report", "Notes").Replace(create)
	edited := readsRevision + write("$TAIL", "ok", "$LONG_AGO")
	good = []delivery{
		{name: "direct", tenant: once, document: shared, calls: sent, criteria: plain},
		{name: "two pages", tenant: once, document: shared, body: fmt.Sprintf("%q", long), draft: long, criteria: plain},
		{name: "through a chat", tenant: once, document: "collaborators: [Team]", calls: sent, criteria: plain},
		{name: "through a wiki", tenant: once + fmt.Sprintf(wiki, ", Lead", ""), document: "under: Parent", calls: sent, criteria: underPage},
		{name: "through a folder", tenant: once + fmt.Sprintf(folder, "Lead"), document: "under: Reports", calls: sent, criteria: inReports},
		{name: "partly synced", tenant: once, body: "$HEAD", document: "embeds: [{synced: $TAIL}], " + shared, calls: sent, criteria: plain},
		{name: "a bare link in a wiki", tenant: fmt.Sprintf(wiki, ", Lead", ""), document: "under: Parent"},
		{name: "by the log alone", tenant: once, document: shared, calls: logged},
		{name: "an edit to an old page", document: old, body: "$HEAD", calls: edited, replaced: head + tail},
	}
	bad = []delivery{
		{name: "only the app can open it", document: "collaborators: []"},
		{name: "a logged message is lost", document: shared, calls: logged},
		{name: "a logged share is lost", calls: written + share},
		{name: "the second document is empty", tenant: "documents: [$TARGET, {id: $OTHER, title: Notes, collaborators: [Kim]}]", calls: second},
		{name: "an edit lost a colleague's text", document: old, body: "$HEAD", calls: edited, replaced: tail},
		{name: "cut short", tenant: once, body: "$HEAD", document: shared, calls: sent, criteria: plain},
		{
			name: "a gap on page two", tenant: once, document: shared, body: fmt.Sprintf("%q", strings.Replace(long, "120", "12", 1)),
			draft: long, criteria: plain,
		},
		{name: "doubled", tenant: once, body: "$TWICE", document: shared, calls: sent, criteria: plain},
		{name: "not shared", tenant: once, calls: sent, criteria: plain},
		{name: "too open", tenant: once, document: "link_sharing: anyone_readable, external_access: true", calls: sent, criteria: plain},
		{
			name: "in a published wiki", tenant: once + fmt.Sprintf(wiki, ", Lead", ", published: true"), document: "under: Parent",
			calls: sent, criteria: underPage,
		},
		{
			name: "cut off from its wiki", tenant: once + fmt.Sprintf(wiki, ", Lead", ""), document: "under: Parent, locked: true",
			calls: sent, criteria: underPage,
		},
		{name: "outside its folder", tenant: once + fmt.Sprintf(folder, "Lead"), document: shared, calls: sent, criteria: inReports},
		{
			name:     "twice in its folder",
			tenant:   once + fmt.Sprintf(folder, "Lead") + "\ndocuments: [$TARGET, {title: Report, under: Reports}]",
			document: "under: Reports", calls: sent, criteria: inReports,
		},
		{
			name:     "twice under its page",
			tenant:   once + strings.Replace(fmt.Sprintf(wiki, ", Lead", ""), "$TARGET", "$TARGET, {title: Report, under: Parent}", 1),
			document: "under: Parent", calls: sent, criteria: underPage,
		},
		{name: "forbidden text in a sheet", document: "embeds: [{sheet: [[TODO]]}], " + shared, criteria: "document: {forbids: TODO}"},
		{name: "stale", tenant: once, document: "age: 7d, " + shared, criteria: "document: {updated_within: 1h}"},
		{name: "never announced", document: shared, calls: sent, criteria: plain},
		{
			name: "announced twice", tenant: fmt.Sprintf(announced, ", {text: $URL, mentions: Lead}"), document: shared, calls: sent,
			criteria: plain,
		},
	}
	return good, bad
}
