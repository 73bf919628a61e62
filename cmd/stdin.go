package cmd

import (
	"context"
	"io"
	"os"
)

// interruptible is standard input that stops waiting when the context ends. Nothing is taken from it before the first read.
type interruptible struct {
	ctx  context.Context
	pipe *io.PipeReader
}

func (in *interruptible) Read(p []byte) (int, error) {
	if in.pipe == nil {
		var feed *io.PipeWriter
		in.pipe, feed = io.Pipe()
		context.AfterFunc(in.ctx, func() { feed.CloseWithError(in.ctx.Err()) })
		go func() {
			_, err := io.Copy(feed, os.Stdin)
			feed.CloseWithError(err)
		}()
	}
	return in.pipe.Read(p)
}
