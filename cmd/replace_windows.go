package cmd

import (
	"io"
	"os"
)

// writeWhole writes a regular file, once write has produced all of it. Windows cannot replace a file in one step.
func writeWhole(path string, mode os.FileMode, write func(io.Writer) error) error {
	return writeComposed(path, mode, write)
}
