package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

const appendOne = "POST " + reportTop + "/children?client_token=k " + paragraph

func TestFaultsOnAWrite(t *testing.T) {
	for _, test := range []struct {
		fault                  Fault
		answer                 string
		revision, afterRelease int
	}{
		{Fault{Do: Refuse}, "403 1770032", 1, 1},
		{Fault{Do: Refuse, Code: 1771005, Status: 503}, "503 1771005", 1, 1},
		{Fault{Do: Outage}, "500 ", 1, 1},
		{Fault{Do: Throttle}, "400 99991400", 1, 1},
		{Fault{Do: Hang, Delay: 1}, "504 ", 1, 1},
		{Fault{Do: TimeOutBefore}, "504 ", 1, 1},
		{Fault{Do: TimeOutAfter}, "504 ", 2, 2},
		{Fault{Do: ApplyLate}, "504 ", 1, 2},
		{Fault{Do: Drop}, "200 0", 1, 1},
	} {
		t.Run(string(test.fault.Do), func(t *testing.T) {
			h := start(t)
			test.fault.Times = 1
			check(h.AddFault(test.fault))
			got := h.do(appendOne)
			equal(t, "answer", fmt.Sprintf("%d %s", got.status, got.Get("code")), test.answer)
			equal(t, "revision", h.Document(report).Revision, test.revision)
			h.Release()
			equal(t, "revision after release", h.Document(report).Revision, test.afterRelease)
			h.expect(appendOne, "code", "0")
			equal(t, "revision after a retry with the same key", h.Document(report).Revision, 2)
		})
	}
}

func TestFaultStrikesItsRequestsOnly(t *testing.T) {
	h := start(t)
	h.do("GET " + docs + report)
	check(h.AddFault(Fault{Endpoint: GetDocument, Do: Outage, From: 2, Times: 2}))
	var statuses []int
	for range 4 {
		h.expect("GET /im/v1/chats", "code", "0")
		statuses = append(statuses, h.do("GET "+docs+report).status)
	}
	equal(t, "statuses", fmt.Sprint(statuses), "[200 500 500 200]")
	equal(t, "requests", h.Requests(AnyEndpoint), 10)
}

func TestEditMeanwhile(t *testing.T) {
	h := start(t)
	check(h.AddFault(Fault{From: 2, Times: 1, Before: func() { check(h.Append(report, "Late")) }}))
	for _, revision := range []string{"1", "2", "2"} {
		h.expect("GET "+docs+report, "data.document.revision_id", revision)
	}
}

func TestPageForEver(t *testing.T) {
	h := start(t)
	check(h.AddFault(Fault{Do: PageForEver}))
	seen, token := map[string]bool{}, ""
	for range 20 {
		token = h.do("GET /im/v1/chats?page_token=" + token).Get("data.page_token").Str
		seen[token] = true
	}
	equal(t, "distinct tokens", len(seen), 20)
	h.ClearFaults()
	h.expect("GET /im/v1/chats", "data.has_more", "false")
}

func TestLateMessageShowsAfterItsDelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := start(t)
		check(h.AddFault(Fault{Endpoint: SendMessage, Do: ShowLate, Delay: input.Duration(time.Minute)}))
		message := "GET /im/v1/messages/" + h.do(send+hello).Get("data.message_id").Str
		h.expect(message, "code", "99992354")
		h.expect(history+"oc_team", "data.items.#", "4")
		time.Sleep(time.Minute)
		h.expect(message, "code", "0")
		h.expect(history+"oc_team", "data.items.#", "5")
	})
}

func TestReleaseEndsAHang(t *testing.T) {
	h := start(t)
	check(h.AddFault(Fault{Do: Hang, Before: func() { go h.Release() }}))
	equal(t, "status", h.do("GET "+docs+report).status, http.StatusGatewayTimeout)
}

func TestFaultsOnTheWire(t *testing.T) {
	h := start(t)
	base := must(h.Listen("localhost:0"))
	defer h.Close()
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	check(h.AddFault(Fault{Do: CutOff, Times: 1}))
	check(h.AddFault(Fault{Do: Hang, From: 2, Before: giveUp}))
	read := func() error {
		response, err := http.DefaultClient.Do(h.request(base, "GET "+docs+report).WithContext(ctx))
		if err != nil {
			return err
		}
		defer response.Body.Close()
		_, err = io.ReadAll(response.Body)
		return err
	}
	equal(t, "cut off", read(), io.ErrUnexpectedEOF)
	equal(t, "hung until the client gave up", errors.Is(read(), context.Canceled), true)
}

func TestDroppedWriteOfAnyKindChangesNothing(t *testing.T) {
	const settings = " /drive/v2/permissions/" + report + "/public?type=docx"
	const grants = "/members?type=wiki&perm_type=single_page"
	// Each write, with a read that it would change.
	for write, read := range map[string]string{
		"PATCH " + reportTop + " {" + setText("New") + "}":                                     "GET " + docs + report,
		"PATCH" + settings + ` {"link_share_entity":"tenant_readable"}`:                        "GET" + settings,
		"DELETE /drive/v1/files/" + linked + "?type=docx":                                      "GET /drive/v1/files",
		"DELETE " + messages + "om_root":                                                       history + "oc_team",
		"POST /wiki/v2/spaces/7001/nodes/" + home + `/update_title {"title":"New"}`:            "GET /wiki/v2/spaces/7001/nodes",
		shareWith(report, "docx", "openid", "ou_cy", "view"):                                   permissions + report + "/members?type=docx",
		"DELETE /drive/v1/permissions/" + home + "/members/ou_bo?type=wiki&member_type=openid": permissions + home + grants,
	} {
		h := start(t)
		before := h.do(read).body
		check(h.AddFault(Fault{Do: Drop, Times: 1}))
		h.expect(write, "code", "0")
		equal(t, "after a dropped "+write, h.do(read).body, before)
		h.expect(write, "code", "0")
		equal(t, "changed by "+write, h.do(read).body != before, true)
	}
}
