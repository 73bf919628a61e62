package feishu

import (
	"context"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// whoReads returns the open id of the user or the app that the session reads as.
func (s *session) whoReads(ctx context.Context) (string, error) {
	return s.selfID.Ask(struct{}{}, func() (string, error) {
		if s.client.userToken == "" {
			return s.appID.Ask(struct{}{}, func() (string, error) { return s.client.appID(ctx) })
		}
		user, err := s.client.whoAmI(ctx)
		return user.OpenID, err
	})
}

// clients returns a client for each identity that is set up, the user's first.
// A task or an event is private to whoever made it, and an agent may have acted as either.
func (s *session) clients() []*client {
	service := s.client.service
	if s.client.userToken == "" || service.config.AppSecret == "" {
		return []*client{s.client}
	}
	return []*client{s.client, service.client("")}
}

// asAnyIdentity returns the first answer that an identity gets.
// If none gets one, the error is the one that says most: that time may help, else that the thing is gone, else the first.
func asAnyIdentity[T any](clients []*client, read func(*client) (T, error)) (T, error) {
	var chosen *evidence.Problem
	for _, c := range clients {
		answer, err := read(c)
		if err == nil {
			return answer, nil
		}
		problem := problemOf(err)
		switch {
		case chosen == nil, problem.Passing():
			chosen = problem
		case problem.Cause == evidence.NotFound && !chosen.Passing():
			chosen = problem
		}
	}
	var none T
	return none, chosen
}
