// Package file reads a local Markdown or XML file as the delivered document.
package file

import (
	"cmp"
	"errors"
	"io/fs"
	"os"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Read returns a file's content and metadata. Its title is its <title> or its leading H1.
func Read(path string) (evidence.Fact[evidence.Snapshot], evidence.Fact[evidence.Meta]) {
	failed := func(cause evidence.Cause, detail string) (evidence.Fact[evidence.Snapshot], evidence.Fact[evidence.Meta]) {
		problem := &evidence.Problem{Cause: cause, Detail: detail}
		return evidence.Of(evidence.Snapshot{}, problem), evidence.Of(evidence.Meta{}, problem)
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return failed(evidence.NotFound, "no such file")
	case err != nil:
		return failed(evidence.Denied, err.Error())
	}
	content, err := markup.ParseFile(path)
	if err != nil {
		return failed(evidence.Unsupported, err.Error())
	}
	heading := ""
	if len(content.Blocks) > 0 && content.Blocks[0].Kind == document.Heading && content.Blocks[0].Level == 1 {
		heading = content.Blocks[0].String()
	}
	content.Title = cmp.Or(content.Title, heading)
	return evidence.Of(evidence.Snapshot{Document: content}, nil), evidence.Of(evidence.Meta{Title: content.Title, Modified: info.ModTime().UTC()}, nil)
}
