// Package tools is the catalogue of tools: it says what a call did to the world.
package tools

// Tool is one entry of the catalogue.
type Tool struct {
	Name   []string `mapstructure:"name" yaml:"name"`
	Effect string   `mapstructure:"effect" yaml:"effect"`
}
