package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const (
	passwordForm = `<form><label>Name <input name=user></label><input type=PASSWORD><button>Continue</button></form>`
	nameForm     = `<form><label>Email <input name=user></label><button>Next</button></form>`
)

// prose returns about so many bytes of text.
func prose(size int) string {
	const paragraph = "<p>The queue drained within the hour on both sites."
	return strings.Repeat(paragraph, size/len(paragraph))
}

// wantPage serves a page, behind a redirect if it has a path. Reading it as a link, as a source and as a target must agree.
func wantPage(t *testing.T, path, page string, want evidence.Cause) {
	t.Helper()
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if path != "" && r.URL.Path == "/report" {
			http.Redirect(w, r, path, http.StatusFound)
			return
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, page)
	}) + "/report"
	wantCause(t, "as a link", local().Pages(t.Context(), []Request{{URL: address}})[address], want)
	wantCause(t, "as a source", read(t, local(), address), want)
	wantCause(t, "as a target", evidence.Of(local().Document(t.Context(), address)), want)
}

type servedPage struct{ path, page string }

var (
	menus       = "<nav>" + prose(3000) + "</nav><footer>" + prose(3000) + "</footer>" + strings.Repeat("<p><a href=/x>Another story</a>", 200)
	heavyStyles = "<style>" + strings.Repeat("a{} ", firstLook) + "</style>"
)

func TestSignInPageIsUnreadable(t *testing.T) {
	for name, test := range map[string]servedPage{
		"only a form":            {page: "<title>Portal</title><p>Welcome back." + passwordForm},
		"a form among menus":     {page: "<title>Portal</title>" + passwordForm + menus},
		"a form after styles":    {page: heavyStyles + "<p>Welcome back." + passwordForm},
		"a form in a dialog":     {page: "<dialog open><p>Welcome back." + passwordForm + "</dialog>"},
		"a form with its terms":  {page: "<title>Log in | Wiki</title>" + passwordForm + prose(2500)},
		"in Chinese":             {page: "<title>用户登录-内部知识库</title>" + passwordForm + prose(1000)},
		"the name comes first":   {page: "<title>Sign in to your account</title>" + nameForm},
		"drawn by a script":      {page: "<title>统一身份认证平台</title><script src=app.js></script>"},
		"a request to sign in":   {page: "<title>知识库</title><p>请先登录后查看"},
		"a refresh":              {page: `<meta http-equiv=refresh content="0; url=/login?next=/report"><p>Redirecting`},
		"a redirect to a script": {path: "/sso/start?next=/report", page: "<p>One moment<script src=app.js></script>"},
		"a redirect to a form":   {path: "/users/sign_in", page: prose(2*firstLook) + passwordForm},
		"said to be missing":     {page: "<h1>Page not found</h1>" + passwordForm},
	} {
		t.Run(name, func(t *testing.T) { wantPage(t, test.path, test.page, evidence.Denied) })
	}
}

func TestPageThatSaysItIsGone(t *testing.T) {
	for name, page := range map[string]string{
		"in the title":   "<title>404 Not Found</title><p>nginx",
		"in a heading":   "<title>Blog</title><h1>Oops! That page can’t be found.</h1><p>Try a search.",
		"among menus":    "<title>Page not found · Docs</title>" + menus,
		"after styles":   heavyStyles + "<h2>Sorry, we couldn't find that page</h2>",
		"in other words": "<h1>The page you were looking for doesn't exist.</h1>",
		"in Chinese":     "<title>新闻网</title><h1>对不起，你要找的网页不见了</h1>",
		"with a name":    "<title>页面未找到-新闻网</title><p>返回首页",
		"deleted":        "<h2>此文章已被作者删除</h2>",
	} {
		t.Run(name, func(t *testing.T) { wantPage(t, "", page, evidence.NotFound) })
	}
}

func TestPageThatMayBeGone(t *testing.T) {
	for name, test := range map[string]servedPage{
		"with more to say":  {page: "<title>404</title>" + prose(800)},
		"beside a script":   {page: "<title>404</title><script src=app.js></script>"},
		"in a paragraph":    {page: "<title>Shop</title><p>This page is no longer available."},
		"beside a link":     {page: "<title>Shop</title><p>Page not found. <a href=/>Go home</a>"},
		"behind a redirect": {path: "/errors/404.html", page: "<p>Lost in space"},
	} {
		t.Run(name, func(t *testing.T) { wantPage(t, test.path, test.page, evidence.NotRead) })
	}
}

func TestOrdinaryPageIsNoNotice(t *testing.T) {
	for name, test := range map[string]servedPage{
		"an article with a sign-in box":  {path: "/2027/report", page: "<div>" + passwordForm + "</div>" + prose(600)},
		"a note with a box in its menu":  {page: "<header><h3>Sign in</h3>" + passwordForm + "</header><p>We open at nine."},
		"a note with a link to sign in":  {page: "<p><a href=/login>Sign in</a><p>We open at nine."},
		"a note with a sign-in button":   {page: "<div><button>Log in</button></div><p>We open at nine."},
		"an article in one large form":   {page: "<form>" + prose(600) + "<input type=password></form>"},
		"an article after a long head":   {page: "<header>" + passwordForm + "</header>" + heavyStyles + prose(600)},
		"a manual's page on signing in":  {page: "<title>Login</title>" + prose(600)},
		"one that has moved":             {path: "/manual/login", page: "<title>Login</title>" + prose(2000)},
		"a note on signing in":           {page: "<title>How to log in</title><p>Use your badge."},
		"a reference on the status":      {page: "<title>404 Not Found - HTTP</title>" + heavyStyles + prose(2000)},
		"a note about missing pages":     {page: "<title>Fixing 404 errors</title><p>Look at the routes."},
		"a note with a code in its name": {page: "<title>Room 404</title><p>The key was not found."},
		"a note with such a figure":      {page: "<title>Revenue: 1,404</title><p>Orders: 404"},
		"a page past the second look":    {page: "<style>" + strings.Repeat(" ", secondLook) + "</style><p>We open at nine."},
	} {
		t.Run(name, func(t *testing.T) { wantPage(t, test.path, test.page, "") })
	}
}

func TestLinkIsNotReadToItsEnd(t *testing.T) {
	for contentType, start := range map[string]string{"text/html": prose(2 * firstLook), "video/mp4": ""} {
		endless := serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", contentType)
			fmt.Fprint(w, start)
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		})
		wantCause(t, contentType, local().Pages(t.Context(), []Request{{URL: endless}})[endless], "")
	}
}

func TestLinkThatBreaksOffIsUnreadable(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "5000")
		fmt.Fprint(w, "<html><title>Report")
	})
	wantCause(t, "cut off", local().Pages(t.Context(), []Request{{URL: site}})[site], evidence.Outage)
}
