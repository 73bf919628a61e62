package evidence

import "time"

// Sources holds what was learnt about the pages that the document cites.
type Sources struct {
	// Pages holds each cited address that was requested. A dead one is absent.
	Pages map[string]Fact[Page] `json:"pages,omitempty"`
	// Model names the language model that gave the Opinions.
	Model string `json:"model,omitempty"`
	// Opinions holds the model's answers, by address and then by sentence.
	Opinions map[string]map[string]Fact[Opinion] `json:"opinions,omitempty"`
}

// Page is a source that opened.
type Page struct {
	// Text is the visible text, a line for each paragraph. It is read only if a rule needs it.
	Text Fact[string] `json:"text,omitzero"`
	// Partial says that a reader may see more than Text holds, so that nothing is shown to be missing.
	Partial bool `json:"partial,omitempty"`
	// Published is zero for an undated page.
	Published Date `json:"published,omitzero"`
}

// Date is a moment, or a day if DayOnly is set.
type Date struct {
	At      time.Time `json:"at"`
	DayOnly bool      `json:"day_only,omitempty"`
}

// Opinion is a model's answer to whether a source supports a sentence.
type Opinion struct {
	Stance Stance `json:"stance"`
	// Quote is what the model gave as the source's words. The check looks for it there.
	Quote string `json:"quote,omitempty"`
}

// Stance is how a source stands to a sentence.
type Stance string

// The stances.
const (
	Supports    Stance = "supports"
	Contradicts Stance = "contradicts"
	Unclear     Stance = "unclear"
)
