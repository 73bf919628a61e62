package feishu

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const (
	messagesPerPage = 50
	// cardsAsSent stops the service from replacing a card with a summary that has no links.
	cardsAsSent = "user_card_content"
)

// history lists a chat's messages in a span of time. A zero until is now. Of a thread it holds only the first message.
func (c *client) history(ctx context.Context, chat string, since, until time.Time) ([]evidence.Message, error) {
	// A second early, since the bound may not be inclusive.
	parameters := query{"container_id_type": "chat", "container_id": chat, "start_time": strconv.FormatInt(since.Unix()-1, 10)}
	if !until.IsZero() {
		parameters["end_time"] = strconv.FormatInt(until.Unix(), 10)
	}
	return c.listMessages(ctx, parameters)
}

func (c *client) thread(ctx context.Context, id string) ([]evidence.Message, error) {
	return c.listMessages(ctx, query{"container_id_type": "thread", "container_id": id})
}

func (c *client) listMessages(ctx context.Context, parameters query) ([]evidence.Message, error) {
	parameters["card_msg_content_type"] = cardsAsSent
	messages, err := list[larkim.Message](ctx, c, listing{path: "im/v1/messages", query: parameters, pageSize: messagesPerPage})
	return convert(messages, c.readMessage), err
}

func (c *client) message(ctx context.Context, id string) (evidence.Message, error) {
	request := larkim.NewGetMessageReqBuilder().MessageId(id).CardMsgContentType(cardsAsSent)
	answer, err := larkim.New(c.sdk).Message.Get(ctx, request.Build())
	if err != nil {
		return evidence.Message{}, err
	}
	return c.readMessage(answer.Data.Items[0]), nil
}

// readBy lists the open ids of those who have read one of the app's own messages.
func (c *client) readBy(ctx context.Context, id string) ([]string, error) {
	readers, err := list[larkim.ReadUser](ctx, c, listing{
		path: "im/v1/messages/:message/read_users", ids: []string{id}, query: query{"user_id_type": "open_id"}, pageSize: membersPerPage,
	})
	return convert(readers, func(r *larkim.ReadUser) string { return value(r.UserId) }), err
}

func (c *client) readMessage(m *larkim.Message) evidence.Message {
	sender := value(m.Sender)
	message := evidence.Message{
		ID:       value(m.MessageId),
		Chat:     value(m.ChatId),
		Thread:   value(m.ThreadId),
		ReplyTo:  value(m.ParentId),
		At:       epoch(m.CreateTime, time.Millisecond),
		Sender:   value(sender.Id),
		FromApp:  value(sender.SenderType) == "app",
		Recalled: value(m.Deleted),
	}
	message.Own = message.FromApp && message.Sender == c.service.config.AppID
	for _, mention := range m.Mentions {
		message.Mentions = append(message.Mentions, value(value(mention).Id))
	}
	content := value(value(m.Body).Content)
	digest := sha256.Sum256([]byte(content + strings.Join(message.Mentions, ",")))
	message.Digest = hex.EncodeToString(digest[:8])
	if !message.Recalled {
		readBody(&message, value(m.MsgType), content)
	}
	return message
}
