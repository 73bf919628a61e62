package model

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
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
	}, rest.Hooks{Authorize: c.authorize, Judge: judge})
	answer, err := client.Post(ctx, completions, chatRequest{Model: c.Name, Messages: messages})
	if err != nil {
		return "", err
	}
	return replyText(answer.Body), nil
}

func (c Config) authorize(request *http.Request, _ rest.Endpoint) error {
	if c.APIKey != "" {
		request.Header.Set("Authorization", "Bearer "+c.APIKey)
	}
	return nil
}

// judge tells a fault in the settings from one that passes. It shows nothing of the body, in which some endpoints repeat the key.
func judge(answer rest.Answer) *rest.Failure {
	failure := rest.JudgeStatus(answer)
	if failure == nil {
		return nil
	}
	switch failure.Problem.Cause {
	case evidence.NotFound, evidence.Refused:
		return setupFailure(failure.Problem.Detail + "; check model.base_url and model.name")
	case evidence.Credentials, evidence.Denied:
		return setupFailure(failure.Problem.Detail + "; check model.api_key")
	}
	// An account without credit gets the status of throttling, but no wait cures it.
	if gjson.GetBytes(answer.Body, "error.code").Str == "insufficient_quota" {
		return setupFailure("the account of model.api_key has no quota left")
	}
	return failure
}

func setupFailure(detail string) *rest.Failure {
	return &rest.Failure{Problem: evidence.Problem{Cause: evidence.Misconfigured, Detail: detail}}
}

// replyText returns the content of the first choice. That is a string, or a list of parts of which some may be the model's reasoning.
func replyText(body []byte) string {
	content := gjson.GetBytes(body, "choices.0.message.content")
	if !content.IsArray() {
		return content.Str
	}
	var text strings.Builder
	for _, part := range content.Array() {
		if part.Get("type").Str == "text" {
			text.WriteString(part.Get("text").Str)
		}
	}
	return text.String()
}
