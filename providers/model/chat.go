package model

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

const completions = "chat/completions"

// Bounds on one question. Each attempt is slow and may be paid for, so a failed one is repeated only once.
const (
	timeout     = time.Minute
	maxReply    = input.MiB
	maxFailures = 2
)

type chatRequest struct {
	Model    string    `json:"model"`
	Messages []message `json:"messages"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// complete returns the text of the model's reply to a conversation.
func (c Config) complete(ctx context.Context, messages []message) (string, error) {
	base, err := c.base()
	if err != nil {
		return "", err
	}
	client := rest.New(rest.Config{
		BaseURL:     base,
		Endpoints:   []rest.Endpoint{{Method: http.MethodPost, Pattern: completions}},
		Timeout:     timeout,
		MaxAnswer:   maxReply,
		MaxFailures: maxFailures,
		Transport:   http.DefaultTransport, // so that one question reuses the connection of another
	}, rest.Hooks{Authorize: c.authorize})
	answer, err := client.Post(ctx, completions, chatRequest{Model: c.Name, Messages: messages})
	if err != nil {
		return "", err
	}
	return replyText(answer.Body)
}

func (c Config) authorize(request *http.Request, _ rest.Endpoint) error {
	if c.APIKey != "" {
		request.Header.Set("Authorization", "Bearer "+c.APIKey)
	}
	return nil
}

func replyText(body []byte) (string, error) {
	var reply struct {
		Choices []struct{ Message message }
	}
	if json.Unmarshal(body, &reply) != nil || len(reply.Choices) == 0 {
		return "", errNoAnswer
	}
	return reply.Choices[0].Message.Content, nil
}
