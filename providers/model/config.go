// Package model asks a language model behind an OpenAI-compatible endpoint whether a source supports a sentence.
package model

// Config names the endpoint. The zero value asks no model.
type Config struct {
	// BaseURL is the address before /chat/completions, such as https://api.example.com/v1.
	BaseURL string
	Name    string
	APIKey  string
}
