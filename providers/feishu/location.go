package feishu

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	larkdrive "github.com/larksuite/oapi-sdk-go/v3/service/drive/v1"
	larkwiki "github.com/larksuite/oapi-sdk-go/v3/service/wiki/v2"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

const (
	metasPerCall    = 200
	filesPerPage    = 200
	wikiItemsAPage  = 50
	codeMetaDenied  = 970003
	codeMetaMissing = 970005
)

// Metas reads the metadata of objects of one kind, by token, in as few calls as the service allows.
func (c *Client) Metas(ctx context.Context, kind link.Kind, tokens ...string) map[string]evidence.Fact[evidence.Meta] {
	all := make(map[string]evidence.Fact[evidence.Meta], len(tokens))
	var mu sync.Mutex
	var reads sync.WaitGroup
	for batch := range slices.Chunk(tokens, metasPerCall) {
		reads.Go(func() {
			metas := c.metaBatch(ctx, kind, batch)
			mu.Lock()
			defer mu.Unlock()
			maps.Copy(all, metas)
		})
	}
	reads.Wait()
	return all
}

func (c *Client) metaBatch(ctx context.Context, kind link.Kind, tokens []string) map[string]evidence.Fact[evidence.Meta] {
	query := &larkdrive.MetaRequest{WithUrl: new(true)}
	for _, token := range tokens {
		query.RequestDocs = append(query.RequestDocs, &larkdrive.RequestDoc{DocToken: &token, DocType: new(string(kind))})
	}
	answer, err := larkdrive.New(c.sdk).Meta.BatchQuery(ctx, larkdrive.NewBatchQueryMetaReqBuilder().MetaRequest(query).Build())
	unanswered := err
	if err == nil {
		unanswered = inconsistent("the answer leaves the document out")
	}
	metas := make(map[string]evidence.Fact[evidence.Meta], len(tokens))
	for _, token := range tokens {
		metas[token] = evidence.Of(evidence.Meta{}, unanswered)
	}
	if err != nil {
		return metas
	}
	for _, failed := range answer.Data.FailedList { // these come with code 0
		problem := &evidence.Problem{Cause: evidence.Unsupported, Detail: strconv.Itoa(value(value(failed).Code))}
		switch value(value(failed).Code) {
		case codeMetaDenied:
			problem.Cause = evidence.Denied
		case codeMetaMissing:
			problem.Cause = evidence.NotFound
		}
		metas[value(value(failed).Token)] = evidence.Of(evidence.Meta{}, problem)
	}
	for _, listed := range answer.Data.Metas {
		m := value(listed)
		metas[value(m.DocToken)] = evidence.Of(evidence.Meta{
			ID: value(m.DocToken), Title: value(m.Title), URL: value(m.Url), Owner: value(m.OwnerId),
			Created: epoch(m.CreateTime, time.Second), Modified: epoch(m.LatestModifyTime, time.Second),
		}, nil)
	}
	return metas
}

// epoch reads a count of units since 1970. It is the zero time if there is none.
func epoch(count *string, unit time.Duration) time.Time {
	n, err := strconv.ParseInt(value(count), 10, 64)
	if err != nil || n <= 0 {
		return time.Time{}
	}
	return time.Unix(0, n*int64(unit)).UTC()
}

// Node finds the wiki page that a wiki token or a document id belongs to. For a shortcut it is the page that the shortcut leads to.
func (c *Client) Node(ctx context.Context, ref link.Ref) (evidence.Node, error) {
	node, err := c.node(ctx, ref)
	if err == nil && value(node.NodeType) == "shortcut" {
		node, err = c.node(ctx, link.Ref{Kind: link.Wiki, Token: value(node.OriginNodeToken)})
	}
	return evidence.Node{
		Token: value(node.NodeToken), Space: value(node.SpaceId), Parent: value(node.ParentNodeToken),
		Object: link.Ref{Kind: link.Kind(value(node.ObjType)), Token: value(node.ObjToken)},
	}, err
}

func (c *Client) node(ctx context.Context, ref link.Ref) (larkwiki.Node, error) {
	answer, err := larkwiki.New(c.sdk).Space.GetNode(ctx, larkwiki.NewGetNodeSpaceReqBuilder().Token(ref.Token).ObjType(string(ref.Kind)).Build())
	if err != nil {
		return larkwiki.Node{}, err
	}
	return *answer.Data.Node, nil
}

// RootFolder stands for the token of the reader's own root folder.
const RootFolder = "root"

// Children lists the documents directly in a folder or under a wiki page.
func (c *Client) Children(ctx context.Context, parent link.Ref) ([]evidence.Entry, error) {
	read := c.files
	if parent.Kind == link.Wiki {
		read = c.pagesUnder
	}
	entries, err := read(ctx, parent.Token)
	return slices.DeleteFunc(entries, func(e evidence.Entry) bool { return e.ID == "" }), err
}

func (c *Client) files(ctx context.Context, folder string) ([]evidence.Entry, error) {
	files, err := list(func(token string) (p page[*larkdrive.File], err error) {
		// The default order, by last edit, shifts between pages.
		request := larkdrive.NewListFileReqBuilder().PageSize(filesPerPage).OrderBy("CreatedTime").Direction("ASC")
		if folder != RootFolder {
			request.FolderToken(folder)
		}
		answer, err := larkdrive.New(c.sdk).File.List(ctx, from(token, request).Build())
		if err != nil {
			return p, err
		}
		return page[*larkdrive.File]{answer.Data.Files, answer.Data.HasMore, answer.Data.NextPageToken}, nil
	})
	return convert(files, func(file *larkdrive.File) evidence.Entry {
		switch {
		case link.Kind(value(file.Type)) == link.Docx:
			return evidence.Entry{ID: value(file.Token), Title: value(file.Name)}
		case link.Kind(value(value(file.ShortcutInfo).TargetType)) == link.Docx:
			return evidence.Entry{ID: value(file.ShortcutInfo.TargetToken), Title: value(file.Name), Shortcut: true}
		}
		return evidence.Entry{}
	}), err
}

func (c *Client) pagesUnder(ctx context.Context, pageToken string) ([]evidence.Entry, error) {
	parent, err := c.Node(ctx, link.Ref{Kind: link.Wiki, Token: pageToken})
	if err != nil {
		return nil, err
	}
	nodes, err := list(func(token string) (p page[*larkwiki.Node], err error) {
		request := larkwiki.NewListSpaceNodeReqBuilder().SpaceId(parent.Space).ParentNodeToken(parent.Token).PageSize(wikiItemsAPage)
		answer, err := larkwiki.New(c.sdk).SpaceNode.List(ctx, from(token, request).Build())
		if err != nil {
			return p, err
		}
		return page[*larkwiki.Node]{answer.Data.Items, answer.Data.HasMore, answer.Data.PageToken}, nil
	})
	return convert(nodes, func(node *larkwiki.Node) evidence.Entry {
		if link.Kind(value(node.ObjType)) != link.Docx {
			return evidence.Entry{}
		}
		return evidence.Entry{ID: value(node.ObjToken), Title: value(node.Title), Shortcut: value(node.NodeType) == "shortcut"}
	}), err
}
