package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// The comparison leaves out the addresses of embedded objects and the captions of pictures, since importers rewrite them.
// After an acceptance only an edit changes them. So the functions here turn such blocks into paragraphs, in place.

// spellOutAddresses does so for embedded pages and files, unless the accepted text lacks the address of one.
func spellOutAddresses(accepted, now []document.Block) {
	isPageOrFile := func(b document.Block) bool { return b.Object == document.Frame || b.Object == document.Attachment }
	if slices.ContainsFunc(accepted, func(b document.Block) bool { return isPageOrFile(b) && b.Source == "" }) {
		return
	}
	spellOut(accepted, isPageOrFile)
	spellOut(now, isPageOrFile)
}

// spellOutCaptions does so for the pictures that had a caption and are still there.
func spellOutCaptions(accepted, now []document.Block) {
	hadCaption, isStillThere := map[string]bool{}, map[string]bool{}
	for _, b := range accepted {
		if b.Kind == document.Image && !b.Text.IsBlank() {
			hadCaption[b.Source] = true
		}
	}
	for _, b := range now {
		if b.Kind == document.Image {
			isStillThere[b.Source] = true
		}
	}
	isWatched := func(b document.Block) bool {
		return b.Kind == document.Image && hadCaption[b.Source] && isStillThere[b.Source]
	}
	spellOut(accepted, isWatched)
	spellOut(now, isWatched)
}

// spellOut replaces the chosen blocks by paragraphs with their addresses and captions.
func spellOut(blocks []document.Block, isChosen func(document.Block) bool) {
	for i, b := range blocks {
		if isChosen(b) && b.Source != "" {
			text := append(document.Plain(b.Source+" "), b.Text...)
			blocks[i] = document.Block{Kind: document.Paragraph, Depth: b.Depth, Wrapper: b.Wrapper, Text: text}
		}
	}
}
