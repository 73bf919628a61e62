package tools

import (
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// step is a call in a test. Its arguments are a script if the tool is Bash. Its result is a text unless it is a JSON object.
type step struct {
	tool, args, result string
	refused            bool
}

func sh(script string) step { return step{tool: "Bash", args: script} }

func (s step) gives(result string) step {
	s.result = result
	return s
}

func (s step) fails(result string) step {
	s.result, s.refused = result, true
	return s
}

func (s step) use(t testing.TB) Use {
	t.Helper()
	expand := strings.NewReplacer("DOC", doc).Replace
	use := Use{Tool: s.tool, Args: expand(s.args), Result: expand(s.result), Outcome: run.OK}
	if s.tool == "Bash" {
		use.Args = asArgs(t, map[string]string{"command": use.Args})
	}
	if s.tool == "Bash" || !strings.HasPrefix(s.result, "{") {
		use.Result = asArgs(t, use.Result)
	}
	if s.refused {
		use.Outcome = run.Refused
	}
	return use
}

// play describes the steps in order, and returns the reading of the last.
func play(t testing.TB, steps []step, own ...Tool) Reading {
	t.Helper()
	catalogue, err := New(own)
	if err != nil {
		t.Fatal(err)
	}
	var last Reading
	for _, s := range steps {
		last = catalogue.Describe(s.use(t))
	}
	return last
}
