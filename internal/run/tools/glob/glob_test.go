package glob

import "testing"

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"update_*", "UPDATE_order", true},
		{"update_*", "updates", false},
		{"*order", "shop/get\norder", true},
		{"shop/*", "shop/a/b", true},
		{"lark-cli docs *", "lark-cli docs +create", true},
		{"a.b", "axb", false},
		{"查?订单", "查询订单", true},
		{"tool_[0-3]", "tool_2", true},
		{"tool_[!0-3]", "tool_2", false},
		{`a\*`, `a\b`, true},
		{"a[", "a[", false},
	} {
		if got := New(c.pattern).Matches(c.name); got != c.want {
			t.Errorf("%q matches %q: %v, want %v", c.pattern, c.name, got, c.want)
		}
	}
}

func TestValid(t *testing.T) {
	for pattern, want := range map[string]bool{"*": true, "a[bc]": true, `a\`: true, "a[": false, "x*[": false, " ": false} {
		if got := Valid(pattern); got != want {
			t.Errorf("%q is valid: %v, want %v", pattern, got, want)
		}
	}
}
