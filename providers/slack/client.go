package slack

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

const defaultBaseURL = "https://slack.com/api"

// tokenVariables are the variables that hold the token, as problems name them.
const tokenVariables = "SLACK_TOKEN or SLACK_BOT_TOKEN" //nolint:gosec // names, not a token

// The methods that may be called. Each is a POST, as a write would be, so only this list keeps the provider from writing.
const (
	methodWhoAmI        = "auth.test"
	methodHistory       = "conversations.history"
	methodReplies       = "conversations.replies"
	methodConversations = "conversations.list"
	methodUsers         = "users.list"
	methodUserByEmail   = "users.lookupByEmail"
)

// callsPerMinute holds the rate that Slack grants an internal app for each method.
var callsPerMinute = map[string]int{
	methodWhoAmI: 100, methodHistory: 50, methodReplies: 50, methodConversations: 20, methodUsers: 20, methodUserByEmail: 50,
}

const (
	// pageSize is the most that every listing allows. Slack may send fewer.
	pageSize = "999"
	// maxItems bounds one listing.
	maxItems = 50_000
)

// client makes the single calls. Every error that it returns is an [evidence.Problem].
type client struct {
	baseURL string
	// rest is nil if the settings allow no request. fault then says why.
	rest  *rest.Client
	fault *evidence.Problem
}

func newClient(config Config) *client {
	if config.Token == "" {
		return &client{fault: &evidence.Problem{Cause: evidence.NoCredentials, Settings: tokenVariables}}
	}
	base, err := rest.ParseBase(cmp.Or(config.BaseURL, defaultBaseURL))
	if err != nil {
		detail := "the base URL " + err.Error()
		return &client{fault: &evidence.Problem{Cause: evidence.Misconfigured, Detail: detail, Settings: "SLACK_BASE_URL"}}
	}
	var endpoints []rest.Endpoint
	for method, calls := range callsPerMinute {
		quota := rest.Quota{Requests: calls, Period: time.Minute}
		endpoints = append(endpoints, rest.Endpoint{Method: http.MethodPost, Pattern: method, Quotas: []rest.Quota{quota}})
	}
	authorize := func(request *http.Request, _ rest.Endpoint) error {
		request.Header.Set("Authorization", "Bearer "+config.Token)
		return nil
	}
	service := rest.Config{BaseURL: base, Endpoints: endpoints, Transport: config.Transport}
	return &client{baseURL: base.String(), rest: rest.New(service, rest.Hooks{Authorize: authorize, Judge: judge})}
}

// call sends a form to a method, and returns an answer that says ok.
func (c *client) call(ctx context.Context, method string, form url.Values) (rest.Answer, error) {
	if c.fault != nil {
		return rest.Answer{}, c.fault
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.baseURL+"/"+method, strings.NewReader(form.Encode()))
	if err != nil {
		return rest.Answer{}, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return c.rest.Send(request)
}

// listing describes a method that answers in pages.
type listing[T any] struct {
	method string
	form   url.Values
	// key is where an answer has its items, and read converts one.
	key  string
	read func(item gjson.Result) T
	// isEnough, if set, sees each page in turn, and reports whether the rest can be left unread.
	isEnough func(page []T) bool
}

var (
	errNoList  = &evidence.Problem{Cause: evidence.Inconsistent, Detail: "an answer lacks its list"}
	errLimited = &evidence.Problem{Cause: evidence.Denied, Detail: "the workspace's plan hides older messages"}
)

// all reads every page. With an error, it returns the items that it had read by then.
func (l listing[T]) all(ctx context.Context, c *client) ([]T, error) {
	isLimited := false
	items, err := rest.List(maxItems, func(cursor string) (page rest.Page[T], err error) {
		l.form.Set("limit", pageSize)
		if cursor != "" {
			l.form.Set("cursor", cursor)
		}
		answer, err := c.call(ctx, l.method, l.form)
		if err != nil {
			return page, err
		}
		body := gjson.ParseBytes(answer.Body)
		isLimited = isLimited || body.Get("is_limited").Bool()
		return l.page(body)
	})
	if err == nil && isLimited {
		return items, errLimited
	}
	return items, err
}

func (l listing[T]) page(body gjson.Result) (page rest.Page[T], err error) {
	list := body.Get(l.key)
	if !list.IsArray() {
		return page, errNoList
	}
	for _, item := range list.ForEach {
		page.Items = append(page.Items, l.read(item))
	}
	page.Next = body.Get("response_metadata.next_cursor").Str
	hasMore := page.Next != "" || body.Get("has_more").Bool()
	isEnough := l.isEnough != nil && l.isEnough(page.Items)
	page.More = new(hasMore && !isEnough)
	return page, nil
}

// identity is whom the token stands for.
type identity struct {
	// bot is empty for a user's token.
	user, bot string
	// scopes lists the token's scopes, with commas between them. It is empty if the service did not say.
	scopes string
}

func (c *client) whoAmI(ctx context.Context) (identity, error) {
	answer, err := c.call(ctx, methodWhoAmI, nil)
	body := gjson.ParseBytes(answer.Body)
	return identity{user: body.Get("user_id").Str, bot: body.Get("bot_id").Str, scopes: answer.Header.Get("X-OAuth-Scopes")}, err
}
