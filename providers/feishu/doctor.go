package feishu

import (
	"context"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
)

// nothing is an id that no object has. Feishu checks the scope before it looks for the object.
const nothing = "acceptcheckprobe00000000000"

// noGUID is [nothing] for the APIs whose ids are UUIDs.
const noGUID = "00000000-0000-0000-0000-000000000000"

// Checkup implements [providers.Doctor].
func (s *session) Checkup() providers.Checkup {
	appID := s.client.service.config.AppID
	return providers.Checkup{
		SignIn: s.client.signIn,
		IfRefused: phrase.Sentences(
			phrase.Of("Check FEISHU_APP_ID and FEISHU_APP_SECRET against the app's Credentials page, or renew FEISHU_USER_TOKEN."),
			phrase.Of("An app of Lark's needs a larksuite.com link, or FEISHU_BASE_URL.")),
		IfUnreachable: phrase.Of("Check the network and FEISHU_BASE_URL, then try again."),
		Scopes:        s.client.probes(),
		AskForScopes: func(missing []string) phrase.Phrase {
			scopes := strings.Join(missing, ", ")
			request := phrase.Sentences(
				phrase.Of("Please add these read-only scopes to the Feishu app %s, and publish a new version: %s.", appID, scopes),
				phrase.Of("We need them to verify what our agent delivers."))
			return phrase.Of(`Send this to an administrator: "%s"`, request)
		},
		AskToShare: phrase.Of(
			`Send this to the document's owner: "Please add the app %s to this document as a collaborator who can view."`, appID),
		IfNotFound: phrase.Of("Check the link, and that the document is in the app's tenant."),
	}
}

// trying turns a read of some id into a probe's try.
func trying[ID, Answer any](read func(context.Context, ID) (Answer, error), id ID) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := read(ctx, id)
		return err
	}
}

func (c *client) probes() []providers.ScopeProbe {
	noDocument := refTo(evidence.KindDocument, nothing)
	readMeta := func(ctx context.Context) error { return c.metas(ctx, []evidence.Ref{noDocument})[nothing].Why() }
	readGrants := func(ctx context.Context, ref evidence.Ref) ([]access.Grant, error) { return c.grants(ctx, ref, "") }
	findPerson := func(ctx context.Context) error {
		const nobody = nothing + "@example.com"
		return c.identify(ctx, []string{nobody})[nobody].Why()
	}
	readChat := func(ctx context.Context, id string) ([]evidence.Message, error) {
		return c.history(ctx, id, time.Now(), time.Time{})
	}
	readSheet := func(ctx context.Context, id string) ([]document.Block, error) { return c.sheet(ctx, id, id) }
	readAttendees := func(ctx context.Context, id string) (records.Value, error) {
		return c.attendees(ctx, primaryCalendar, id)
	}
	return []providers.ScopeProbe{
		{Scope: scopeDocuments, NeededBy: phrase.Of("every check of a document"), Required: true, Try: trying(c.head, nothing)},
		{Scope: scopeMetadata, NeededBy: phrase.Of("freshness, owner, access, reverify"), Try: readMeta},
		{Scope: scopeCollaborators, NeededBy: phrase.Plain("access"), Try: trying(readGrants, noDocument)},
		{Scope: scopeSettings, NeededBy: phrase.Of("access, exposure"), Try: trying(c.linkSharing, noDocument)},
		{Scope: scopePeople, NeededBy: phrase.Of("access, owner and notify, for people named by email or mobile"), Try: findPerson},
		{Scope: scopeFolders, NeededBy: phrase.Of("location and access, in folders"), Try: trying(c.documentsInFolder, nothing)},
		{
			Scope: scopeWiki, NeededBy: phrase.Of("wiki links; location and access, in wikis"),
			Try: trying(c.node, refTo(evidence.KindPage, nothing)),
		},
		{Scope: scopeChats, NeededBy: phrase.Of("access through a chat; chats given by name"), Try: trying(c.chatMembers, "oc_"+nothing)},
		{Scope: scopeMessages, NeededBy: phrase.Of("messages (in groups also %s)", c.groupMessageScope()), Try: trying(readChat, "oc_"+nothing)},
		{
			Scope: scopeDirectory, NeededBy: phrase.Of("access through a department (also %s)", scopeDepartments),
			Try: trying(c.departmentMembers, "od-"+nothing),
		},
		{Scope: scopeGroups, NeededBy: phrase.Of("access through a user group"), Try: trying(c.groupMembers, nothing)},
		{Scope: scopeSheets, NeededBy: phrase.Of("records in sheets; text in embedded sheets"), Try: trying(readSheet, nothing)},
		{Scope: scopeBases, NeededBy: phrase.Of("records in bases"), Try: trying(c.baseHead, nothing)},
		{Scope: scopeTasks, NeededBy: phrase.Of("tasks"), Try: trying(c.task, noGUID)},
		{Scope: scopeTaskLists, NeededBy: phrase.Of("task lists; a task whose call got no answer"), Try: trying(c.tasksInList, noGUID)},
		{Scope: scopeCalendars, NeededBy: phrase.Of("events"), Try: trying(readAttendees, noGUID+"_0")},
	}
}
