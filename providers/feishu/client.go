// Package feishu reads Feishu and Lark into evidence, through the official SDK.
//
// The SDK builds requests and decodes answers. Everything between the two
// (the read-only guard, tokens, rate limits, retries, and telling success from
// failure) is done by this package's transport. Every error that a Client
// returns is an [evidence.Problem].
package feishu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

// The hosts of the two editions.
const (
	feishuBaseURL = "https://open.feishu.cn"
	larkBaseURL   = "https://open.larksuite.com"
)

// Config says where the service is and who reads.
type Config struct {
	BaseURL          string
	AppID, AppSecret string
	// UserToken, if set, is used in place of the app's wherever the service allows.
	UserToken string
	// ReaderTokens are recipients' own tokens.
	ReaderTokens []string
	// Secrets is told of the tokens that the service issues.
	Secrets *secret.Set
	// Transport carries the requests. Nil is the network.
	Transport http.RoundTripper
}

// ErrNoCredentials is returned by [New] when there is nobody to read as.
var ErrNoCredentials = errors.New("no Feishu credentials: set FEISHU_APP_ID and FEISHU_APP_SECRET, or FEISHU_USER_TOKEN")

// Client reads as one identity. It is safe for concurrent use.
type Client struct {
	sdk       *larkcore.Config
	session   *session
	userToken string
}

// New returns a client. Without a base URL, address (any Feishu link, or none) selects the edition.
func New(config Config, address string) (*Client, error) {
	if config.UserToken == "" && (config.AppID == "" || config.AppSecret == "") {
		return nil, ErrNoCredentials
	}
	config.BaseURL = strings.TrimSuffix(strings.TrimRight(cmp.Or(config.BaseURL, Edition(address)), "/"), "/open-apis")
	base, ok := link.Web(config.BaseURL)
	if !ok || base.Scheme == "http" && !isLoopback(base) {
		return nil, fmt.Errorf("the Feishu base URL must start with https:// (or http:// for a loopback address), as %s does", feishuBaseURL)
	}
	return newSession(config, base).client(config.UserToken), nil
}

// Edition returns the base URL that serves a link. It is never the link's own host.
func Edition(address string) string {
	if u, ok := link.Web(address); ok && link.IsLarkHost(u.Hostname()) {
		return larkBaseURL
	}
	return feishuBaseURL
}

func isLoopback(u *url.URL) bool {
	return u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
}

func (s *session) client(userToken string) *Client {
	return &Client{session: s, userToken: userToken, sdk: &larkcore.Config{
		BaseUrl: s.config.BaseURL,
		// The SDK insists on these, but with its token cache off it never sends them.
		AppId: "unused", AppSecret: "unused",
		HttpClient:   transport{s, userToken},
		Logger:       silence{},
		Serializable: &judged{},
	}}
}

// Readers returns a client for each recipient's own token.
func (c *Client) Readers() []*Client {
	readers := make([]*Client, len(c.session.config.ReaderTokens))
	for i, token := range c.session.config.ReaderTokens {
		readers[i] = c.session.client(token)
	}
	return readers
}

// Identity is "user" or "app".
func (c *Client) Identity() string {
	if c.userToken != "" {
		return "user"
	}
	return "app"
}

type counterKey struct{}

// CountCalls returns a context under which every request that is sent adds to the counter.
func CountCalls(ctx context.Context) (context.Context, *atomic.Int64) {
	counter := new(atomic.Int64)
	return context.WithValue(ctx, counterKey{}, counter), counter
}

// get is for the endpoints that the SDK has no typed call for. It returns the answer's body.
func (c *Client) get(ctx context.Context, path string, params larkcore.PathParams, query larkcore.QueryParams) ([]byte, error) {
	answer, err := larkcore.Request(ctx, &larkcore.ApiReq{HttpMethod: http.MethodGet, ApiPath: apiPrefix + path, PathParams: params, QueryParams: query}, c.sdk)
	if err != nil {
		return nil, err
	}
	return answer.RawBody, nil
}

// judged spares the SDK its first pass over an answer, in search of a code that the transport has already seen.
type judged struct{ larkcore.DefaultSerialization }

func (j *judged) Deserialize(answer []byte, into any) error {
	if _, onlyTheCode := into.(*larkcore.CodeError); onlyTheCode {
		return nil
	}
	return j.DefaultSerialization.Deserialize(answer, into)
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
