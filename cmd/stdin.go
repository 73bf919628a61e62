package cmd

import (
	"context"
	"io"
	"os"
)

// interruptible is standard input whose reads end when the context does.
//
// A read from a terminal or a pipe cannot be cancelled, so a goroutine copies the input through a pipe that can be closed.
// It starts at the first read, so that a command which needs no input takes none from its caller.
type interruptible struct {
	ctx  context.Context
	pipe *io.PipeReader
}

func (in *interruptible) Read(p []byte) (int, error) {
	if in.pipe == nil {
		in.pipe = pipeStdin(in.ctx)
	}
	return in.pipe.Read(p)
}

func pipeStdin(ctx context.Context) *io.PipeReader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, os.Stdin)
		writer.CloseWithError(err)
	}()
	return reader
}
