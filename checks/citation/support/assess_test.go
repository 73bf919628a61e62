package support_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/checks/citation/support"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const (
	repeated    = "The gateway served 1200 requests per second."
	reordered   = "Per second, 1200 requests were served by the gateway."
	reworded    = "The gateway handled 1200 calls in a second."
	newFigure   = "The gateway handled 900 calls in a second."
	denied      = "The cache loses data on restart."
	wrongFigure = "The gateway served 3400 requests per second."
)

func library() *support.Library {
	page := func(text string) evidence.Fact[evidence.Page] {
		return evidence.Of(evidence.Page{Text: evidence.Of(text, nil)}, nil)
	}
	return support.NewLibrary(evidence.Sources{Pages: map[string]evidence.Fact[evidence.Page]{
		"test":  page(repeated + " We measured it on both of the sites. " + denied + " That is a myth."),
		"other": page("The licence of the database has changed."),
	}})
}

func claim(sentence string, urls ...string) citation.Claim {
	return citation.Claim{Sentence: sentence, URLs: urls}
}

func TestAssessPutsTheMostDoubtfulFirst(t *testing.T) {
	type row struct {
		Sentence, URL string
		Standing      support.Standing
	}
	var got []row
	for _, assessment := range library().Assess([]citation.Claim{
		claim(repeated, "other", "test"),
		claim(reordered, "other", "test"),
		claim(wrongFigure, "test", "unread"),
		claim(reworded, "test"),
		claim(newFigure, "test"),
		claim(denied, "test"),
		claim(wrongFigure, "test"),
	}) {
		got = append(got, row{Sentence: assessment.Sentence, URL: assessment.URL, Standing: assessment.Standing})
	}
	want := []row{
		{Sentence: wrongFigure, URL: "test", Standing: support.Unsupported},
		{Sentence: denied, URL: "test", Standing: support.Open},
		{Sentence: newFigure, URL: "test", Standing: support.Open},
		{Sentence: reworded, URL: "test", Standing: support.Open},
		{Sentence: reordered, URL: "test", Standing: support.Open},
		{Sentence: wrongFigure, Standing: support.Unread},
		{Sentence: repeated, URL: "test", Standing: support.Supported},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestQuestionsAreTheOpenOnesEachOnce(t *testing.T) {
	got := library().Questions([]citation.Claim{
		claim(repeated, "other", "test"),
		claim(wrongFigure, "test"),
		claim(reordered, "other", "test", "unread"),
		claim(newFigure, "test"),
		claim(newFigure, "test"),
	})
	want := []support.Question{{URL: "test", Sentence: newFigure}, {URL: "test", Sentence: reordered}, {URL: "other", Sentence: reordered}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
	if diff := cmp.Diff([]string{repeated}, library().Passages(got[0], len(repeated))); diff != "" {
		t.Error(diff)
	}
}
