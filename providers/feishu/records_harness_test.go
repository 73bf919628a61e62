package feishu

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/feishutest"
)

const userToken = "u-the-user"

var allRows = providers.RecordsWant{All: true}

// stub answers by a request's path under /open-apis. Any other path lacks a scope.
type stub map[string]answerer

type answerer = feishutest.Answerer

// Short names for what the tables of cases use most.
var (
	data, items, refusal = feishutest.Data, feishutest.Items, feishutest.Refusal
	byPage, byParameter  = feishutest.ByPage, feishutest.ByParameter
	tabsOf, values       = feishutest.Tabs, feishutest.Values
)

// inTurn gives each answer once, and the last one from then on.
func inTurn(answers ...answerer) answerer {
	return func(r *http.Request) string {
		answer := answers[0]
		if len(answers) > 1 {
			answers = answers[1:]
		}
		return answer(r)
	}
}

func byIdentity(app, user answerer) answerer {
	return func(r *http.Request) string {
		if strings.HasSuffix(r.Header.Get("Authorization"), userToken) {
			return user(r)
		}
		return app(r)
	}
}

func (s stub) with(changes stub) stub {
	changed := maps.Clone(s)
	maps.Copy(changed, changes)
	return changed
}

func (s stub) client(token string) *client {
	app, _ := serve(func(r *http.Request) (int, string) {
		answer, isServed := s[strings.TrimPrefix(r.URL.Path, apiPrefix)]
		if !isServed {
			answer = refusal(99991672)
		}
		return http.StatusOK, answer(r)
	})
	return app.service.client(token)
}

// recordsCase is one read of records.
type recordsCase struct {
	changes stub
	// address replaces the usual one. token is the user's, if there is one.
	address, token string
	ask            providers.RecordsWant
	// want is as [outline] writes it.
	want string
}

func (s stub) read(t *testing.T, address, token string, want providers.RecordsWant) (found evidence.Records, err error) {
	t.Helper()
	ref, ok := ParseRecords(address)
	if !ok {
		t.Fatalf("%s is not recognised", address)
	}
	synctest.Test(t, func(t *testing.T) {
		found, err = (&session{client: s.client(token)}).ReadRecords(t.Context(), ref, want)
	})
	return found, err
}

func (s stub) run(t *testing.T, address string, cases map[string]recordsCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if got := outline(s.with(c.changes).read(t, cmp.Or(c.address, address), c.token, c.ask)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// outline lists the ids of the rows, then the unread ones and what may be hidden, with their causes.
// A cause ends in "+user" if the user's token is suggested.
func outline(found evidence.Records, err error) string {
	cause := func(p *evidence.Problem) string {
		if p.Settings == userTokenVariable {
			return string(p.Cause) + "+user"
		}
		return string(p.Cause)
	}
	if err != nil {
		return "error:" + cause(problemOf(err))
	}
	var words []string
	for _, row := range found.Rows {
		words = append(words, row.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(found.Unread)) {
		words = append(words, id+":"+cause(found.Unread[id]))
	}
	if found.Hidden != nil {
		words = append(words, "others:"+cause(found.Hidden))
	}
	return strings.Join(words, " ")
}

// expectCells compares the first row, with each cell written as its kind and its text.
func expectCells(t *testing.T, found evidence.Records, err error, want map[string]string) {
	t.Helper()
	if err != nil || len(found.Rows) == 0 {
		t.Fatalf("no rows: %v", err)
	}
	got := map[string]string{}
	for name, cell := range found.Rows[0].Values {
		got[name] = strings.TrimSpace(fmt.Sprint(cell.Kind, " ", cell))
	}
	if !maps.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
}
