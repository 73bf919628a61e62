package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

const (
	docID   = "Doc000000000000000000000001"
	otherID = "Doc000000000000000000000002"
	docURL  = "https://example.feishu.cn/docx/" + docID

	head = "## Progress\n\nThe index serves 120 queries a second.\n\n| plan | ms |\n|-|-|\n| new | 42 |\n\n"
	tail = "## Risks\n\nThe replica is short of memory.\n"
)

// placeholders keep the cases short. The fake clock starts at midnight on 1 January 2000.
var placeholders = strings.NewReplacer(
	"$DOC", docID, "$OTHER", otherID, "$URL", docURL,
	"$WHOLE", fmt.Sprintf("%q", head+tail), "$HEAD", fmt.Sprintf("%q", head), "$TAIL", fmt.Sprintf("%q", tail),
	"$TWICE", fmt.Sprintf("%q", head+tail+"\n"+tail),
	"$FOLDER", "Folder000000000000000000001", "$PAGE", "Page00000000000000000000001", "$BASE", "Base00000000000000000000001",
	"$LONG_AGO", `"at": "1999-12-31T23:30:00Z"`, "$JUST_NOW", `"at": "1999-12-31T23:59:50Z"`,
)

// delivery is one case: a tenant, the user's files, and what should come of them.
type delivery struct {
	name string
	// document is the keys of the target, and tenant the rest of the tenant. body is the target's, by default whole.
	document, body, tenant string
	// replaced, if set, is the target's body at its second revision, which is then the latest.
	replaced        string
	criteria, draft string
	// calls and record make a run, which then names the target.
	calls, record string
	readerTokens  []string
	// stubs stand in for all that the sandbox does not serve. If there are any, the criteria or the run name the deliverables.
	stubs *stubs
	// trustsLog says that criteria were given, and only a call that was answered with success names what is wrong.
	// Such a call counts by the log if its result can never be read back.
	trustsLog bool
	// want is the verdict, then check=status or check=status:code, then next:action or never:action.
	want string
}

// inMemory carries requests to a handler without a socket, so that the fake clock can run.
type inMemory struct{ http.Handler }

func (m inMemory) RoundTrip(request *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	if request.Body == nil {
		request = request.Clone(request.Context())
		request.Body = http.NoBody
	}
	m.ServeHTTP(recorder, request)
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	answer := recorder.Result()
	answer.Request = request
	return answer, nil
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// load reads a delivery's files as the command line would.
func (d delivery) load(t testing.TB) (sandbox.Tenant, verify.Request) {
	folder := t.TempDir()
	file := func(name, text string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(placeholders.Replace(text)), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	description := d.tenant
	for key, standard := range map[string]string{
		"people:": "\npeople: [{name: Lead, email: lead@example.com, id: ou_lead, token: u-lead}," +
			" {name: Kim, email: kim@example.com, id: ou_kim}]",
		"chats:": "\nchats: [{id: oc_team, name: Team, members: [Kim]}]",
	} {
		if !strings.Contains(description, key) {
			description += standard
		}
	}
	target := fmt.Sprintf("{id: $DOC, title: Report, body: %s, %s}", cmp.Or(d.body, "$WHOLE"), cmp.Or(d.document, "collaborators: [Kim]"))
	description = strings.Replace(description, "$TARGET", target, 1)
	if !strings.Contains(description, "documents:") {
		description += "\ndocuments: [" + target + "]"
	}

	request, loader := verify.NewRequest(docURL), verifierOver(nil)
	if d.criteria != "" {
		request.Criteria = must(loader.LoadCriteria(verify.Options{Criteria: file("criteria.yaml", d.criteria)}))(t)
		if len(request.Criteria.Records) > 0 || d.stubs != nil {
			request.Links = nil // the criteria name the deliverables
		}
	}
	if d.draft != "" {
		request.Draft = new(must(markup.Parse(d.draft))(t))
	}
	if d.calls != "" {
		record := fmt.Sprintf(`{"calls": [%s], %s}`, d.calls, cmp.Or(d.record, `"version": 1`))
		request.Links, request.Run = nil, must(loader.LoadRun(verify.Options{Run: file("run.json", record)}))(t)
	}
	return must(sandbox.Load(file("tenant.yaml", description)))(t), request
}

func (d delivery) serve(t testing.TB, tenant sandbox.Tenant) *sandbox.Server {
	server := must(sandbox.New(tenant))(t)
	if d.replaced != "" {
		must(0, server.Replace(docID, d.replaced))(t)
	}
	return server
}

// verifierFor returns a verifier whose requests all go to one handler, which plays Feishu.
func verifierFor(service http.Handler, readerTokens ...string) *verify.Verifier {
	return verifierOver(inMemory{service}, readerTokens...)
}

func runAll(t *testing.T, deliveries []delivery) {
	for _, d := range deliveries {
		t.Run(d.name, func(t *testing.T) {
			tenant, request := d.load(t)
			synctest.Test(t, func(t *testing.T) {
				v := verifierFor(d.serve(t, tenant), d.readerTokens...)
				expect(t, must(v.Verify(t.Context(), request))(t).Receipt, d.want)
			})
		})
	}
}

// expect holds a receipt to what [delivery.want] lists. Every finding that is no warning must be listed.
func expect(t *testing.T, r *receipt.Receipt, want string) {
	t.Helper()
	got, wanted := describe(t, r), strings.Fields(want)
	for _, word := range wanted {
		action, isForbidden := strings.CutPrefix(word, "never:")
		if isForbidden && !slices.Contains(actions, receipt.Action(action)) {
			t.Errorf("there is no action %q", action)
		}
		if isForbidden && slices.Contains(got, "next:"+action) || !isForbidden && !slices.Contains(got, word) {
			t.Errorf("want %s, got %v\n%s", word, got, r.Summary)
		}
	}
	expectNoOtherFindings(t, r, wanted)
}

func expectNoOtherFindings(t *testing.T, r *receipt.Receipt, wanted []string) {
	t.Helper()
	for _, check := range r.Checks {
		for _, finding := range check.Findings {
			word := fmt.Sprintf("%s=%s:%s", check.ID, check.Status, finding.Code)
			if check.Status != receipt.Pass && !slices.Contains(wanted, word) {
				t.Errorf("unexpected %s: %s", word, finding.Message)
			}
		}
	}
}

var actions = []receipt.Action{receipt.Wait, receipt.Resume, receipt.Repair, receipt.Share, receipt.Notify, receipt.Confirm}

// describe lists all that [delivery.want] could say of a receipt.
func describe(t *testing.T, r *receipt.Receipt) []string {
	t.Helper()
	got := []string{string(r.Verdict)}
	for _, check := range r.Checks {
		got = append(got, fmt.Sprintf("%s=%s", check.ID, check.Status))
		for _, finding := range check.Findings {
			got = append(got, fmt.Sprintf("%s=%s:%s", check.ID, check.Status, finding.Code))
			if code := check.ID + "." + finding.Code; !slices.Contains(checks.Codes(), code) {
				t.Errorf("%s is not in the table of checks", code)
			}
		}
	}
	for _, omitted := range r.NotChecked {
		got = append(got, omitted.ID+"=not_checked")
	}
	for _, next := range r.Next {
		got = append(got, "next:"+string(next.Action))
	}
	for _, step := range r.Steps {
		got = append(got, fmt.Sprintf("landed%d=%s", step.Call, step.Landed))
	}
	return got
}
