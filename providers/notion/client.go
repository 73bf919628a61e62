package notion

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

const (
	defaultBaseURL = "https://api.notion.com"
	apiVersion     = "2026-03-11"
	// smallestBudget is how many requests a minute every plan allows. They may all be sent at once.
	smallestBudget = "180"
	// pageSize is the most items that one answer of a listing holds.
	pageSize = 100
	// statusOverloaded asks for a pause, as 429 does.
	statusOverloaded = 529
)

// The variables that hold the settings, as problems name them.
const (
	tokenVariable   = "NOTION_TOKEN"
	baseURLVariable = "NOTION_BASE_URL"
	budgetVariable  = "NOTION_REQUESTS_PER_MINUTE"
)

// The capabilities that a connection may be given, as Notion's settings call them.
const (
	readContent = "Read content"
	readUsers   = "Read user information including email addresses"
)

// allowedReads is all that is ever sent.
var allowedReads = []rest.Endpoint{
	{Method: http.MethodGet, Pattern: "pages/*"},
	{Method: http.MethodGet, Pattern: "blocks/*"},
	{Method: http.MethodGet, Pattern: "blocks/*/children"},
	{Method: http.MethodGet, Pattern: "databases/*"},
	{Method: http.MethodGet, Pattern: "data_sources/*"},
	{Method: http.MethodPost, Pattern: "data_sources/*/query"},
	{Method: http.MethodGet, Pattern: "users"},
	{Method: http.MethodGet, Pattern: "users/me"},
}

// client makes single calls.
type client struct {
	// rest is nil if the settings allow no request. fault then says why.
	rest  *rest.Client
	fault *evidence.Problem
}

func newClient(config Config) *client {
	address := strings.TrimRight(cmp.Or(strings.TrimSpace(config.BaseURL), defaultBaseURL), "/")
	base, err := rest.ParseBase(strings.TrimSuffix(address, "/v1") + "/v1")
	budget, _ := strconv.Atoi(cmp.Or(config.RequestsPerMinute, smallestBudget)) // 0 if it is no number
	token := strings.TrimSpace(config.Token)
	switch {
	case token == "":
		return &client{fault: &evidence.Problem{Cause: evidence.NoCredentials, Settings: tokenVariable}}
	case err != nil:
		return &client{fault: rest.BadBase(err, baseURLVariable)}
	case budget < 1:
		return &client{fault: errBadBudget}
	}
	authorize := func(request *http.Request, _ rest.Endpoint) error {
		request.Header.Set("Authorization", "Bearer "+token)
		request.Header.Set("Notion-Version", apiVersion)
		return nil
	}
	service := rest.Config{
		BaseURL: base, Endpoints: allowedReads, Quotas: []rest.Quota{{Requests: budget, Period: time.Minute}}, Transport: config.Transport,
	}
	return &client{rest: rest.New(service, rest.Hooks{Authorize: authorize, Judge: judge})}
}

var errBadBudget = &evidence.Problem{
	Cause: evidence.Misconfigured, Detail: "the requests per minute must be a whole number above 0", Settings: budgetVariable,
}

// judge says what a refusal means. It keeps only the error's code, since a message may repeat what was sent.
func judge(answer rest.Answer) *rest.Failure {
	failure := rest.JudgeStatus(answer)
	if failure == nil {
		return judgeSuccess(answer)
	}
	var refusal struct{ Code string }
	_ = json.Unmarshal(answer.Body, &refusal) // a proxy's refusal is no JSON, and has no code
	problem := &failure.Problem
	problem.Detail = cmp.Or(refusal.Code, problem.Detail)
	switch {
	case answer.Status == statusOverloaded:
		problem.Cause = evidence.Throttled
	case problem.Cause == evidence.Credentials:
		problem.Settings = tokenVariable
	case refusal.Code == "object_not_found":
		problem.Cause = evidence.Unseen
	case problem.Cause == evidence.NotFound: // it did not come from Notion
		problem.Cause, problem.Settings = evidence.Misconfigured, baseURLVariable
	case refusal.Code == "restricted_resource" && strings.HasPrefix(answer.Endpoint.Pattern, "users"):
		problem.Cause, problem.Scopes = evidence.NoScope, []string{readUsers}
	case refusal.Code == "restricted_resource":
		problem.Cause, problem.Scopes = evidence.NoScope, []string{readContent}
	}
	return failure
}

// get reads a path into an answer's type.
func get[Answer any](ctx context.Context, c *client, path string, query url.Values) (Answer, error) {
	return decode[Answer](c, func() (rest.Answer, error) { return c.rest.Get(ctx, path, query) })
}

func decode[Answer any](c *client, send func() (rest.Answer, error)) (decoded Answer, err error) {
	if c.fault != nil {
		return decoded, c.fault
	}
	answer, err := send()
	if err != nil {
		return decoded, err
	}
	if err := json.Unmarshal(answer.Body, &decoded); err != nil {
		return decoded, fmt.Errorf("the answer to %s cannot be decoded: %w", answer.Endpoint.Pattern, err)
	}
	return decoded, nil
}

// listing is one answer of a list.
type listing[Item any] struct {
	Results    []Item `json:"results"`
	HasMore    *bool  `json:"has_more"`
	NextCursor string `json:"next_cursor"`
	// RequestStatus is the only sign that a query was cut off. HasMore is then false.
	RequestStatus struct{ Type string } `json:"request_status"`
}

func (l listing[Item]) page() rest.Page[Item] {
	return rest.Page[Item]{Items: l.Results, Next: l.NextCursor, More: l.HasMore}
}

// getPage reads the answer of a list that starts at a cursor, or the first for "".
func getPage[Item any](ctx context.Context, c *client, path, cursor string) (rest.Page[Item], error) {
	answer, err := get[listing[Item]](ctx, c, path, pageQuery(cursor))
	return answer.page(), err
}

func pageQuery(cursor string) url.Values {
	query := url.Values{"page_size": {strconv.Itoa(pageSize)}}
	if cursor != "" {
		query.Set("start_cursor", cursor)
	}
	return query
}

// query reads the rows of a data source that start at a cursor, or the first for "".
func (c *client) query(ctx context.Context, source id, cursor string) (listing[object], error) {
	request := struct {
		PageSize    int    `json:"page_size"`
		StartCursor string `json:"start_cursor,omitempty"`
	}{PageSize: pageSize, StartCursor: cursor}
	return decode[listing[object]](c, func() (rest.Answer, error) {
		return c.rest.Post(ctx, place{collection: dataSources, id: source}.path()+"/query", request)
	})
}

// isOutOfSight reports whether a read failed because the object is not there for this token, or is of another kind.
// Any other failure says nothing about the object.
func isOutOfSight(err error) bool {
	cause := evidence.CauseOf(err)
	return cause == evidence.Unseen || cause == evidence.Refused
}
