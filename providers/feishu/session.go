package feishu

import (
	"context"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/singleflight"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// session is what all identities share: connections, rate limits and the app's token.
type session struct {
	config Config
	base   *url.URL
	http   *http.Client
	pacers [][]*pacer // by endpoint

	token    atomic.Pointer[appToken]
	fetching singleflight.Group
}

type appToken struct {
	value   string
	expires time.Time
	// refusal is kept so that a wrong secret is sent only once.
	refusal error
}

// connections is how many are kept open: enough for one round of reads.
const connections = 32

func newSession(config Config, base *url.URL) *session {
	carrier := config.Transport
	if carrier == nil {
		network := http.DefaultTransport.(*http.Transport).Clone()
		network.MaxIdleConnsPerHost, network.MaxConnsPerHost = connections, connections
		carrier = network
	}
	s := &session{config: config, base: base, pacers: make([][]*pacer, len(endpoints)), http: &http.Client{
		Transport: carrier,
		Timeout:   attemptTimeout,
		// A redirect would carry credentials to a place that the guard has not seen.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	for i, e := range endpoints {
		for _, q := range e.rate {
			s.pacers[i] = append(s.pacers[i], &pacer{quota: q})
		}
	}
	return s
}

// appToken returns the tenant token, fetching one if there is none, or only the one that the service has rejected.
func (s *session) appToken(ctx context.Context, rejected string) (string, error) {
	token, err, _ := s.fetching.Do(rejected, func() (any, error) {
		if held := s.token.Load(); held != nil && (held.refusal != nil || held.value != rejected && time.Now().Before(held.expires)) {
			return held.value, held.refusal
		}
		answer, err := larkcore.Request(ctx, &larkcore.ApiReq{
			HttpMethod: http.MethodPost, ApiPath: apiPrefix + tokenPath,
			Body: &larkcore.SelfBuiltTenantAccessTokenReq{AppID: s.config.AppID, AppSecret: s.config.AppSecret},
		}, s.client("").sdk)
		if err != nil {
			if evidence.CauseOf(err) == evidence.Credentials {
				s.token.Store(&appToken{refusal: err})
			}
			return "", err
		}
		lifetime := time.Duration(gjson.GetBytes(answer.RawBody, "expire").Int()) * time.Second
		fresh := &appToken{value: gjson.GetBytes(answer.RawBody, "tenant_access_token").String(), expires: time.Now().Add(lifetime * 9 / 10)}
		s.config.Secrets.Add(fresh.value)
		s.token.Store(fresh)
		return fresh.value, nil
	})
	return token.(string), err
}

// SignIn proves the client's credentials.
func (c *Client) SignIn(ctx context.Context) (err error) {
	if c.userToken != "" {
		_, _, err = c.whoAmI(ctx)
	} else {
		_, err = c.session.appToken(ctx, "")
	}
	return err
}
