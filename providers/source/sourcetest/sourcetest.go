// Package sourcetest is a stub of a system with a JSON API, for tests.
package sourcetest

import (
	"cmp"
	"io"
	"net/http"
)

// Answer is what the system says at one address.
type Answer struct {
	// Status is 200 if it is left out.
	Status int
	Body   string
	// Link and Location are headers.
	Link, Location string
}

// Stub holds the answers by path and query. Anything else is not found, and so is any request but a GET.
type Stub map[string]Answer

func (s Stub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer, isThere := s[r.URL.RequestURI()]
	if !isThere || r.Method != http.MethodGet {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Link", answer.Link)
	w.Header().Set("Location", answer.Location)
	w.WriteHeader(cmp.Or(answer.Status, http.StatusOK))
	_, _ = io.WriteString(w, answer.Body) // the test sees what did not arrive
}
