// Package file reads a local Markdown or XML file as the delivered document.
package file

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/providers"
)

// Provider reads files. A file's id is its absolute path.
type Provider struct{}

// Name implements [providers.Provider].
func (Provider) Name() string { return "file" }

// Parse takes anything but a link for a path. It is only a guess unless the file exists.
func (p Provider) Parse(address string) (evidence.Ref, bool) {
	path, err := filepath.Abs(address)
	if _, isLink := link.Web(address); isLink || err != nil {
		return evidence.Ref{}, false
	}
	ref := evidence.Ref{Provider: p.Name(), ID: path}
	if _, err := os.Stat(path); err == nil {
		ref.Kind = evidence.KindDocument
	}
	return ref, true
}

// Read returns a file's content and metadata. Its title is its <title> or its leading H1.
func (Provider) Read(_ context.Context, ref evidence.Ref, want providers.Want) evidence.Document {
	d := evidence.Document{Ref: ref, ID: ref.ID, Meta: evidence.Of(readMeta(ref.ID))}
	switch {
	case !d.Meta.Known():
		d.Content = evidence.Failed[evidence.Snapshot](d.Meta.Problem)
	case want.Content != nil:
		d.Content = evidence.Of(*want.Content, nil)
	default:
		d.Content = evidence.Of(readContent(ref.ID))
	}
	d.Meta.Value.Title = d.Content.Value.Title
	return d
}

// readMeta gives the file's real path as its id, so that two paths to one file are not two documents.
func readMeta(path string) (evidence.Meta, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return evidence.Meta{}, &evidence.Problem{Cause: evidence.NotFound, Detail: "no such file"}
	}
	if err != nil {
		return evidence.Meta{}, &evidence.Problem{Cause: evidence.Denied, Detail: err.Error()}
	}
	realPath, _ := filepath.EvalSymlinks(path) // a pipe has none
	return evidence.Meta{ID: realPath, Modified: info.ModTime().UTC()}, nil
}

func readContent(path string) (evidence.Snapshot, error) {
	content, err := markup.ParseFile(path)
	if err != nil {
		return evidence.Snapshot{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: err.Error()}
	}
	if content.Title == "" && len(content.Blocks) > 0 {
		if first := content.Blocks[0]; first.Kind == document.Heading && first.Level == 1 {
			content.Title = first.String()
		}
	}
	return evidence.Snapshot{Document: content}, nil
}
