package verify

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// Saved evidence is indented, and for a dense document that layout is most of the file.
// So it is added and removed a token at a time, and is never in memory.

const (
	maxEvidenceSize = 512 * input.MiB
	// maxCompactSize leaves out the layout.
	maxCompactSize = 120 * input.MiB
	maxTokenSize   = 40 * input.MiB
	// A few bytes of JSON may decode to a hundred for a span or a cell, and to several hundred for a block or a message.
	maxEntries      = 3_000_000
	maxLargeEntries = 1_000_000
)

// verbatim makes a decoder and an encoder pass every token on as it is.
var verbatim = json.JoinOptions(
	jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true),
)

func writeIndented(w io.Writer, compact []byte) error {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(compact), verbatim)
	out := jsontext.NewEncoder(w, verbatim, jsontext.WithIndent("  "))
	for {
		token, err := tokens.ReadToken()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := out.WriteToken(token); err != nil {
			return err
		}
	}
}

// readCompact returns a file's JSON without its layout, or notJSON if the file holds something else.
func readCompact(path string, notJSON error) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, input.FileError(path, err)
	}
	defer file.Close()

	// The decoder holds a whole token, so it is let read only so far past the last one.
	ahead := &io.LimitedReader{R: input.NewReader(file), N: maxTokenSize}
	tokens := jsontext.NewDecoder(ahead, verbatim)
	var compact bytes.Buffer
	out := jsontext.NewEncoder(&compact, verbatim)
	var entries entryCounter
	for {
		token, err := tokens.ReadToken()
		if err == nil {
			entries.count(token)
			err = out.WriteToken(token)
		}
		switch {
		case tokens.InputOffset() > maxEvidenceSize:
			return nil, input.TooLarge(path, maxEvidenceSize)
		case ahead.N == 0:
			return nil, tooMuchEvidence(path, fmt.Errorf("one text is longer than %d MiB", maxTokenSize/input.MiB))
		case out.OutputOffset() > maxCompactSize:
			return nil, tooMuchEvidence(path, fmt.Errorf("there are more than %d MiB without the indentation", maxCompactSize/input.MiB))
		case entries.all > maxEntries:
			return nil, tooMuchEvidence(path, fmt.Errorf("there are more than %d objects and list items", maxEntries))
		case entries.large > maxLargeEntries:
			return nil, tooMuchEvidence(path, fmt.Errorf("there are more than %d blocks, messages and the like", maxLargeEntries))
		case errors.Is(err, io.EOF):
			return compact.Bytes(), nil
		case errors.As(err, new(*fs.PathError)):
			return nil, input.FileError(path, err)
		case err != nil:
			return nil, notJSON
		}
		ahead.N = maxTokenSize
	}
}

// entryCounter counts the objects and the list items in a stream of tokens.
type entryCounter struct {
	// large leaves out the spans and cells, and the objects that stand in no list.
	all, large int
	// open holds the objects and lists around the next token.
	open []container
	// lastString is the name of an object's member, if that member's value comes next.
	lastString string
}

type container struct{ isList, holdsSmall bool }

// smallLists names the lists of spans and of cells.
var smallLists = []string{"text", "rows", "items", "also"}

func (c *entryCounter) count(token jsontext.Token) {
	kind := token.Kind()
	if kind == '}' || kind == ']' {
		c.open = c.open[:len(c.open)-1]
		return
	}
	var parent container
	if len(c.open) > 0 {
		parent = c.open[len(c.open)-1]
	}
	if parent.isList || kind == '{' {
		c.all++
	}
	if parent.isList && !parent.holdsSmall {
		c.large++
	}
	switch kind {
	case '"':
		c.lastString = token.String()
	case '{':
		c.open = append(c.open, container{})
	case '[':
		c.open = append(c.open, container{isList: true, holdsSmall: parent.holdsSmall || slices.Contains(smallLists, c.lastString)})
	}
}

func tooMuchEvidence(path string, err error) error {
	return &input.Error{File: path, Cause: err.Error(), Remedy: "save fewer documents in one file"}
}
