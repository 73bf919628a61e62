package feishu

import (
	"context"
	"strconv"
	"time"

	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const (
	messagesPerPage = 50
	// cardsAsSent stops the service from replacing a card with a summary that has no links.
	cardsAsSent = "user_card_content"
)

// History lists a chat's messages since a time. Of a thread it holds only the first.
func (c *Client) History(ctx context.Context, chat string, since time.Time) ([]evidence.Message, error) {
	return c.messages(ctx, func() *larkim.ListMessageReqBuilder {
		// A second early, since the bound may not be inclusive.
		return larkim.NewListMessageReqBuilder().ContainerIdType("chat").ContainerId(chat).StartTime(strconv.FormatInt(since.Unix()-1, 10))
	})
}

// Thread lists a thread's messages.
func (c *Client) Thread(ctx context.Context, id string) ([]evidence.Message, error) {
	return c.messages(ctx, func() *larkim.ListMessageReqBuilder {
		return larkim.NewListMessageReqBuilder().ContainerIdType("thread").ContainerId(id)
	})
}

func (c *Client) messages(ctx context.Context, request func() *larkim.ListMessageReqBuilder) ([]evidence.Message, error) {
	messages, err := list(func(token string) (p page[*larkim.Message], err error) {
		answer, err := larkim.New(c.sdk).Message.List(ctx, from(token, request().PageSize(messagesPerPage).CardMsgContentType(cardsAsSent)).Build())
		if err != nil {
			return p, err
		}
		return page[*larkim.Message]{answer.Data.Items, answer.Data.HasMore, answer.Data.PageToken}, nil
	})
	return convert(messages, readMessage), err
}

// Message reads one message.
func (c *Client) Message(ctx context.Context, id string) (evidence.Message, error) {
	answer, err := larkim.New(c.sdk).Message.Get(ctx, larkim.NewGetMessageReqBuilder().MessageId(id).CardMsgContentType(cardsAsSent).Build())
	if err != nil {
		return evidence.Message{}, err
	}
	return readMessage(answer.Data.Items[0]), nil
}

// ReadBy lists the open ids of those who have read one of the app's own messages.
func (c *Client) ReadBy(ctx context.Context, id string) ([]string, error) {
	readers, err := list(func(token string) (p page[*larkim.ReadUser], err error) {
		request := larkim.NewReadUsersMessageReqBuilder().MessageId(id).UserIdType("open_id").PageSize(membersPerPage)
		answer, err := larkim.New(c.sdk).Message.ReadUsers(ctx, from(token, request).Build())
		if err != nil {
			return p, err
		}
		return page[*larkim.ReadUser]{answer.Data.Items, answer.Data.HasMore, answer.Data.PageToken}, nil
	})
	return convert(readers, func(r *larkim.ReadUser) string { return value(r.UserId) }), err
}
