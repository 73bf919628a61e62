package cmd

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// startNotion serves the files of a folder as the answers of Notion's API, and sets the NOTION_ variables.
// A file is named for its path, with a dot for each slash and only the last digit of an id, as in blocks.1.children.
func startNotion(ts *testscript.TestScript, _ bool, args []string) {
	folder := ts.MkAbs(args[0])
	fileOf := strings.NewReplacer("/v1/", "", "2a4c6e8f-10b2-81aa-8000-00000000000", "", "/", ".").Replace
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, err := os.ReadFile(filepath.Join(folder, fileOf(r.URL.Path)))
		if err != nil {
			w.WriteHeader(http.StatusNotFound)
			answer = []byte(`{"object": "error", "status": 404, "code": "object_not_found"}`)
		}
		_, _ = w.Write(answer)
	}))
	ts.Defer(server.Close)
	ts.Setenv("NOTION_BASE_URL", server.URL)
	ts.Setenv("NOTION_TOKEN", "ntn_made-up-for-this-test")
}
