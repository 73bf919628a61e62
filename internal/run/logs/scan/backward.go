package scan

import (
	"bytes"
	"io"
	"iter"
	"slices"
)

// Line is a line of a log. Its text is valid only until the next line is asked for.
type Line struct {
	Text []byte
	// Offset is where in the log it begins.
	Offset int64
}

// Backward returns the lines of a log that lie before an offset, the last first.
//
// It returns only those for which isWanted is true. It asks about many lines at once before it asks about each,
// so isWanted must be true of any text that holds a wanted line.
func Backward(log io.ReaderAt, end int64, isWanted func(text []byte) bool) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		blocks := backwardBlocks{log: log, end: end, buffer: make([]byte, bufferSize)}
		for blocks.end > 0 {
			block, err := blocks.previous()
			if err != nil {
				yield(Line{}, err)
				return
			}
			if isWanted(block.Text) && !yieldLines(block, isWanted, yield) {
				return
			}
		}
	}
}

// yieldLines yields the wanted lines of a block, the last first, and reports whether more are asked for.
func yieldLines(block Line, isWanted func([]byte) bool, yield func(Line, error) bool) bool {
	end := block.Offset + int64(len(block.Text))
	for _, text := range slices.Backward(bytes.SplitAfter(block.Text, []byte("\n"))) {
		end -= int64(len(text))
		if len(text) > 0 && isWanted(text) && !yield(Line{Text: text, Offset: end}, nil) {
			return false
		}
	}
	return true
}

// backwardBlocks reads a log from its end, in blocks of whole lines.
type backwardBlocks struct {
	log io.ReaderAt
	// end is where the next block ends.
	end    int64
	buffer []byte
}

// previous returns the next block. The buffer grows until it holds at least one whole line.
func (b *backwardBlocks) previous() (Line, error) {
	for {
		start := max(0, b.end-int64(len(b.buffer)))
		text := b.buffer[:b.end-start]
		if _, err := io.ReadFull(io.NewSectionReader(b.log, start, b.end-start), text); err != nil {
			return Line{}, err
		}
		if start > 0 {
			_, text, _ = bytes.Cut(text, []byte("\n")) // the first line may have begun earlier
		}
		if len(text) > 0 {
			b.end -= int64(len(text))
			return Line{Text: text, Offset: b.end}, nil
		}
		if len(b.buffer) > MaxEntry {
			return Line{}, entryTooLarge(0)
		}
		b.buffer = make([]byte, 2*len(b.buffer))
	}
}

// AnyLine wants every line.
func AnyLine([]byte) bool { return true }
