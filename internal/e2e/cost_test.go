package e2e

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

const readsRevision = `{"tool": "read", "outcome": "ok", "effect": "read", "document": "$DOC",` +
	` "revision": "1", "content": $HEAD, $LONG_AGO}`

// TestCallsAndRoundTrips pins what a verification costs. The service takes one second of the fake clock for each answer.
func TestCallsAndRoundTrips(t *testing.T) {
	const announced = "chats: [{id: oc_team, name: Team, members: [Lead], messages: [{id: om_1, text: $URL}]}]"
	appends := write("$TAIL", "ok", "$LONG_AGO")
	for _, c := range []struct {
		delivery
		calls, roundTrips int
	}{
		{
			delivery: delivery{
				name: "a whole delivery", tenant: announced, document: "collaborators: [Lead]",
				calls:    written + send("ok", `"message": "om_1", $LONG_AGO`),
				criteria: "document: {readers: lead@example.com, sections: Risks}\nnotify: {chat: Team}",
			},
			calls: 9, roundTrips: 3,
		},
		{delivery: delivery{name: "a link"}, calls: 6, roundTrips: 3},
		{
			delivery: delivery{
				name: "an edit, with the revision before it", document: "age: 7d, collaborators: [Kim]", body: "$HEAD", replaced: head + tail,
				calls: readsRevision + appends,
			},
			calls: 8, roundTrips: 3,
		},
	} {
		tenant, request := c.load(t)
		synctest.Test(t, func(t *testing.T) {
			server := c.serve(t, tenant)
			slow := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				time.Sleep(time.Second)
				server.ServeHTTP(w, r)
			})
			began := time.Now()
			r := must(verifierFor(slow).Verify(t.Context(), request))(t).Receipt
			expect(t, r, "accepted")
			if roundTrips := int(time.Since(began) / time.Second); r.APICalls != c.calls || roundTrips != c.roundTrips {
				t.Errorf("%s takes %d calls and %d round trips, want %d and %d", c.name, r.APICalls, roundTrips, c.calls, c.roundTrips)
			}
		})
	}
}
