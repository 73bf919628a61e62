// Package doctor finds out why Feishu cannot be read: a wrong secret, a missing scope, or a document that is not shared.
package doctor

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
)

// Diagnosis is what was found, and what to do about it.
type Diagnosis struct {
	// Verdict is Error if nothing can be verified, and Undetermined if some checks would be unknown.
	Verdict receipt.Verdict
	Lines   []Line
	Advice  []phrase.Phrase
}

// Line is one thing that was tried.
type Line struct {
	Status       receipt.Status
	What, Detail phrase.Phrase
}

// nothing is an id that no object has. Feishu checks the scope before it looks for the object.
const nothing = "acceptcheckprobe00000000000"

func problem[T any](_ T, err error) error { return err }

// probes lists each scope, the checks that need it, and a read that tries it.
var probes = []struct {
	scope    string
	neededBy phrase.Phrase
	try      func(context.Context, *feishu.Client) error
}{
	{feishu.ScopeDocuments, phrase.Of("every check of a document"), func(ctx context.Context, c *feishu.Client) error { return problem(c.Title(ctx, nothing)) }},
	{feishu.ScopeMetadata, phrase.Plain("freshness, owner, access, reverify"), func(ctx context.Context, c *feishu.Client) error {
		return c.Metas(ctx, link.Docx, nothing)[nothing].Why()
	}},
	{feishu.ScopeCollaborators, phrase.Plain("access"), func(ctx context.Context, c *feishu.Client) error {
		return problem(c.Grants(ctx, link.Ref{Kind: link.Docx, Token: nothing}, ""))
	}},
	{feishu.ScopeSettings, phrase.Plain("access, exposure"), func(ctx context.Context, c *feishu.Client) error {
		return problem(c.LinkSharing(ctx, link.Ref{Kind: link.Docx, Token: nothing}))
	}},
	{feishu.ScopePeople, phrase.Of("access, owner and notify, for people named by email or mobile"), func(ctx context.Context, c *feishu.Client) error {
		return c.Identify(ctx, []string{nothing + "@example.com"})[nothing+"@example.com"].Why()
	}},
	{feishu.ScopeFolders, phrase.Of("location and access, in folders"), func(ctx context.Context, c *feishu.Client) error {
		return problem(c.Children(ctx, link.Ref{Kind: link.Folder, Token: nothing}))
	}},
	{feishu.ScopeWiki, phrase.Of("wiki links; location and access, in wikis"), func(ctx context.Context, c *feishu.Client) error {
		return problem(c.Node(ctx, link.Ref{Kind: link.Wiki, Token: nothing}))
	}},
	{feishu.ScopeChats, phrase.Of("access through a chat; chats given by name"), func(ctx context.Context, c *feishu.Client) error {
		return problem(c.Roster(ctx, evidence.ToChat, "oc_"+nothing))
	}},
	{feishu.ScopeMessages, phrase.Of("notify (in groups also %s)", feishu.ScopeGroupMessages), func(ctx context.Context, c *feishu.Client) error {
		return problem(c.History(ctx, "oc_"+nothing, time.Now()))
	}},
	{feishu.ScopeDirectory, phrase.Of("access through a department (also %s)", feishu.ScopeDepartments), func(ctx context.Context, c *feishu.Client) error {
		return problem(c.Roster(ctx, evidence.ToDepartment, "od-"+nothing))
	}},
	{feishu.ScopeGroups, phrase.Of("access through a user group"), func(ctx context.Context, c *feishu.Client) error {
		return problem(c.Roster(ctx, evidence.ToGroup, nothing))
	}},
	{feishu.ScopeSheets, phrase.Of("text in embedded sheets"), func(ctx context.Context, c *feishu.Client) error { return problem(c.Sheet(ctx, nothing, nothing)) }},
}

// Examine tries the credentials and every scope. read, if set, reads the user's document.
func Examine(ctx context.Context, client *feishu.Client, appID string, read func() evidence.Fact[evidence.Snapshot]) Diagnosis {
	d := Diagnosis{Verdict: receipt.Accepted}
	if signIn := evidence.Of(0, client.SignIn(ctx)); !signIn.Known() {
		advice := phrase.Of("Check FEISHU_APP_ID and FEISHU_APP_SECRET against the app's Credentials page, or renew FEISHU_USER_TOKEN. An app of Lark's needs a larksuite.com link, or FEISHU_BASE_URL.")
		if signIn.Why().Cause != evidence.Credentials {
			advice = phrase.Of("Check the network and FEISHU_BASE_URL, then try again.")
		}
		d.add(receipt.Error, phrase.Of("credentials"), signIn.Why().Phrase(), advice)
		return d
	}
	d.add(receipt.Accepted, phrase.Of("credentials"), phrase.Of("signed in"), phrase.Phrase{})
	d.tryScopes(ctx, client, appID)
	if read != nil {
		d.judgeDocument(read(), appID)
	}
	return d
}

func (d *Diagnosis) add(verdict receipt.Verdict, what, detail, advice phrase.Phrase) {
	status := receipt.Pass
	if verdict != receipt.Accepted {
		if status = receipt.Fail; d.Verdict != receipt.Error {
			d.Verdict = verdict
		}
	}
	d.Lines = append(d.Lines, Line{status, what, detail})
	if !advice.IsZero() {
		d.Advice = append(d.Advice, advice)
	}
}

func (d *Diagnosis) tryScopes(ctx context.Context, client *feishu.Client, appID string) {
	answers := make([]*evidence.Problem, len(probes))
	var tries sync.WaitGroup
	for i, probe := range probes {
		tries.Go(func() { answers[i] = evidence.Of(0, probe.try(ctx, client)).Why() })
	}
	tries.Wait()

	var missing []string
	for i, probe := range probes {
		verdict, detail := receipt.Accepted, phrase.Of("for %s", probe.neededBy)
		switch why := answers[i]; {
		case why.Cause == evidence.NoScope:
			verdict, detail, missing = receipt.Undetermined, phrase.Of("missing; needed for %s", probe.neededBy), append(missing, probe.scope)
		case why.Passing() || why.Cause == evidence.Quota || why.Cause == evidence.Credentials:
			verdict, detail = receipt.Undetermined, phrase.Of("could not be tried: %s", why.Phrase())
		}
		if verdict != receipt.Accepted && probe.scope == feishu.ScopeDocuments {
			verdict = receipt.Error
		}
		d.add(verdict, phrase.Plain(probe.scope), detail, phrase.Phrase{})
	}
	if missing != nil {
		d.Advice = append(d.Advice, phrase.Of(`Send this to an administrator: "Please add these read-only scopes to the Feishu app %s and publish a new version of it, so that we can verify what our agent delivers: %s."`,
			appID, strings.Join(missing, ", ")))
	}
}

func (d *Diagnosis) judgeDocument(read evidence.Fact[evidence.Snapshot], appID string) {
	what := phrase.Of("the document")
	switch why := read.Why(); {
	case read.Known():
		d.add(receipt.Accepted, what, phrase.Of("read %q at revision %s", read.Value.Title, read.Value.Revision), phrase.Phrase{})
	case why.Cause == evidence.Denied:
		d.add(receipt.Error, what, phrase.Of("it is not shared with the app"),
			phrase.Of(`Send this to the document's owner: "Please add the app %s to this document as a collaborator who can view."`, appID))
	case why.Cause == evidence.NotFound:
		d.add(receipt.Error, what, why.Phrase(), phrase.Of("Check the link, and that the document is in the app's tenant."))
	default:
		d.add(receipt.Error, what, why.Phrase(), phrase.Phrase{})
	}
}
