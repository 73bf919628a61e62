package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing/iotest"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/providers/feishu/feishutest"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
	"github.com/acceptcheck/acceptcheck/providers/notion/notiontest"
	"github.com/acceptcheck/acceptcheck/providers/slack/slacktest"
)

// faultKind is one way in which a request goes wrong.
type faultKind string

const (
	outage         faultKind = "an outage"
	reset          faultKind = "a reset connection"
	throttle       faultKind = "throttling"
	timeout        faultKind = "a timeout"
	refusal        faultKind = "a refusal"
	brokenOff      faultKind = "a body that breaks off"
	cutBody        faultKind = "half a body that looks whole"
	emptyBody      faultKind = "an empty body"
	htmlPage       faultKind = "an HTML page under HTTP 200"
	errorAsSuccess faultKind = "an error under HTTP 200"
	missingKey     faultKind = "a missing key"
	// editMeanwhile makes a new revision of the sandbox's document, with the same text.
	editMeanwhile faultKind = "an edit"
)

var faultKinds = []faultKind{
	outage, reset, throttle, timeout, refusal, brokenOff, cutBody, emptyBody, htmlPage, errorAsSuccess, missingKey, editMeanwhile,
}

// fault strikes some requests in a row, whichever services they go to. The zero value strikes none.
type fault struct {
	kind faultKind
	// from is the first request that it strikes, counting from 1. times is how many it strikes, and 0 is all.
	from, times int
	// choice picks one form of the fault, such as the key that is missing.
	choice int
}

func (f fault) String() string {
	return fmt.Sprintf("%s from request %d, %d times", f.kind, f.from, f.times)
}

func (f fault) strikes(request int) bool {
	isOver := f.times > 0 && request >= f.from+f.times
	return f.kind != "" && request >= f.from && !isOver
}

func choose[T any](f fault, forms ...T) T { return forms[f.choice%len(forms)] }

// injector is a transport that puts a fault between the providers and the services.
type injector struct {
	fault    fault
	services http.RoundTripper
	tenant   *sandbox.Server
	requests atomic.Int64
	// dropped holds the keys that were left out, with their paths, to explain a wrong verdict.
	dropped sync.Map
}

func (i *injector) RoundTrip(request *http.Request) (*http.Response, error) {
	if !i.fault.strikes(int(i.requests.Add(1))) {
		return i.services.RoundTrip(request)
	}
	switch i.fault.kind {
	case outage:
		return answerWith(choose(i.fault, 500, 502, 503, 504), `{"message": "try again"}`), nil
	case reset:
		return nil, syscall.ECONNRESET
	case throttle:
		answer := answerWith(http.StatusTooManyRequests, "")
		answer.Header.Set("Retry-After", choose(i.fault, "", "1", "30"))
		return answer, nil
	case timeout:
		<-request.Context().Done()
		return nil, request.Context().Err()
	case refusal:
		return refuse(request)
	case emptyBody:
		return answerWith(http.StatusOK, ""), nil
	case htmlPage:
		return answerWith(http.StatusOK, "<!doctype html><html><body>Sign in to the network</body></html>"), nil
	case errorAsSuccess:
		return answerWith(http.StatusOK, choose(i.fault, errorBodies[request.URL.Host]...)), nil
	case editMeanwhile:
		_ = i.tenant.Append(docID, "---") // a divider says nothing, and the document is there
		return i.services.RoundTrip(request)
	}
	return i.damage(request)
}

// damage spoils the body of the service's own answer.
func (i *injector) damage(request *http.Request) (*http.Response, error) {
	answer, err := i.services.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(answer.Body)
	half := bytes.NewReader(body[:len(body)/2])
	switch i.fault.kind {
	case brokenOff:
		answer.Body = io.NopCloser(io.MultiReader(half, iotest.ErrReader(io.ErrUnexpectedEOF)))
	case cutBody:
		answer.Body = io.NopCloser(half)
	default:
		answer.Body = io.NopCloser(strings.NewReader(i.dropKey(request, string(body))))
	}
	return answer, err
}

func answerWith(status int, body string) *http.Response {
	return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}
}

// errorBodies holds, by host, errors in the service's own shape and in a gateway's.
var errorBodies = map[string][]string{
	feishuHost: {feishutest.Refusal(1255001)(nil), feishutest.Refusal(2200)(nil), gatewayError},
	notionHost: {notiontest.Refusal(http.StatusInternalServerError, "internal_server_error"), gatewayError},
	slackHost:  {slacktest.Refusal("internal_error"), slacktest.Refusal("org_login_required"), gatewayError},
	shopHost: {
		`{"ok": false}`, `{"success": false, "message": "busy", "data": []}`, `{"code": 500, "msg": "busy", "data": null}`,
		`{"errors": [{"message": "busy"}], "data": null}`, `{"status": "error", "message": "busy"}`, gatewayError,
	},
}

const gatewayError = `{"error": "no healthy upstream"}`

// refusingTenant answers each request with the code that its endpoint has for a caller without access.
var refusingTenant = func() *sandbox.Server {
	server, err := sandbox.New(sandbox.Tenant{})
	if err == nil {
		err = server.AddFault(sandbox.Fault{Do: sandbox.Refuse})
	}
	if err != nil {
		panic(err)
	}
	return server
}()

// deniedCodes holds that code for the paths that the sandbox does not serve.
var deniedCodes = map[string]int{"/open-apis/sheets/": 1310213, "/open-apis/task/": 1470403, "/open-apis/calendar/": 191002}

// refuse answers as the request's service does to a caller without access.
func refuse(request *http.Request) (*http.Response, error) {
	switch request.URL.Host {
	case notionHost:
		return answerWith(http.StatusNotFound, notiontest.Refusal(http.StatusNotFound, "object_not_found")), nil
	case slackHost:
		return answerWith(http.StatusOK, slacktest.Refusal("not_in_channel")), nil
	case shopHost:
		return answerWith(http.StatusForbidden, `{"message": "forbidden"}`), nil
	}
	for prefix, code := range deniedCodes {
		if strings.HasPrefix(request.URL.Path, prefix) {
			return answerWith(http.StatusForbidden, feishutest.Refusal(code)(request)), nil
		}
	}
	return inMemory{refusingTenant}.RoundTrip(request)
}

// dropKey leaves out one key of an answer: a key at its top, or in the object that is its data.
func (i *injector) dropKey(request *http.Request, body string) string {
	whole := gjson.Parse(body)
	keys := slices.DeleteFunc(keysOf(whole), func(key answerKey) bool { return mayBeLeftOut(request, whole, key.name) })
	if len(keys) == 0 {
		return body
	}
	key := choose(i.fault, keys...)
	i.dropped.Store(key.name+" of "+request.URL.Path, true)
	// No reader knows the key under another name.
	return body[:key.start+1] + "x-" + body[key.start+1:]
}

// answerKey is a key, and the offset of its opening quote.
type answerKey struct {
	name  string
	start int
}

func keysOf(object gjson.Result) (keys []answerKey) {
	if !object.IsObject() {
		return nil
	}
	for key, value := range object.ForEach {
		keys = append(keys, answerKey{name: key.Str, start: key.Index})
		if key.Str == "data" {
			keys = append(keys, keysOf(value)...)
		}
	}
	return keys
}

// mayBeLeftOut reports whether the answer without the key could be the service's true answer about another state.
// No reader can tell that from the truth, so it is no fault to inject.
func mayBeLeftOut(request *http.Request, answer gjson.Result, key string) bool {
	switch request.URL.Host {
	case feishuHost: // it may leave out an empty list
		isList := slices.Contains([]string{"items", "files", "members"}, key)
		return isList && !answer.Get("data.has_more").Bool()
	case shopHost: // an absent field of a record is an empty one
		return key == "address"
	}
	return false
}

func (i *injector) droppedKeys() (keys []string) {
	for key := range i.dropped.Range {
		keys = append(keys, key.(string))
	}
	slices.Sort(keys)
	return keys
}
