package checks_test

import (
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// hidingText adds a block whose content could not be read.
var hidingText = onDocument(func(d *evidence.Document) {
	d.Content.Value.Blocks = append(d.Content.Value.Blocks, document.Block{Kind: document.Embed, Object: document.Synced})
	d.Content.Value.Unread = []*evidence.Problem{outage}
})

var withoutMeta = onDocument(func(d *evidence.Document) { d.Meta = evidence.Failed[evidence.Meta](outage) })

func TestTarget(t *testing.T) {
	failing := func(cause evidence.Cause) func(*checks.Input, *evidence.Evidence) {
		return onDocument(func(d *evidence.Document) {
			d.Content = evidence.Failed[evidence.Snapshot](&evidence.Problem{Cause: cause})
		})
	}
	playScenes(t, "target", []scene{
		{name: "read", want: "pass"},
		{name: "gone", change: failing(evidence.NotFound), want: "fail not_found"},
		{name: "denied", change: failing(evidence.Denied), want: "unknown unreadable"},
	})
}

func TestHealth(t *testing.T) {
	const old = "# Notes\n\nTyped as\\n\\n- one\\n- two\n\n"
	scenes := []scene{
		{name: "sound", want: "pass"},
		{name: "only headings", body: "# Risks", want: "fail empty"},
		{name: "empty as far as it was read", body: "# Risks", change: hidingText, want: "unknown empty"},
		{name: "Chinese may have become question marks", body: "## ????\n\nThe rest is English.", want: "pass mojibake"},
		{name: "a file's name among words", body: "Send @report.md to Kim.", want: "pass"},
		{name: "an old fault", body: old, want: "fail collapsed"},
		{name: "an old fault beside an append", body: old + "New.", calls: withCalls(writing(run.Append, "New.")), want: "pass"},
		{
			name: "an old fault beside an edit", before: old + "Old.", body: old + "New.", calls: withCalls(replacing("Old.", "New.")),
			want: "pass",
		},
		{
			name: "an unseen file was appended by its name", before: "Old.", body: "Old.\n\n@more.md",
			calls: withCalls(fromUnseenFile(writing(run.Append, "more"))), want: "fail unexpanded",
		},
	}
	for _, body := range []string{"@report.md", "$(cat report.md)", "[object Object]", "undefined", "{{content}}", `\<p\>Hello\</p\>`} {
		scenes = append(scenes, scene{name: body, body: body, want: "fail unexpanded"})
	}
	playScenes(t, "health", scenes)
}

func TestTitle(t *testing.T) {
	titled := func(title string) run.Call {
		call := creating("Some text.")
		call.Title = title
		return call
	}
	refusedRename := ending(run.Refused, editing(run.Edit{Operation: run.Restyle}, ""))
	refusedRename.Title = "Minutes"
	playScenes(t, "title", []scene{
		{name: "as asked", criteria: "document: {title: REPORT}", want: "pass"},
		{name: "another", criteria: "document: {title: Minutes}", want: "fail mismatch"},
		{name: "as the run gave it", calls: withCalls(titled("Report")), want: "pass"},
		{name: "wiped", calls: withCalls(titled("Minutes"), writing(run.Replace, "Some text.")), want: "fail mismatch"},
		{name: "a script may have renamed it", calls: withCalls(titled("Minutes"), runsAScript), want: "unknown mismatch"},
		{name: "a rename was refused", calls: withCalls(titled("Report"), refusedRename), want: "pass"},
		{name: "nobody says", want: ""},
	})
	withoutLink := func(in *checks.Input, _ *evidence.Evidence) { in.Links = nil }
	playScenes(t, "actions", []scene{
		{name: "the rename is refused", calls: withCalls(titled("Report"), refusedRename), change: withoutLink, want: "pass refused"},
	})
}

func TestLocation(t *testing.T) {
	const wanted = "document: {under: '" + sceneSite + "page/team'}"
	under := func(node evidence.Fact[evidence.Node]) func(*checks.Input, *evidence.Evidence) {
		return onDocument(func(d *evidence.Document) { d.Node = node })
	}
	playScenes(t, "location", []scene{
		{name: "there", criteria: wanted, change: under(evidence.Of(evidence.Node{ID: "n", Parent: "team"}, nil)), want: "pass"},
		{name: "elsewhere", criteria: wanted, change: under(evidence.Of(evidence.Node{ID: "n", Parent: "x"}, nil)), want: "fail mismatch"},
		{name: "not read", criteria: wanted, change: under(evidence.Failed[evidence.Node](outage)), want: "unknown unreadable"},
	})
}

func TestFreshness(t *testing.T) {
	playScenes(t, "freshness", []scene{
		{name: "fresh", criteria: "document: {updated_within: 2h}", want: "pass"},
		{name: "stale", criteria: "document: {updated_within: 10m}", want: "fail stale"},
		{name: "not read", criteria: "document: {updated_within: 2h}", change: withoutMeta, want: "unknown unreadable"},
	})
}

func TestSections(t *testing.T) {
	const body = "## 1. Progress\n\nDone.\n\n## Risks\n\nNone.\n\n## Plans"
	playScenes(t, "sections", []scene{
		{name: "there", body: body, criteria: "document: {sections: [Progress, Risks]}", want: "pass"},
		{name: "numbered only on the page", body: body, criteria: "document: {sections: ['1. Progress', '二、Risks']}", want: "pass"},
		{name: "numbered otherwise", body: body, criteria: "document: {sections: '2. Progress'}", want: "fail missing"},
		{name: "a count is no number", body: body, criteria: "document: {sections: '3 risks'}", want: "fail missing"},
		{name: "out of order", body: body, criteria: "document: {sections: [Risks, Progress]}", want: "fail moved"},
		{name: "empty", body: body, criteria: "document: {sections: Plans}", want: "fail empty"},
		{name: "perhaps out of sight", body: body, criteria: "document: {sections: Costs}", change: hidingText, want: "unknown missing"},
	})
}

func TestText(t *testing.T) {
	playScenes(t, "text", []scene{
		{name: "as asked", criteria: "document: {contains: some text, forbids: TODO}", want: "pass"},
		{name: "missing", criteria: "document: {contains: budget}", want: "fail missing"},
		{name: "forbidden", criteria: "document: {forbids: text}", want: "fail forbidden"},
		{name: "forbidden in the title", criteria: "document: {forbids: report}", want: "fail forbidden"},
		{name: "perhaps out of sight", criteria: "document: {forbids: TODO}", change: hidingText, want: "unknown forbidden"},
	})
}

func TestBlocks(t *testing.T) {
	const wanted = "document: {blocks: {table: 1}}"
	playScenes(t, "blocks", []scene{
		{name: "enough", body: "|a|\n|-|\n|1|", criteria: wanted, want: "pass"},
		{name: "too few", criteria: wanted, want: "fail missing"},
		{name: "perhaps out of sight", criteria: wanted, change: hidingText, want: "unknown missing"},
	})
}

func TestExposure(t *testing.T) {
	const wanted = "document: {exposure: tenant}"
	openTo := func(reach evidence.Reach) func(*checks.Input, *evidence.Evidence) {
		return onDocument(func(d *evidence.Document) {
			d.Exposure = evidence.Of(evidence.Exposure{Link: reach, Space: evidence.Fact[evidence.Reach]{State: evidence.Absent}}, nil)
		})
	}
	atMostTenant := onDocument(func(d *evidence.Document) {
		d.Exposure = evidence.Of(evidence.Exposure{Link: evidence.Tenant, AtMost: true}, nil)
	})
	playScenes(t, "exposure", []scene{
		{name: "within the tenant", criteria: wanted, change: openTo(evidence.Tenant), want: "pass"},
		{name: "open to anyone", criteria: wanted, change: openTo(evidence.Anyone), want: "fail too_open"},
		{name: "at most as open as allowed", criteria: wanted, change: atMostTenant, want: "pass"},
		{name: "perhaps more open than allowed", criteria: "document: {exposure: closed}", change: atMostTenant, want: "unknown unreadable"},
		{name: "not read", criteria: wanted, want: "unknown unreadable"},
	})
}

func TestOwner(t *testing.T) {
	const wanted = "document: {owner: lead@example.com}"
	leadIs := func(id string) func(*checks.Input, *evidence.Evidence) {
		return onDocument(func(d *evidence.Document) {
			d.People = evidence.Parties{"lead@example.com": evidence.Of(evidence.Party{ID: id}, nil)}
		})
	}
	playScenes(t, "owner", []scene{
		{name: "theirs", criteria: wanted, change: leadIs("kim"), want: "pass"},
		{name: "another's", criteria: wanted, change: leadIs("lee"), want: "fail mismatch"},
		{name: "not read", criteria: wanted, change: withoutMeta, want: "unknown unreadable"},
	})
}

func TestAccess(t *testing.T) {
	const wanted = "document: {readers: lead@example.com}"
	lead := func(access evidence.Access) func(*checks.Input, *evidence.Evidence) {
		reader := evidence.Reader{Who: "lead@example.com", Can: evidence.View}
		return onDocument(func(d *evidence.Document) { d.Readers = []evidence.ReaderAccess{{Reader: reader, Access: access}} })
	}
	anybody := func(access evidence.Access) func(*checks.Input, *evidence.Evidence) {
		return onDocument(func(d *evidence.Document) { d.AnybodyElse = &access })
	}
	unread := func(cause evidence.Cause) evidence.Access {
		doubt := evidence.Doubt{About: evidence.TheGrants, Route: evidence.ByGrant, Problem: &evidence.Problem{Cause: cause}}
		return evidence.Access{Doubts: []evidence.Doubt{doubt}}
	}
	playScenes(t, "access", []scene{
		{name: "granted", criteria: wanted, change: lead(evidence.Access{Route: evidence.ByGrant}), want: "pass"},
		{name: "no route", criteria: wanted, change: lead(evidence.Access{}), want: "fail no_access"},
		{name: "not read", criteria: wanted, change: lead(unread(evidence.NoScope)), want: "unknown unreadable"},
		{name: "only the app", change: anybody(evidence.Access{}), want: "fail nobody_else"},
		{name: "no reader, and an outage", change: anybody(unread(evidence.Outage)), want: "unknown unreadable"},
		{name: "no reader, and no scope", change: anybody(unread(evidence.NoScope)), want: "not checked"},
	})
}

func TestNotify(t *testing.T) {
	chatHolds := func(listing evidence.Fact[[]evidence.Message]) func(*checks.Input, *evidence.Evidence) {
		return func(_ *checks.Input, e *evidence.Evidence) {
			e.Messages = map[string]*evidence.Messages{platform: {
				Parties: evidence.Parties{"Team": evidence.Of(evidence.Party{ID: "team", IsChat: true}, nil)},
				Chats:   map[string]evidence.Fact[[]evidence.Message]{"team": listing},
			}}
		}
	}
	posted := evidence.Message{
		ID: "1", Chat: "team", At: sceneNow.Add(-time.Minute), Words: evidence.Of("The report is ready", nil), Links: []string{sceneDoc},
	}
	once := chatHolds(evidence.Of([]evidence.Message{posted}, nil))
	playScenes(t, "notify", []scene{
		{name: "arrived", criteria: "notify: {chat: Team, contains: ready}", change: once, want: "pass"},
		{name: "lacks words", criteria: "notify: {chat: Team, contains: budget}", change: once, want: "fail missing"},
		{name: "has forbidden words", criteria: "notify: {chat: Team, forbids: ready}", change: once, want: "fail forbidden"},
		{name: "lacks the file", criteria: "notify: {chat: Team, file: report.pdf}", change: once, want: "fail absent"},
		{name: "absent", criteria: "notify: {chat: Team}", change: chatHolds(evidence.Of([]evidence.Message{}, nil)), want: "fail absent"},
		{
			name: "not read", criteria: "notify: {chat: Team}",
			change: chatHolds(evidence.Failed[[]evidence.Message](outage)), want: "unknown unreadable",
		},
	})
}

func TestARenameDoesNotAnswerForTheBody(t *testing.T) {
	rename := editing(run.Edit{Operation: run.Restyle}, "")
	rename.Title = "Report"
	isBlank := onDocument(func(d *evidence.Document) { d.Content.Value.Blocks = nil })
	isBlankAndOnlyLogged := func(in *checks.Input, e *evidence.Evidence) {
		in.Links = nil
		isBlank(in, e)
	}
	playScenes(t, "health", []scene{
		{name: "only renamed", calls: withCalls(rename), change: isBlankAndOnlyLogged, want: ""},
		{name: "written too", calls: withCalls(rename, addsNext), change: isBlankAndOnlyLogged, want: "fail empty"},
		{name: "its link was given", calls: withCalls(rename), change: isBlank, want: "fail empty"},
	})
}
