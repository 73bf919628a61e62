package web

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// A notice is what a site sends with HTTP 200 in place of a page: a sign-in form, or word that the page is not there.
// An article may have a sign-in box or be about missing pages, so no sign counts unless the page has little text of its own.

// Sizes of a page's own text. They are in bytes, so that a Chinese character counts as three letters.
const (
	fewSentences  = 300
	fewParagraphs = 1500
	longestNotice = 4000 // a sign-in form with its terms of use
)

var (
	errSignIn     = &evidence.Problem{Cause: evidence.Denied, Detail: "a sign-in page"}
	errGone       = &evidence.Problem{Cause: evidence.NotFound, Detail: "HTTP 200 with a page that says so"}
	errLikelyGone = &evidence.Problem{Cause: evidence.NotRead, Detail: `the site sent what looks like a "page not found"`}
)

var (
	signInAddress = lazyPattern(`(?i)^(?:login|sso|passport|accounts?|auth|signin)\.|` +
		`/(?:wp-|service|user)?(?:log[-_]?[io]n|sign[-_]?[io]n|sso|saml2?|authorize|sessions?/new)(?:\.\w+)?(?:[/;]|$)`)
	goneAddress = lazyPattern(`(?i)/(?:error[-_]?)?(?:404|(?:page[-_]?)?not[-_]?found)(?:\.\w+)?/?$`)

	// The wordings match a whole clause, so that "Fixing 404 errors" and "How to log in" match neither.
	signInWording = wholeClause(
		`(?:please |user |member |account |you (?:must|need to) )?(?:(?:sign|log)[ -]?(?:in|on|into))(?: (?:to|with|or|required|page)\b.*)?`,
		`single sign-on|authentication required`,
		`(?:请先?|欢迎|需要|用户|[账帐][号户]|会员|扫码|密码|统一|系统)*登[录陆入錄](?:页面?|中心|后.*|以.*|/?注册)?|统一身份认证.*`,
	)
	goneWording = wholeClause(
		`(?:http )?(?:error )?404(?: error)?(?: page)?|(?:(?:http )?(?:error )?404 )?(?:(?:`+pageWords+`) )?not found(?: 404)?|nothing found`,
		`(?:(?:but |it looks like )?(?:this|that|the)(?: requested)? )?(?:`+pageWords+`)(?: (?:that )?you.{0,30})? `+
			`(?:(?:does ?n.t|does not|no longer) exists?|(?:can ?n?.t|cannot|could ?n.t|could not) be found|(?:was|is) not found|`+
			`(?:is no longer|is not|isn.t) available|is unavailable|(?:has been|was) (?:removed|deleted))(?: (?:or|on|any ?more)\b.*)?`,
		`(?:but )?we (?:can.t|cannot|couldn.t|could not) (?:seem to )?find (?:the|that|this) (?:`+pageWords+`).*`,
		`(?:404 ?)?(?:[您你].{0,6}的|该|此|当前|这个|这篇)?(?:`+chinesePageWords+`)(?:可能)?(?:已经?)?`+
			`(?:不存在|未找到|找不到|没有?找到|不见|走丢|丢失|被?.{0,3}删除|失效|下线)[了啦]?(?:或.*)?`,
		`(?:404 ?)?(?:找不到|未找到|没有找到|无法找到).{0,8}(?:`+chinesePageWords+`)`,
	)
	// clauseEnd also parts the name of a site from the rest of a title.
	clauseEnd = lazyPattern(`[,.!:;|·•_()，。！：；｜（）…~～—–]| - |-\p{Han}`)
	// beforeFigure is punctuation that ends no clause, as in "Orders: 1,404".
	beforeFigure = lazyPattern(`[,.:，：]\s*(\d)`)
)

const (
	pageWords        = `page|article|post|content|file|url|document`
	chinesePageWords = `页面|网页|文章|内容|链接|文档|頁面|網頁`
)

// lazyPattern compiles a pattern when it is first used, so that a command which reads no page does not pay for it.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func wholeClause(wordings ...string) func() *regexp.Regexp {
	return lazyPattern(`(?i)^(?:` + strings.Join(wordings, "|") + `)$`)
}

// arrival is what the redirects on the way to a page say of it.
type arrival struct {
	atSignIn, atGone bool
}

func arrivalAt(first, last *url.URL) arrival {
	from, to := first.Host+first.Path, last.Host+last.Path
	if from == to {
		return arrival{}
	}
	return arrival{
		atSignIn: signInAddress().MatchString(to) && !signInAddress().MatchString(from),
		atGone:   goneAddress().MatchString(to) && !goneAddress().MatchString(from),
	}
}

// mayBeNotice reports whether a page with at least so much text of its own could still be a notice.
func mayBeNotice(ownText int, arrival arrival) bool {
	return ownText < longestNotice || arrival.atSignIn
}

// noticeProblem returns the problem that a notice stands for, and nil for any other page.
func noticeProblem(page content, arrival arrival) error {
	if !mayBeNotice(page.tags.ownText, arrival) {
		return nil
	}
	// Sites that keep a private page's existence secret say "not found" above a sign-in form, so the form counts first.
	if isSignIn(page, arrival) {
		return errSignIn
	}
	return goneProblem(page, arrival)
}

func isSignIn(page content, arrival arrival) bool {
	tags := page.tags
	switch {
	case arrival.atSignIn:
		return tags.passwordInBody || tags.ownText < fewParagraphs
	case tags.passwordInBody:
		return tags.ownText < fewSentences || says(page.headlines(), signInWording())
	case tags.passwordInMargin && tags.ownText == 0:
		return true
	}
	if tags.ownText >= fewSentences {
		return false
	}
	// The form may ask for the name first, be drawn by a script, or be one refresh away.
	return says(slices.Concat(page.headlines(), tags.opening), signInWording()) || signInAddress().MatchString(tags.refreshesTo)
}

// goneProblem calls a page gone only if it says so in a headline, says little else, and has no script that could replace that.
// On a weaker sign it is only unreadable.
func goneProblem(page content, arrival arrival) error {
	tags := page.tags
	if tags.ownText >= fewParagraphs {
		return nil
	}
	inHeadline, isBrief := says(page.headlines(), goneWording()), tags.ownText < fewSentences
	switch {
	case inHeadline && isBrief && !tags.interactive:
		return errGone
	case inHeadline, arrival.atGone, isBrief && says(tags.opening, goneWording()):
		return errLikelyGone
	}
	return nil
}

// says reports whether a clause of one of the lines has the wording.
func says(lines []string, wording *regexp.Regexp) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		clauses := clauseEnd().Split(beforeFigure().ReplaceAllString(line, " $1"), -1)
		return slices.ContainsFunc(clauses, func(clause string) bool {
			return wording.MatchString(strings.Join(strings.Fields(clause), " "))
		})
	})
}

// headlines returns a page's title and its first heading. A lesser heading in a margin names only a box there.
func (c content) headlines() []string {
	for _, block := range c.Blocks {
		if block.Kind != document.Heading {
			continue
		}
		heading := block.Text.String()
		if block.Level == 1 || slices.Contains(c.tags.opening, heading) {
			return []string{c.Title, heading}
		}
	}
	return []string{c.Title}
}
