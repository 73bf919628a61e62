//go:build !windows

package cmd

import (
	"bufio"
	"io"
	"os"

	"github.com/google/renameio/v2"
)

// writeWhole replaces a regular file in one step, once write has produced all of it.
func writeWhole(path string, mode os.FileMode, write func(io.Writer) error) error {
	pending, err := renameio.NewPendingFile(path, renameio.WithPermissions(mode), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { _ = pending.Cleanup() }() // only a temporary file could be left
	buffered := bufio.NewWriter(pending)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}
