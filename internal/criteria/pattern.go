package criteria

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// ToolPattern picks calls: a glob over a tool's names, or effect:NAME.
type ToolPattern struct {
	Text   string
	glob   *regexp.Regexp
	effect run.Effect
}

// UnmarshalYAML reads a pattern.
func (p *ToolPattern) UnmarshalYAML(node *yaml.Node) error {
	p.Text = strings.TrimSpace(node.Value)
	if effect, ok := strings.CutPrefix(strings.ToLower(p.Text), "effect:"); ok {
		p.effect = run.Effect(strings.TrimSpace(effect))
		if !slices.Contains([]run.Effect{run.Create, run.Write, run.Share, run.Notify, run.Read, run.Change}, p.effect) {
			return input.Invalid(node, "there is no effect %q; use create, write, share, notify, read or change", effect)
		}
		return nil
	}
	glob := strings.NewReplacer(`\*`, ".*", `\?`, ".", `\[!`, "[^", `\[`, "[", `\]`, "]").Replace(regexp.QuoteMeta(p.Text))
	var err error
	if p.glob, err = regexp.Compile(`(?is)^` + glob + `$`); err != nil || p.Text == "" {
		return input.Invalid(node, "%q is not a tool pattern; write a name, in which * stands for any text", p.Text)
	}
	return nil
}

// Matches reports whether the pattern picks the call.
func (p ToolPattern) Matches(call run.Call) bool {
	if p.glob == nil {
		return call.Effect == p.effect
	}
	return p.glob.MatchString(call.Tool) || slices.ContainsFunc(call.Aliases, p.glob.MatchString)
}

// FirstMatch returns the index of the first pattern that picks the call, or -1.
func FirstMatch(patterns []ToolPattern, call run.Call) int {
	return slices.IndexFunc(patterns, func(p ToolPattern) bool { return p.Matches(call) })
}
