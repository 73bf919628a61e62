package e2e

import (
	"io"
	"maps"
	"net/http"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run/tools"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/feishu/feishutest"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
	"github.com/acceptcheck/acceptcheck/providers/file"
	"github.com/acceptcheck/acceptcheck/providers/notion"
	"github.com/acceptcheck/acceptcheck/providers/notion/notiontest"
	"github.com/acceptcheck/acceptcheck/providers/slack"
	"github.com/acceptcheck/acceptcheck/providers/slack/slacktest"
	"github.com/acceptcheck/acceptcheck/providers/source"
	"github.com/acceptcheck/acceptcheck/providers/source/sourcetest"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

// The hosts only tell the services apart. No request reaches a socket.
const (
	feishuHost = "127.0.0.1:1"
	notionHost = "127.0.0.1:2"
	slackHost  = "127.0.0.1:3"
	shopHost   = "127.0.0.1:4"
)

var updateOrder = tools.Tool{
	Name:     []string{"update_order"},
	ReadBack: &tools.ReadBack{In: "shop:/orders/{{args.order_id}}", Equals: map[string]tools.Term{"address": {Path: "args.address"}}},
}

// verifierOver returns a verifier with every platform, the source "shop", and a tool whose work is read back from that.
func verifierOver(transport http.RoundTripper, readerTokens ...string) *verify.Verifier {
	platforms := []providers.Provider{
		feishu.New(feishu.Config{
			BaseURL: "http://" + feishuHost, Transport: transport,
			AppID: sandbox.AppID, AppSecret: sandbox.AppSecret, ReaderTokens: readerTokens,
		}),
		slack.New(slack.Config{BaseURL: "http://" + slackHost + "/api", Token: "made-up", Transport: transport}),
		notion.New(notion.Config{BaseURL: "http://" + notionHost, Token: "made-up", Transport: transport}),
		source.New(map[string]source.Config{"shop": {URL: "http://" + shopHost, Transport: transport}}, nil),
	}
	return &verify.Verifier{
		Providers: providers.Set{Platforms: platforms, Others: []providers.Provider{web.Provider{}, file.Provider{}}},
		Tools:     []tools.Tool{updateOrder},
	}
}

// stubs holds the answers of the services that have no sandbox.
type stubs struct {
	// feishu is by a path under /open-apis. Any other path goes to the sandbox.
	feishu map[string]feishutest.Answerer
	notion notiontest.Answers
	slack  slacktest.Answers
	shop   sourcetest.Stub
}

// services carries each request to the stand-in for its host.
type services map[string]http.RoundTripper

func (s services) RoundTrip(request *http.Request) (*http.Response, error) {
	return s[request.URL.Host].RoundTrip(request)
}

// beside returns the stubs together with a sandbox. s may be nil.
func (s *stubs) beside(tenant http.Handler) services {
	if s == nil {
		return services{feishuHost: inMemory{tenant}}
	}
	stubOrTenant := func(w http.ResponseWriter, r *http.Request) {
		if answer := s.feishu[strings.TrimPrefix(r.URL.Path, "/open-apis/")]; answer != nil {
			_, _ = io.WriteString(w, answer(r)) // it is written to memory
			return
		}
		tenant.ServeHTTP(w, r)
	}
	return services{
		feishuHost: inMemory{http.HandlerFunc(stubOrTenant)},
		notionHost: &notiontest.Stub{Answers: maps.Clone(s.notion)},
		slackHost:  &slacktest.Stub{Answers: s.slack},
		shopHost:   inMemory{s.shop},
	}
}
