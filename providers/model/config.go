// Package model asks a language model behind an OpenAI-compatible endpoint whether a source supports a sentence.
package model

import (
	"errors"
	"net"

	"github.com/acceptcheck/acceptcheck/internal/link"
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
	u, ok := link.Web(c.BaseURL)
	switch {
	case c.BaseURL == "" && c.Name == "":
	case !ok:
		return errors.New("model.base_url must be an address such as https://api.example.com/v1")
	case c.Name == "":
		return errors.New("model.base_url is set, but model.name is not; name the model to ask")
	case c.APIKey != "" && u.Scheme == "http" && u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback():
		return errors.New("model.api_key would be sent unencrypted; let model.base_url start with https://")
	}
	return nil
}
