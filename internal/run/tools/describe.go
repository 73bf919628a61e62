package tools

import (
	"cmp"
	"html"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// describe fills in a call that has its names, the outcome that the log gives it, and the effect that its name suggests.
func (t *Tool) describe(call run.Call, f facts) []run.Call {
	call.Effect = cmp.Or(fold(t.Effect), call.Effect)
	call.Outcome, call.Running = t.outcome(call, f)
	if t == &unlisted {
		return []run.Call{call}
	}
	call.Document, call.Title, call.Parent = f.name(t.Document), f.name(t.Title), f.name(t.Parent)
	call.Who, call.Chat, call.Message, call.Key = f.name(t.Who), f.name(t.Chat), f.name(t.Message), f.name(t.Key)

	to := f.name(t.To)
	to = to[strings.LastIndex(to, ":")+1:] // OpenClaw writes user:ou_… and chat:oc_…
	if strings.HasPrefix(to, "oc_") {
		call.Chat = to
	} else {
		call.Who = cmp.Or(call.Who, to)
	}

	if call.Effect == run.Write {
		call.Mode = t.mode(f)
	}
	if call.WritesDocument() {
		call.Content, call.Lossy = t.content(call, f)
	}
	if call.Effect != run.Create {
		return []run.Call{call}
	}
	if call.Title == "" {
		call.Title = titleIn(f.first(t.Content).Str)
	}
	return append([]run.Call{call}, grants(call, f)...)
}

func (t *Tool) mode(f facts) run.Mode {
	switch {
	case f.hold(t.AppendWhen):
		return run.Append
	case f.hold(t.ReplaceWhen):
		return run.Replace
	}
	return cmp.Or(fold(t.Mode), run.InPlace)
}

func (t *Tool) content(call run.Call, f facts) (content string, lossy bool) {
	body := f.first(t.Content)
	switch {
	case f.hold(t.Lossy), !f.args.IsObject():
		return "", true
	case body.Type == gjson.Null:
		return "", call.Effect == run.Write && call.Mode != run.InPlace
	case body.Type != gjson.String, !whole(body.Str):
		return "", true
	}
	return strings.Clone(body.Str), false
}

// titleIn returns the title with which a body in the XML dialect begins.
func titleIn(content string) string {
	rest, opened := strings.CutPrefix(strings.TrimSpace(content), "<title>")
	title, _, closed := strings.Cut(rest, "</title>")
	if !opened || !closed || !whole(title) {
		return ""
	}
	return strings.Clone(html.UnescapeString(strings.TrimSpace(title)))
}

// grants is the share that lark-cli and OpenClaw attempt after a create. Its failure does not fail the call.
func grants(create run.Call, f facts) []run.Call {
	status := f.first(Paths{"result.permission_grant.status", "result.requester_permission_added"})
	if !status.Exists() {
		return nil
	}
	share := run.Call{
		Tool: create.Tool, Aliases: create.Aliases, Inner: true, Outcome: run.Refused, Effect: run.Share, Document: create.Document,
		Who: f.name(Paths{"result.permission_grant.user_open_id", "result.requester_open_id"}),
	}
	if status.Str == "granted" || status.Type == gjson.True {
		share.Outcome = run.OK
	}
	return []run.Call{share}
}
