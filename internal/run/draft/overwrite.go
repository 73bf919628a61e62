package draft

import (
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// Overwrite is a write that replaced most of what the run itself had written.
type Overwrite struct {
	Call int
	// LooksUnmeant says that one request replaced its own text by much less, and other, text. It most likely meant to append.
	LooksUnmeant bool
}

// FindOverwrite looks at the last write that replaced the body. It returns nil if most of the run's text outlived it.
func FindOverwrite(writes []reconcile.Write) *Overwrite {
	last := len(writes) - 1
	for last >= 0 && !ReplacesBody(writes[last]) {
		last--
	}
	if last < 0 {
		return nil
	}
	var before, beforeInRequest, since []document.Block
	for i, w := range writes {
		switch {
		case i >= last && w.Opaque:
			return nil
		case i >= last:
			since = append(since, w.Blocks...)
		case w.Outcome == run.OK && w.Request == writes[last].Request:
			before, beforeInRequest = append(before, w.Blocks...), append(beforeInRequest, w.Blocks...)
		case w.Outcome == run.OK:
			before = append(before, w.Blocks...)
		}
	}
	if reconcile.LettersOf(before) == "" || reconcile.Share(before, since) >= 0.5 {
		return nil
	}
	// Where a text was sent in batches, each of which took the place of the last, any loss is much.
	isRepeated := last > 1 && overwrote(writes[last-2], writes[last-1]) && writes[last-2].Request == writes[last].Request
	kept, dropped := distinctLength(since), distinctLength(beforeInRequest)
	isMuchLess := 2*kept < dropped || isRepeated && kept < dropped
	return &Overwrite{Call: writes[last].Index, LooksUnmeant: isMuchLess && reconcile.Share(since, beforeInRequest) < 0.5}
}

// ReplacesBody reports whether a write may have replaced all of the text.
func ReplacesBody(w reconcile.Write) bool { return w.Mode == run.Replace && w.Outcome != run.Refused }

// overwrote reports whether a write replaced the text of the one before it by other text.
func overwrote(before, w reconcile.Write) bool {
	return w.Mode == run.Replace && IsTelling(before.Blocks) && reconcile.Share(before.Blocks, w.Blocks) < 0.5
}

// distinctLength counts the letters of blocks, those of a repeated block only once.
func distinctLength(blocks []document.Block) (length int) {
	seen := map[string]bool{}
	for _, block := range blocks {
		letters := document.Letters(block.String())
		if !seen[letters] {
			seen[letters], length = true, length+len(letters)
		}
	}
	return length
}
