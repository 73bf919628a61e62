package drill

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	larkauth "github.com/larksuite/oapi-sdk-go/v3/service/auth/v3"
	larkdocx "github.com/larksuite/oapi-sdk-go/v3/service/docx/v1"
	larkdrive "github.com/larksuite/oapi-sdk-go/v3/service/drive/v1"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

// client makes the writer's calls through the SDK. A refusal is a [larkcore.CodeError].
type client struct {
	ctx    context.Context
	config *larkcore.Config
	docx   *larkdocx.V1
	token  larkcore.RequestOptionFunc
}

func newClient(ctx context.Context, baseURL string) *client {
	// The SDK's token cache stays off: it is process-wide, and would send one sandbox's token to another.
	config := &larkcore.Config{BaseUrl: baseURL, AppId: sandbox.AppID, AppSecret: sandbox.AppSecret, Logger: silence{}}
	larkcore.NewSerialization(config)
	larkcore.NewHttpClient(config)
	return &client{ctx: ctx, config: config, docx: larkdocx.New(config)}
}

// silence stands in for the SDK's logger, which writes to standard output.
type silence struct{}

func (silence) Debug(context.Context, ...any) {}
func (silence) Info(context.Context, ...any)  {}
func (silence) Warn(context.Context, ...any)  {}
func (silence) Error(context.Context, ...any) {}

// check is stricter than the SDK's Success, which is true of an HTTP 500 without a code.
func check(raw *larkcore.ApiResp, answer larkcore.CodeError) error {
	switch {
	case answer.Code != 0:
		return answer
	case raw.StatusCode != http.StatusOK:
		return fmt.Errorf("HTTP %d", raw.StatusCode)
	}
	return nil
}

func (c *client) signIn() error {
	body := &larkauth.InternalTenantAccessTokenReqBody{AppId: &c.config.AppId, AppSecret: &c.config.AppSecret}
	req := larkauth.NewInternalTenantAccessTokenReqBuilder().Body(body)
	resp, err := larkauth.New(c.config).TenantAccessToken.Internal(c.ctx, req.Build())
	if err != nil {
		return err
	}
	// The answer is flat, and the SDK looks for it under data.
	var answer struct {
		Token string `json:"tenant_access_token"`
	}
	if err := json.Unmarshal(resp.RawBody, &answer); err != nil {
		return err
	}
	c.token = larkcore.WithTenantAccessToken(answer.Token)
	return check(resp.ApiResp, resp.CodeError)
}

func (c *client) create(title string) (id string, err error) {
	req := larkdocx.NewCreateDocumentReqBuilder().Body(&larkdocx.CreateDocumentReqBody{Title: &title})
	resp, err := c.docx.Document.Create(c.ctx, req.Build(), c.token)
	if err != nil {
		return "", err
	}
	if err := check(resp.ApiResp, resp.CodeError); err != nil {
		return "", err
	}
	return *resp.Data.Document.DocumentId, nil
}

func (c *client) convert(markdown string) (*larkdocx.ConvertDocumentRespData, error) {
	req := larkdocx.NewConvertDocumentReqBuilder().Body(&larkdocx.ConvertDocumentReqBody{ContentType: new("markdown"), Content: &markdown})
	resp, err := c.docx.Document.Convert(c.ctx, req.Build(), c.token)
	if err != nil {
		return nil, err
	}
	return resp.Data, check(resp.ApiResp, resp.CodeError)
}

func (c *client) append(document, markdown, key string) error {
	converted, err := c.convert(markdown)
	if err != nil {
		return err
	}
	for _, block := range converted.Blocks {
		if block.Table != nil {
			block.Table.Property.MergeInfo = nil // convert returns it, but an insert refuses it
		}
	}
	body := &larkdocx.CreateDocumentBlockDescendantReqBody{
		ChildrenId:  converted.FirstLevelBlockIds,
		Descendants: converted.Blocks,
		Index:       new(-1), // at the end
	}
	req := larkdocx.NewCreateDocumentBlockDescendantReqBuilder().DocumentId(document).BlockId(document).Body(body)
	if key != "" {
		req.ClientToken(key)
	}
	resp, err := c.docx.DocumentBlockDescendant.Create(c.ctx, req.Build(), c.token)
	if err != nil {
		return err
	}
	return check(resp.ApiResp, resp.CodeError)
}

// length returns how many blocks the body has at its top level.
func (c *client) length(document string) (int, error) {
	req := larkdocx.NewListDocumentBlockReqBuilder().DocumentId(document).PageSize(1)
	resp, err := c.docx.DocumentBlock.List(c.ctx, req.Build(), c.token)
	if err != nil {
		return 0, err
	}
	if err := check(resp.ApiResp, resp.CodeError); err != nil {
		return 0, err
	}
	page := resp.Data.Items[0]
	return len(page.Children), nil
}

func (c *client) clear(document string) error {
	length, err := c.length(document)
	if err != nil {
		return err
	}
	if length == 0 { // an empty range would be refused
		return nil
	}
	body := &larkdocx.BatchDeleteDocumentBlockChildrenReqBody{StartIndex: new(0), EndIndex: &length}
	req := larkdocx.NewBatchDeleteDocumentBlockChildrenReqBuilder().DocumentId(document).BlockId(document).Body(body)
	resp, err := c.docx.DocumentBlockChildren.BatchDelete(c.ctx, req.Build(), c.token)
	if err != nil {
		return err
	}
	return check(resp.ApiResp, resp.CodeError)
}

func (c *client) share(document, openID string) error {
	member := &larkdrive.BaseMember{MemberType: new("openid"), MemberId: &openID, Perm: new("view")}
	req := larkdrive.NewCreatePermissionMemberReqBuilder().Token(document).Type("docx").BaseMember(member)
	resp, err := larkdrive.New(c.config).PermissionMember.Create(c.ctx, req.Build(), c.token)
	if err != nil {
		return err
	}
	return check(resp.ApiResp, resp.CodeError)
}

func (c *client) send(chat, text, key string) (id string, err error) {
	content, _ := json.Marshal(map[string]string{"text": text}) // plain data
	body := &larkim.CreateMessageReqBody{ReceiveId: &chat, MsgType: new("text"), Content: new(string(content))}
	if key != "" {
		body.Uuid = &key
	}
	req := larkim.NewCreateMessageReqBuilder().ReceiveIdType("chat_id").Body(body)
	resp, err := larkim.New(c.config).Message.Create(c.ctx, req.Build(), c.token)
	if err != nil {
		return "", err
	}
	if err := check(resp.ApiResp, resp.CodeError); err != nil {
		return "", err
	}
	return *resp.Data.MessageId, nil
}
