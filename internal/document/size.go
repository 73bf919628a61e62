package document

import "fmt"

// Limits on what is read into a document, or into the several of a [Tally]. They keep a verification within 2 GiB.
const (
	// MaxBlocks counts table cells too.
	MaxBlocks = 200_000
	MaxDepth  = 100
	MaxSpans  = 1_200_000
	// MaxText is in bytes. It counts addresses too, once for each span that has one.
	MaxText = 24 << 20
)

// The errors for what is past a limit.
var (
	ErrTooManySpans  = fmt.Errorf("there are more than %d links, pieces of code and stretches of text between them", MaxSpans)
	ErrTooMuchText   = fmt.Errorf("there are more than %d MiB of text, with every link and tag written out", MaxText>>20)
	ErrTooManyBlocks = fmt.Errorf("there are more than %d blocks and table cells", MaxBlocks)
)

// Tally adds up documents that are held in memory together, such as all drafts of one verification.
// Together they may be as large as one may. The zero value is empty.
type Tally struct{ blocks, spans, text int }

// Add counts a document in, and returns [Tally.Err].
func (t *Tally) Add(d Document) error {
	t.addBlocks(d.Blocks)
	return t.Err()
}

// Err says which limit the documents so far are past, or is nil.
func (t *Tally) Err() error {
	switch {
	case t.blocks > MaxBlocks:
		return ErrTooManyBlocks
	case t.spans > MaxSpans:
		return ErrTooManySpans
	case t.text > MaxText:
		return ErrTooMuchText
	}
	return nil
}

func (t *Tally) addBlocks(blocks []Block) {
	t.blocks += len(blocks)
	for _, block := range blocks {
		t.text += len(block.Source)
		t.addText(block.Text)
		t.addBlocks(block.Definitions)
		for _, row := range block.Rows {
			t.blocks += len(row)
			for _, cell := range row {
				t.addText(cell)
			}
		}
	}
}

func (t *Tally) addText(text Text) {
	t.spans += len(text)
	for _, span := range text {
		t.text += span.Size()
	}
}

// Size returns the bytes that the span counts for toward [MaxText].
func (s Span) Size() int { return len(s.Text) + len(s.Link) + len(s.Footnote) }
