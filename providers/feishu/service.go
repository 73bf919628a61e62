package feishu

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/singleflight"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// The variables that hold the credentials, as problems name them.
const (
	appVariables      = "FEISHU_APP_ID, FEISHU_APP_SECRET"
	userTokenVariable = "FEISHU_USER_TOKEN"
	allVariables      = "FEISHU_APP_ID and FEISHU_APP_SECRET, or FEISHU_USER_TOKEN"
)

const (
	// refusalLifetime is how long a refused sign-in stands. One round of reads sends a wrong
	// secret only once, and a process that lives on tries again once the app has been mended.
	refusalLifetime = time.Minute
	// signInTimeout bounds a sign-in, which goes on when the caller that started it gives up.
	signInTimeout = time.Minute
)

// service is one edition of Feishu. All identities share its connections, its rate limits and the app's token.
type service struct {
	config  Config
	baseURL string
	// rest is nil if the settings allow no request. fault then says why.
	rest  *rest.Client
	fault *evidence.Problem

	token     atomic.Pointer[appToken]
	signingIn singleflight.Group
}

// appToken is the outcome of a sign-in: a token, or a refusal.
type appToken struct {
	value   string
	refusal error
	expires time.Time
}

func newService(config Config, baseURL string) *service {
	s := &service{config: config, baseURL: strings.TrimSuffix(strings.TrimRight(baseURL, "/"), "/open-apis")}
	base, err := rest.ParseBase(s.baseURL + apiPrefix)
	hasApp := config.AppID != "" && config.AppSecret != ""
	switch {
	case !hasApp && config.UserToken == "":
		s.fault = &evidence.Problem{Cause: evidence.NoCredentials, Settings: allVariables}
	case err != nil:
		s.fault = rest.BadBase(err, "FEISHU_BASE_URL")
	default:
		s.rest = rest.New(rest.Config{BaseURL: base, Endpoints: allowedReads(), Transport: config.Transport}, rest.Hooks{})
	}
	return s
}

// appToken returns the app's token, and signs in if none is held.
func (s *service) appToken(ctx context.Context) (string, error) {
	if held := s.heldToken(); held != nil {
		return held.value, held.refusal
	}
	signIn := s.signingIn.DoChan("", func() (any, error) {
		if held := s.heldToken(); held != nil { // another sign-in has just ended
			return held.value, held.refusal
		}
		// Other callers may be waiting for it too.
		shared, cancel := context.WithTimeout(context.WithoutCancel(ctx), signInTimeout)
		defer cancel()
		return s.signIn(shared)
	})
	select {
	case outcome := <-signIn:
		return outcome.Val.(string), outcome.Err
	case <-ctx.Done():
		return "", rest.NetworkProblem(ctx.Err())
	}
}

func (s *service) heldToken() *appToken {
	held := s.token.Load()
	if held == nil || time.Now().After(held.expires) {
		return nil
	}
	return held
}

func (s *service) signIn(ctx context.Context) (string, error) {
	answer, err := larkcore.Request(ctx, &larkcore.ApiReq{
		HttpMethod: http.MethodPost, ApiPath: apiPrefix + tokenPath,
		Body: &larkcore.SelfBuiltTenantAccessTokenReq{AppID: s.config.AppID, AppSecret: s.config.AppSecret},
	}, s.client("").sdk)
	if evidence.CauseOf(err) == evidence.Credentials {
		s.token.Store(&appToken{refusal: err, expires: time.Now().Add(refusalLifetime)})
	}
	if err != nil {
		return "", err
	}
	lifetime := time.Duration(gjson.GetBytes(answer.RawBody, "expire").Int()) * time.Second
	token := gjson.GetBytes(answer.RawBody, "tenant_access_token").String()
	s.config.Secrets.Add(token)
	s.token.Store(&appToken{value: token, expires: time.Now().Add(lifetime * 9 / 10)})
	return token, nil
}

// discardToken forgets the app's token, unless a newer one has already taken its place.
func (s *service) discardToken(rejected string) {
	if held := s.token.Load(); held != nil && held.value == rejected {
		s.token.CompareAndSwap(held, nil)
	}
}
