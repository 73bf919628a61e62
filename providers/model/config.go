// Package model asks a language model behind an OpenAI-compatible endpoint whether a source supports a sentence.
package model

import (
	"errors"
	"net/url"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// Config names the endpoint. The zero value asks no model.
type Config struct {
	// BaseURL is the address before /chat/completions, such as https://api.example.com/v1.
	BaseURL string
	Name    string
	APIKey  string
}

// Validate says what is wrong with settings that name a model.
func (c Config) Validate() error {
	if c.BaseURL == "" && c.Name == "" {
		return nil
	}
	if _, err := c.base(); err != nil {
		return err
	}
	if c.Name == "" {
		return phrase.Errorf("model.base_url is set, but model.name is not; name the model to ask")
	}
	return nil
}

// base reads the base URL. Without a key it may be plain http anywhere, as a model on the local network often is.
func (c Config) base() (*url.URL, error) {
	base, err := rest.ParseBase(c.BaseURL)
	switch {
	case errors.Is(err, rest.ErrUnencrypted) && c.APIKey != "":
		return nil, phrase.Errorf("model.api_key would be sent unencrypted; let model.base_url start with https://")
	case errors.Is(err, rest.ErrNotBase):
		return nil, phrase.Errorf("model.base_url %s", err)
	}
	return base, nil
}
