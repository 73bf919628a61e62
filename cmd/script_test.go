package cmd

import (
	"errors"
	"flag"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
	"github.com/xeipuuv/gojsonschema"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
	"github.com/acceptcheck/acceptcheck/schemas"
)

var update = flag.Bool("update", false, "rewrite expected output in the transcripts and the manual")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"acceptcheck": func() { os.Exit(Main()) }})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestScripts runs the transcripts in testdata. Beside testscript's own commands they have:
//
//	sandbox [TENANT.yaml]           serve a tenant (default: the example's) and set the FEISHU_ variables
//	tenant append|replace DOC FILE  edit a document
//	tenant share|revoke DOC WHO     change who can view it
//	tenant delete DOC               delete it
//	tenant recall MESSAGE           recall a message
//	tenant fault ENDPOINT ACTION    arm a fault; "any" is every endpoint
//	tenant mend                     disarm them all
//	serve FOLDER VARIABLE           serve the folder's files, and put the address in the variable
//	exits CODE ARGS...              run acceptcheck, and expect that exit code
//	slack FOLDER                    serve its files as the answers of Slack's methods, and set the SLACK_ variables
//	field FILE PATH VALUE           expect a value at a gjson path of a JSON file, or of stdout
//	notion FOLDER                   serve its files as the answers of Notion's API, and set the NOTION_ variables
//	extract FILE PATH TO            write the text at a gjson path of a JSON file to another file
//	shows PAGE                      expect a page of the manual to show all of stdout
//	valid SCHEMA FILE               expect a JSON file, or stdout, to satisfy an embedded schema
//	hides SECRET FILE...            expect no 12 consecutive characters of it in the files, even escaped
//
// $EXAMPLES is the examples folder.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../examples")
	check(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			for _, variable := range []string{"FEISHU_BASE_URL", "NOTION_BASE_URL", "SLACK_BASE_URL"} {
				env.Setenv(variable, "http://127.0.0.1:1") // whatever a script does, it stays on this machine
			}
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Values[tenantKey{}] = new(scriptTenant)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"notion":  startNotion,
			"sandbox": startSandbox, "tenant": editTenant, "exits": exits, "field": field, "valid": valid, "hides": hides,
			"slack":   startSlack,
			"extract": extract, "shows": shows,
			"serve": serveFolder,
		},
	})
}

// scriptTenant holds the sandbox that a script started last. It is kept among the script's values, under tenantKey.
type scriptTenant struct{ server *sandbox.Server }

type tenantKey struct{}

func tenantOf(ts *testscript.TestScript) *scriptTenant { return ts.Value(tenantKey{}).(*scriptTenant) }

func startSandbox(ts *testscript.TestScript, _ bool, args []string) {
	for i := range args {
		args[i] = ts.MkAbs(args[i])
	}
	server, err := newSandbox(args)
	ts.Check(err)
	baseURL, err := server.Listen("127.0.0.1:0")
	ts.Check(err)
	ts.Defer(func() { _ = server.Close() })
	tenantOf(ts).server = server
	id, secret := server.Credentials()
	ts.Setenv("FEISHU_BASE_URL", baseURL)
	ts.Setenv("FEISHU_APP_ID", id)
	ts.Setenv("FEISHU_APP_SECRET", secret)
}

func serveFolder(ts *testscript.TestScript, _ bool, args []string) {
	folder := ts.MkAbs(args[0])
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path := filepath.Join(folder, filepath.FromSlash(r.URL.Path))
		if _, err := os.Stat(path + ".json"); err == nil { // an API has both /pulls/7 and /pulls/7/files
			path += ".json"
		}
		http.ServeFile(w, r, path)
	}))
	ts.Defer(server.Close)
	ts.Setenv(args[1], server.URL)
}

func editTenant(ts *testscript.TestScript, _ bool, args []string) {
	server := tenantOf(ts).server
	switch args[0] {
	case "append":
		ts.Check(server.Append(args[1], ts.ReadFile(args[2])))
	case "replace":
		ts.Check(server.Replace(args[1], ts.ReadFile(args[2])))
	case "share":
		ts.Check(server.Share(args[1], sandbox.Grant{Who: args[2]}))
	case "revoke":
		ts.Check(server.Revoke(args[1], args[2]))
	case "delete":
		ts.Check(server.Delete(args[1]))
	case "recall":
		ts.Check(server.Recall(args[1]))
	case "fault":
		endpoint := sandbox.Endpoint(strings.TrimPrefix(args[1], "any")) // an empty one is any
		ts.Check(server.AddFault(sandbox.Fault{Endpoint: endpoint, Do: sandbox.Action(args[2])}))
	case "mend":
		server.ClearFaults()
	default:
		ts.Fatalf("unknown tenant command %q", args[0])
	}
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec("acceptcheck", args[1:]...); err != nil {
		exited, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = strconv.Itoa(exited.ExitCode())
	}
	if got != args[0] {
		ts.Fatalf("exit code %s, want %s", got, args[0])
	}
}

func field(ts *testscript.TestScript, negated bool, args []string) {
	file, path, want := args[0], args[1], args[2]
	got := gjson.Get(ts.ReadFile(file), path).String()
	matches := got == want
	if matches == negated {
		ts.Fatalf("%s is %s", path, got)
	}
}

func extract(ts *testscript.TestScript, _ bool, args []string) {
	text := gjson.Get(ts.ReadFile(args[0]), args[1]).String()
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(text), 0o600))
}

func shows(ts *testscript.TestScript, _ bool, args []string) {
	page := ts.ReadFile(filepath.Join(ts.Getenv("EXAMPLES"), "..", "docs", args[0]))
	if !strings.Contains(page, "```text\n"+ts.ReadFile("stdout")+"```") {
		ts.Fatalf("%s does not show this output", args[0])
	}
}

func valid(ts *testscript.TestScript, _ bool, args []string) {
	schema, err := schemas.Source(args[0])
	ts.Check(err)
	result, err := gojsonschema.Validate(gojsonschema.NewBytesLoader(schema), gojsonschema.NewStringLoader(ts.ReadFile(args[1])))
	ts.Check(err)
	if !result.Valid() {
		ts.Fatalf("%v", result.Errors())
	}
}

// hides also looks in the text as a reader would see it, without the escapes of Markdown, HTML, JSON and Mermaid.
func hides(ts *testscript.TestScript, _ bool, args []string) {
	const pieceLength = 12
	// Backslashes go, and Mermaid's #95; becomes HTML's &#95;.
	unescaper := strings.NewReplacer(`\`, "", "&#", "&#", "#", "&#")
	secret := args[0]
	for _, file := range args[1:] {
		text := ts.ReadFile(file)
		shown := html.UnescapeString(unescaper.Replace(text))
		for from := 0; from+pieceLength <= len(secret); from++ {
			piece := secret[from : from+pieceLength]
			if strings.Contains(text, piece) || strings.Contains(shown, piece) {
				ts.Fatalf("%s holds %q", file, piece)
			}
		}
	}
}
