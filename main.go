// Acceptcheck answers one question: an AI agent says "done", but is it?
package main

import (
	"os"

	"github.com/acceptcheck/acceptcheck/cmd"
)

func main() {
	os.Exit(cmd.Main())
}
