package checks_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// source is a document as the Markdown of each block. It is edited as text, as a tool would, and so shares no code with the draft.
type source []string

func (s source) String() string { return strings.Join(s, "\n\n") }

// step is a call, and what a faithful service does on it. Where the place is not there, it does nothing.
type step struct {
	call  run.Call
	apply func(source) source
}

// author makes up text in which each word stands once.
type author struct {
	*rapid.T
	words int
}

var madeUpWord = regexp.MustCompile(`(?:word|词语)\d+(?:stands|在这里出现了)`)

func (a *author) word() string {
	a.words++
	return fmt.Sprintf(rapid.SampledFrom([]string{"word%dstands", "词语%d在这里出现了"}).Draw(a.T, "language"), 100+a.words)
}

func (a *author) block() string {
	shapes := []string{
		"@ @ @.", "@，@。", "@ **@** and [@](https://a.test/page).", "@ `@` ~~@~~", "## @", "### @ @", "- @ @", "- [ ] @", "> @ @",
		"| @ | @ |\n|-|-|\n| @ | @ @ |\n| @ | @ |", "```\n@ = @\n  @\n```",
	}
	block := rapid.SampledFrom(shapes).Draw(a.T, "shape")
	for strings.Contains(block, "@") {
		block = strings.Replace(block, "@", a.word(), 1)
	}
	return block
}

func (a *author) pick(from []string) string { return rapid.SampledFrom(from).Draw(a.T, "place") }

func replaceInText(old, content string) func(source) source {
	return func(s source) source {
		edited := slices.Clone(s)
		for i := range edited {
			edited[i] = strings.Replace(edited[i], old, content, 1)
		}
		return edited
	}
}

// spliceAt replaces blocks. from and to count from the one that is selected.
func spliceAt(selected string, from, to int, blocks ...string) func(source) source {
	return func(s source) source {
		at := slices.Index(s, selected)
		if at < 0 {
			return s
		}
		return slices.Concat(s[:at+from], blocks, s[at+to:])
	}
}

func replaceSection(heading string, blocks ...string) func(source) source {
	level := func(block string) int { return len(block) - len(strings.TrimLeft(block, "#")) }
	return func(s source) source {
		at := slices.Index(s, heading)
		end := at + 1
		for at >= 0 && end < len(s) && (level(s[end]) == 0 || level(s[end]) > level(heading)) {
			end++
		}
		return spliceAt(heading, 0, end-at, blocks...)(s)
	}
}

// steps lists edits that could be made to a document. Those by words can be followed without knowing it.
func (a *author) steps(s source, onlyByWords bool) []step {
	word, block := a.pick(madeUpWord.FindAllString(s.String(), -1)), a.pick(s)
	words, added := a.word()+" "+a.word(), a.block()
	steps := []step{
		{call: replacing(word, words), apply: replaceInText(word, words)},
		{call: writing(run.Append, added), apply: func(s source) source { return append(slices.Clone(s), added) }},
	}
	if onlyByWords {
		return steps
	}
	at := func(operation run.Operation, content string) run.Call {
		return editing(run.Edit{Operation: operation, Blocks: block}, content)
	}
	steps = append(steps,
		step{call: at(run.ReplaceText, added), apply: spliceAt(block, 0, 1, added)},
		step{call: at(run.InsertBefore, added), apply: spliceAt(block, 0, 0, added)},
		step{call: at(run.InsertAfter, added), apply: spliceAt(block, 1, 1, added)},
	)
	if len(s) > 1 {
		steps = append(steps, step{call: at(run.DeleteText, ""), apply: spliceAt(block, 0, 1)})
	}
	return append(steps, a.stepsByKind(block, added)...)
}

func (a *author) stepsByKind(block, added string) []step {
	byText := func(old, content string) []step {
		return []step{{call: replacing(old, content), apply: replaceInText(old, content)}}
	}
	words := madeUpWord.FindAllString(block, -1)
	switch {
	case strings.HasPrefix(block, "#"):
		return []step{{call: editing(run.Edit{Operation: run.ReplaceText, Heading: block}, added), apply: replaceSection(block, added)}}
	case strings.HasPrefix(block, "|"):
		row, newRow := a.pick(strings.Split(block, "\n")[2:]), "| "+a.word()+" | "+a.word()+" |"
		return append(byText(row, newRow), byText(row, row+"\n"+newRow)...)
	case strings.HasPrefix(block, "- [ ] "):
		return byText(block[2:], "[x]"+block[5:])
	case strings.HasSuffix(block, "。") && len(words) > 1:
		first, last, content := words[0], words[len(words)-1], a.word()
		call := editing(run.Edit{Operation: run.ReplaceText, Text: first, Until: last}, content)
		stretch := block[strings.Index(block, first) : strings.Index(block, last)+len(last)]
		return append(byText(first, ""), step{call: call, apply: replaceInText(stretch, content)})
	}
	return byText(block, added)
}

func passes(outcome checks.Outcome) bool {
	return !slices.ContainsFunc(outcome.Results, func(r checks.Result) bool { return r.Status != receipt.Pass })
}

// Any sequence of followed edits passes if it is applied faithfully, and does not once any one of them is dropped.
func TestFollowedEditsPassOnlyIfAllLanded(t *testing.T) {
	for _, start := range []string{"created", "snapshot", "unknown"} {
		t.Run(start, func(t *testing.T) { property.Check(t, func(t *rapid.T) { tryEdits(t, start) }) })
	}
}

func tryEdits(t *rapid.T, start string) {
	a := &author{T: t}
	var first source
	for range rapid.IntRange(1, 6).Draw(t, "blocks") {
		first = append(first, a.block())
	}
	var s scene
	switch start {
	case "created":
		s.calls = withCalls(creating(first.String()))
	case "snapshot":
		s.before = first.String()
	}
	var steps []step
	whole := first
	for range rapid.IntRange(1, 8).Draw(t, "edits") {
		possible := a.steps(whole, start == "unknown")
		next := possible[rapid.IntRange(0, len(possible)-1).Draw(t, "edit")]
		steps, s.calls, whole = append(steps, next), append(s.calls, next.call), next.apply(whole)
	}
	s.criteria = "advisory: [health.empty]" // a document may be left with only headings
	s.body = whole.String()
	if outcome := s.judge(t); !passes(outcome) {
		t.Fatalf("%s\n\nbecame\n\n%s\n\nby%s%s", first, whole, listSteps(steps), explainOutcome(outcome))
	}
	for dropped := range steps {
		damaged := first
		for _, kept := range slices.Delete(slices.Clone(steps), dropped, dropped+1) {
			damaged = kept.apply(damaged)
		}
		s.body = damaged.String() + "\n"
		wasUndone := compare.Digest(parseMarkdown(t, s.body), nil) == compare.Digest(parseMarkdown(t, whole.String()), nil)
		if !wasUndone && passes(s.judge(t)) {
			t.Fatalf("%s\n\npasses as\n\n%s\n\nwithout edit %d of%s", first, damaged, dropped, listSteps(steps))
		}
	}
}

func listSteps(steps []step) (list string) {
	for _, s := range steps {
		list += fmt.Sprintf("\n%s %+v %q", s.call.Mode, s.call.Edit, s.call.Content)
	}
	return list
}
