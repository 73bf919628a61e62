package sandbox

import (
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// Documents of testdata/tenant.yaml.
const (
	report = "Report000000000000000000001"
	viewed = "Viewed000000000000000000001"
	secret = "Secret000000000000000000001"
	gone   = "Gone00000000000000000000001"
	linked = "Linked000000000000000000001"
	home   = "HomePage0000000000000000001"
	child  = "ChildPage000000000000000001"

	docs      = "/docx/v1/documents/"
	reportTop = docs + report + "/blocks/" + report
	paragraph = `{"children":[{"block_type":2,"text":{"elements":[{"text_run":{"content":"More"}}]}}]}`
	send      = "POST /im/v1/messages?receive_id_type=chat_id "
	hello     = `{"receive_id":"oc_team","msg_type":"text","content":"{\"text\":\"hello\"}","uuid":"k"}`
)

// harness makes requests to a sandbox, as the app unless it is told otherwise.
type harness struct {
	*Server
	t     *testing.T
	token string
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func start(t *testing.T, changes ...func(*Tenant)) harness {
	tenant := must(Load("testdata/tenant.yaml"))
	for _, change := range changes {
		change(&tenant)
	}
	return signIn(t, must(New(tenant)))
}

func signIn(t *testing.T, s *Server) harness {
	h := harness{Server: s, t: t}
	answer := h.do(`POST /auth/v3/tenant_access_token/internal {"app_id":"cli_sandbox","app_secret":"sandbox-secret"}`)
	h.token = answer.Get("tenant_access_token").Str
	return h
}

func (h harness) as(token string) harness {
	h.token = token
	return h
}

// request builds a request from "METHOD /path?query body".
func (h harness) request(base, line string) *http.Request {
	method, rest, _ := strings.Cut(line, " ")
	path, body, _ := strings.Cut(rest, " ")
	request := must(http.NewRequestWithContext(h.t.Context(), method, base+"/open-apis"+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+h.token)
	return request
}

type reply struct {
	gjson.Result
	status int
	header http.Header
	body   string
}

func (h harness) do(line string) reply {
	return h.answer(h.request("", line))
}

// upload posts a multipart form, given as names and values in turn.
func (h harness) upload(path string, fields ...string) reply {
	var body strings.Builder
	parts := multipart.NewWriter(&body)
	for field := range slices.Chunk(fields, 2) {
		check(parts.WriteField(field[0], field[1]))
	}
	check(parts.Close())
	request := h.request("", "POST "+path+" "+body.String())
	request.Header.Set("Content-Type", parts.FormDataContentType())
	return h.answer(request)
}

func (h harness) answer(request *http.Request) reply {
	recorder := httptest.NewRecorder()
	h.ServeHTTP(recorder, request)
	body := string(must(io.ReadAll(recorder.Body)))
	return reply{Result: gjson.Parse(body), status: recorder.Code, header: recorder.Header(), body: body}
}

// expect makes a request and compares the part of the answer at a gjson path.
func (h harness) expect(line, path, want string) {
	h.t.Helper()
	got := h.do(line)
	equal(h.t, line+" -> "+path+" of "+got.body[:min(len(got.body), 300)], got.Get(path).String(), want)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s\n got %v\nwant %v", what, got, want)
	}
}

func withQuirks(quirks ...Quirk) func(*Tenant) {
	return func(tenant *Tenant) { tenant.Quirks = quirks }
}
