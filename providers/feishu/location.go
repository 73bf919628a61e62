package feishu

import (
	"context"

	larkdrive "github.com/larksuite/oapi-sdk-go/v3/service/drive/v1"
	larkwiki "github.com/larksuite/oapi-sdk-go/v3/service/wiki/v2"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const (
	filesPerPage     = 200
	wikiItemsPerPage = 50
	// rootFolder stands for the token of the reader's own root folder.
	rootFolder = "root"
)

// wikiNode is a wiki page, and the object that it shows.
type wikiNode struct {
	token, space, parent string
	object               evidence.Ref
}

// node finds the wiki page that a page's token or a document's id belongs to. For a shortcut it is the page that the shortcut leads to.
func (c *client) node(ctx context.Context, ref evidence.Ref) (wikiNode, error) {
	node, err := c.getNode(ctx, ref)
	if err == nil && value(node.NodeType) == "shortcut" {
		node, err = c.getNode(ctx, refTo(evidence.KindPage, value(node.OriginNodeToken)))
	}
	return wikiNode{
		token: value(node.NodeToken), space: value(node.SpaceId), parent: value(node.ParentNodeToken),
		object: objectRef(value(node.ObjType), value(node.ObjToken)),
	}, err
}

func (c *client) getNode(ctx context.Context, ref evidence.Ref) (larkwiki.Node, error) {
	request := larkwiki.NewGetNodeSpaceReqBuilder().Token(ref.ID).ObjType(apiType(ref))
	answer, err := larkwiki.New(c.sdk).Space.GetNode(ctx, request.Build())
	if err != nil {
		return larkwiki.Node{}, err
	}
	return *answer.Data.Node, nil
}

func (c *client) documentsInFolder(ctx context.Context, folder string) (entries []evidence.Entry, err error) {
	// The default order, by last edit, shifts between pages.
	parameters := query{"order_by": "CreatedTime", "direction": "ASC"}
	if folder != rootFolder {
		parameters["folder_token"] = folder
	}
	files, err := list[larkdrive.File](ctx, c, listing{path: "drive/v1/files", query: parameters, pageSize: filesPerPage})
	for _, file := range files {
		shortcut := value(file.ShortcutInfo)
		switch {
		case isDocument(file.Type):
			entries = append(entries, evidence.Entry{ID: value(file.Token), Title: value(file.Name)})
		case isDocument(shortcut.TargetType):
			entries = append(entries, evidence.Entry{ID: value(shortcut.TargetToken), Title: value(file.Name), Shortcut: true})
		}
	}
	return entries, err
}

func (c *client) documentsUnderPage(ctx context.Context, parent wikiNode) (entries []evidence.Entry, err error) {
	nodes, err := list[larkwiki.Node](ctx, c, listing{
		path: "wiki/v2/spaces/:space/nodes", ids: []string{parent.space},
		query: query{"parent_node_token": parent.token}, pageSize: wikiItemsPerPage,
	})
	for _, node := range nodes {
		if isDocument(node.ObjType) {
			isShortcut := value(node.NodeType) == "shortcut"
			entries = append(entries, evidence.Entry{ID: value(node.ObjToken), Title: value(node.Title), Shortcut: isShortcut})
		}
	}
	return entries, err
}

func isDocument(apiType *string) bool { return kindsInLinks[value(apiType)] == evidence.KindDocument }
