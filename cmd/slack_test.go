package cmd

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// startSlack serves the files of a folder as the answers of Slack's methods, and sets the SLACK_ variables.
// NOW in a file stands for the next second, which is after whatever the script has done so far.
func startSlack(ts *testscript.TestScript, _ bool, args []string) {
	folder := ts.MkAbs(args[0])
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, err := os.ReadFile(path.Join(folder, path.Base(r.URL.Path)))
		if err != nil {
			answer = []byte(`{"ok": false, "error": "missing_scope", "needed": "users:read"}`)
		}
		_, _ = io.WriteString(w, strings.ReplaceAll(string(answer), "NOW", fmt.Sprint(time.Now().Unix()+1)))
	}))
	ts.Defer(server.Close)
	ts.Setenv("SLACK_BASE_URL", server.URL+"/api")
	ts.Setenv("SLACK_BOT_TOKEN", "xoxb-made-up-for-this-test")
}
