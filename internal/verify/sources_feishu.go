package verify

import (
	"cmp"
	"context"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

// readFeishuSources reads cited Feishu objects through the API. The host of such a link shows only a sign-in page.
func (r *round) readFeishuSources(ctx context.Context, requests []web.Request) map[string]evidence.Fact[evidence.Page] {
	addresses, wantsText := make([]string, len(requests)), map[string]bool{}
	for i, request := range requests {
		addresses[i], wantsText[request.URL] = request.URL, request.Text
	}
	var pages map[string]evidence.Fact[evidence.Page]
	readEach(&pages, addresses, func(address string) (evidence.Page, error) {
		client, err := r.feishu, error(nil)
		if client == nil {
			client, err = r.Client(address)
		}
		if err != nil {
			return evidence.Page{}, &evidence.Problem{Cause: evidence.NotRead, Detail: err.Error()}
		}
		return readFeishuSource(ctx, client, address, wantsText[address])
	})
	return pages
}

func readFeishuSource(ctx context.Context, client *feishu.Client, address string, wantsText bool) (evidence.Page, error) {
	ref, _ := link.ParseOrToken(address)
	if ref.Kind == link.Wiki {
		node, err := client.Node(ctx, ref)
		if err != nil {
			return evidence.Page{}, err
		}
		ref = node.Object
	}
	kind := cmp.Or(apiKinds[ref.Kind], ref.Kind)
	meta := client.Metas(ctx, kind, ref.Token)[ref.Token]
	switch {
	case meta.State == evidence.Absent && ref.Kind == "":
		return evidence.Page{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: "a mention without a link"}
	case !meta.Known():
		return evidence.Page{}, meta.Why()
	}

	var page evidence.Page
	if wantsText {
		snapshot, err := evidence.Snapshot{}, error(&evidence.Problem{Cause: evidence.Unsupported, Detail: string(kind)})
		if kind == link.Docx {
			snapshot, err = client.Document(ctx, ref.Token)
		}
		if evidence.CauseOf(err) == evidence.NotFound {
			return evidence.Page{}, err
		}
		if page = web.PageOf(snapshot.Document); err != nil {
			page.Text = evidence.Of("", err)
		}
	}
	page.Published.At = meta.Value.Created
	return page, nil
}

// apiKinds holds the kinds that the API spells otherwise than a link does. A bare token is most likely a document's.
var apiKinds = map[link.Kind]link.Kind{"": link.Docx, "docs": "doc", "sheets": "sheet", "base": "bitable", "mindnotes": "mindnote"}
