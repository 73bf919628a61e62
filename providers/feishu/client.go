package feishu

import (
	"context"
	"maps"
	"net/http"
	"strings"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// client makes single calls as one identity. It is safe for concurrent use.
//
// The SDK builds the requests and decodes the answers. Everything in between is done by
// package rest: the list of allowed reads, rate limits, retries, and telling success from failure.
type client struct {
	service *service
	// userToken is empty for the app.
	userToken string
	sdk       *larkcore.Config
}

func (s *service) client(userToken string) *client {
	c := &client{service: s, userToken: userToken}
	c.sdk = &larkcore.Config{
		BaseUrl: s.baseURL,
		// The SDK insists on these, but with its token cache off it never sends them.
		AppId: "unused", AppSecret: "unused",
		HttpClient:   c,
		Logger:       silence{},
		Serializable: &decoder{},
	}
	return c
}

// Do makes the client the SDK's HTTP client.
func (c *client) Do(request *http.Request) (*http.Response, error) {
	if c.service.fault != nil {
		return nil, c.service.fault
	}
	response, err := c.service.rest.With(rest.Hooks{Authorize: c.authorize, Judge: c.judge, Renew: c.renew}).Do(request)
	if err == nil {
		response.Header.Set("Content-Type", "application/json") // the judge has seen that it is
	}
	return response, err
}

func (c *client) authorize(request *http.Request, allowed rest.Endpoint) error {
	e, token := endpointOf(allowed), c.userToken
	if e.pattern == tokenPath {
		return nil
	}
	if token == "" || e.appOnly {
		if c.service.config.AppSecret == "" {
			return &evidence.Problem{Cause: evidence.Denied, Detail: "this read needs the app's credentials", Settings: appVariables}
		}
		var err error
		if token, err = c.service.appToken(request.Context()); err != nil {
			return err
		}
	}
	request.Header.Set("Authorization", "Bearer "+token)
	return nil
}

// renew discards a rejected token of the app's. A user's token cannot be renewed.
func (c *client) renew(rejected *http.Request) bool {
	token := strings.TrimPrefix(rejected.Header.Get("Authorization"), "Bearer ")
	if token == c.userToken {
		return false
	}
	c.service.discardToken(token)
	return true
}

// signIn proves the client's credentials.
func (c *client) signIn(ctx context.Context) (err error) {
	if c.userToken != "" {
		_, err = c.whoAmI(ctx)
	} else {
		_, err = c.service.appToken(ctx)
	}
	return err
}

func (c *client) identity() string {
	if c.userToken != "" {
		return "user"
	}
	return "app"
}

// query is the parameters of a request.
type query map[string]string

// with returns a copy that has one more parameter.
func (q query) with(name, value string) query {
	more := query{name: value}
	maps.Copy(more, q)
	return more
}

// get is for the listings, and for the endpoints that the SDK has no typed call for. Each :name in path
// stands for the next of ids, which the SDK escapes. It returns the answer's body.
func (c *client) get(ctx context.Context, path string, ids []string, parameters query) ([]byte, error) {
	return c.send(ctx, &larkcore.ApiReq{HttpMethod: http.MethodGet}, path, ids, parameters)
}

// post is [client.get] for a read that the service takes as a POST, with a body in JSON.
func (c *client) post(ctx context.Context, path string, ids []string, parameters query, body any) ([]byte, error) {
	return c.send(ctx, &larkcore.ApiReq{HttpMethod: http.MethodPost, Body: body}, path, ids, parameters)
}

func (c *client) send(ctx context.Context, request *larkcore.ApiReq, path string, ids []string, parameters query) ([]byte, error) {
	request.ApiPath, request.PathParams, request.QueryParams = apiPrefix+path, larkcore.PathParams{}, larkcore.QueryParams{}
	for segment := range strings.SplitSeq(path, "/") {
		if name, isID := strings.CutPrefix(segment, ":"); isID {
			request.PathParams.Set(name, ids[len(request.PathParams)])
		}
	}
	for name, value := range parameters {
		if value != "" { // an empty one is an error to some APIs
			request.QueryParams.Set(name, value)
		}
	}
	answer, err := larkcore.Request(ctx, request, c.sdk)
	if err != nil {
		return nil, err
	}
	return answer.RawBody, nil
}

// decoder spares the SDK its first pass over an answer, in search of a code that the judge has already seen.
type decoder struct{ larkcore.DefaultSerialization }

func (d *decoder) Deserialize(answer []byte, into any) error {
	if _, onlyTheCode := into.(*larkcore.CodeError); onlyTheCode {
		return nil
	}
	return d.DefaultSerialization.Deserialize(answer, into)
}

// silence keeps the SDK's log lines off standard output.
type silence struct{}

func (silence) Debug(context.Context, ...any) {}
func (silence) Info(context.Context, ...any)  {}
func (silence) Warn(context.Context, ...any)  {}
func (silence) Error(context.Context, ...any) {}

// value reads one of the SDK's optional fields.
func value[T any](field *T) (v T) {
	if field != nil {
		v = *field
	}
	return v
}

func convert[T, U any](items []T, to func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = to(item)
	}
	return converted
}
