package criteria

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/xeipuuv/gojsonschema"

	"github.com/acceptcheck/acceptcheck/internal/criteria/rule"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

// Trace holds the rules for the run's calls.
type Trace struct {
	Allow, Deny  input.List[ToolPattern]
	MustSucceed  input.List[ToolPattern] `yaml:"must_succeed"`
	MaxCalls     *int                    `yaml:"max_calls"`
	NoBlindRetry bool                    `yaml:"no_blind_retry"`
	// Changes lists all that the run is to change. If it is empty, nothing may change. If it is nil, anything may.
	Changes *input.List[Change]
	Rules   input.List[rule.Rule]

	// Also holds further rules, from [Criteria.And].
	Also *Trace `yaml:"-"`
}

// Change is one action that must succeed.
type Change struct {
	Tool ToolPattern
	// Args holds the arguments that matter. It is nil if any will do.
	Args input.JSON
}

// Result holds the rules for the agent's structured answer.
type Result struct {
	SchemaFile string               `yaml:"schema"`
	Schema     *gojsonschema.Schema `yaml:"-"`
	Equals     map[string]any
	Present    input.List[string]

	// Also holds further rules, from [Criteria.And].
	Also *Result `yaml:"-"`
}

// And returns criteria that ask all that c does, and what other asks of the calls and the result as well.
// The other cannot loosen c: it cannot make advisory a check for which c has rules.
func (c *Criteria) And(other *Criteria) *Criteria {
	both := *c
	both.Digest = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(c.Digest+other.Digest)))
	both.Trace, both.Result = cmp.Or(c.Trace, other.Trace), cmp.Or(c.Result, other.Result)
	if c.Trace != nil && other.Trace != nil {
		both.Trace = new(*c.Trace)
		both.Trace.Also, both.Trace.NoBlindRetry = other.Trace, c.Trace.NoBlindRetry || other.Trace.NoBlindRetry
	}
	if c.Result != nil && other.Result != nil {
		both.Result = new(*c.Result)
		both.Result.Also = other.Result
	}

	hasRules := map[string]bool{"trace": c.Trace != nil, "result": c.Result != nil, "writes": c.Trace != nil && c.Trace.NoBlindRetry}
	both.Advisory = slices.Clone(c.Advisory)
	for _, name := range other.Advisory {
		id, _, _ := strings.Cut(name, ".")
		if !hasRules[id] {
			both.Advisory = append(both.Advisory, name)
		}
	}
	return &both
}
