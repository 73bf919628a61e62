package criteria

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/glob"
)

// ToolPattern picks calls: a glob over a tool's names, or effect:NAME.
type ToolPattern struct {
	Text string
	// effect is set for effect:NAME, and names otherwise.
	effect run.Effect
	names  glob.Pattern
}

var effects = []run.Effect{run.Create, run.Write, run.Share, run.Notify, run.Read, run.Change, run.Local}

// UnmarshalYAML reads a pattern.
func (p *ToolPattern) UnmarshalYAML(node *yaml.Node) error {
	p.Text = strings.TrimSpace(node.Value)
	effect, byEffect := strings.CutPrefix(strings.ToLower(p.Text), "effect:")
	if byEffect {
		p.effect = run.Effect(strings.TrimSpace(effect))
		if !slices.Contains(effects, p.effect) {
			return input.Invalid(node, phrase.Of("there is no effect %q; use create, write, share, notify, read, change or local", effect))
		}
		return nil
	}
	if !glob.Valid(p.Text) {
		return input.Invalid(node, phrase.Of("%q is not a tool pattern; write a name, in which * stands for any text", p.Text))
	}
	p.names = glob.New(p.Text)
	return nil
}

// Matches reports whether the pattern picks the call.
func (p ToolPattern) Matches(call run.Call) bool {
	if p.effect != "" {
		return call.Effect == p.effect
	}
	return p.names.Matches(call.Tool) || slices.ContainsFunc(call.Aliases, p.names.Matches)
}

// FirstMatch returns the index of the first pattern that picks the call, or -1.
func FirstMatch(patterns []ToolPattern, call run.Call) int {
	return slices.IndexFunc(patterns, func(p ToolPattern) bool { return p.Matches(call) })
}
