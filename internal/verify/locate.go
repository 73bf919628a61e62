package verify

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// locate says, without reading anything, which document is meant. A Feishu
// target without an address is one that is asked for but not named.
func (r Request) locate() (evidence.Target, error) {
	if given := strings.TrimSpace(cmp.Or(r.Address, r.Criteria.Document.URL)); given != "" {
		return r.classify(given)
	}
	target := evidence.Target{Provider: evidence.Feishu}
	if r.Run != nil {
		if written := reconcile.Documents(r.Run); len(written) > 0 {
			target.Address = reconcile.Choose(written, r.Criteria.Document.Title, r.Run.Reply, &evidence.Evidence{}).Address
			return target, nil
		}
		if target.Address = reconcile.LinkedInReply(r.Run); target.Address != "" {
			return target, nil
		}
	}
	asked := r.Criteria.AsksForDocument() || r.Draft != nil || r.Run != nil && slices.ContainsFunc(r.Run.Calls, run.Call.WritesDocument)
	switch {
	case !asked:
		return evidence.Target{}, nil
	case r.Run == nil && !r.canSearch():
		return target, errors.New("no document is named: give its link, a run with -r, or document.url in the criteria (or both title and under)")
	}
	return target, nil
}

func (r Request) canSearch() bool {
	return r.Criteria.Document.Title != nil && r.Criteria.Document.Under != nil
}

func (r Request) classify(address string) (evidence.Target, error) {
	if host, _, _ := strings.Cut(address, "/"); link.IsFeishuHost(host) {
		address = "https://" + address
	}
	if found := reconcile.DocumentLinks(link.Find(address)); len(found) == 1 && strings.HasPrefix(address, found[0]) {
		address = found[0] // without the full stop that was copied with it
	}
	target := evidence.Target{Provider: evidence.File, Address: address}
	ref, isFeishu := link.ParseOrToken(address)
	u, isWeb := link.Web(address)
	if _, err := os.Stat(address); err == nil && !isWeb {
		isFeishu = false
	}
	switch {
	case isWeb && u.User != nil:
		return target, errors.New("the link holds a user name or password, which a receipt would spread; give a link without them")
	case isFeishu && ref.MayBeDocument():
		target.Provider = evidence.Feishu
		return target, nil
	case isFeishu || isWeb && link.IsFeishuHost(u.Hostname()):
		return target, fmt.Errorf("%s is not the link of a document that can be read; it must have /docx/ or /wiki/ and a token", address)
	case isWeb:
		target.Provider = evidence.Web
	}

	want := r.Criteria.Document
	for _, only := range []struct {
		id    string
		asked bool
	}{{"location", want.Under != nil}, {"exposure", want.Exposure != nil}, {"owner", want.Owner != ""}, {"access", len(want.Readers) > 0}, {"notify", len(r.Criteria.Notify) > 0}} {
		if only.asked && r.Runs(only.id) {
			return target, fmt.Errorf("the criteria ask for %[1]s, which only a Feishu document has; pass --skip %[1]s to check %[2]s without it", only.id, address)
		}
	}
	return target, nil
}

// anyLink returns a link from which Feishu's edition can be told.
func (r Request) anyLink(target evidence.Target) string {
	links := []string{target.Address}
	if r.Criteria.Document.Under != nil {
		links = append(links, r.Criteria.Document.Under.URL)
	}
	if r.Run != nil {
		for _, call := range r.Run.Calls {
			if call.Changes() {
				links = append(links, call.ResultLinks...)
			}
		}
		links = append(links, link.Find(r.Run.Reply)...)
	}
	for _, address := range links {
		if u, ok := link.Web(address); ok && link.IsFeishuHost(u.Hostname()) {
			return address
		}
	}
	return ""
}
