package trial

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// An agent's child can leave the process group, as the shells of coding agents do. Linux lets us keep track of it all the same.

// adoptOrphans makes this process the parent of every descendant that loses its own.
// The function that it returns kills all the children that this process has gained since.
func adoptOrphans() (endAll func()) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, process groups are still ended
	// A shell may have left us children of its own, as it does for > >(tee log).
	inherited := children()
	return func() { killChildren(func(id int) bool { return !slices.Contains(inherited, id) }) }
}

// endOrphans kills the children that have an entry in their environment. Those of other runs may still be needed.
func endOrphans(mark string) {
	killChildren(func(id int) bool { return hasInEnvironment(id, mark) })
}

// killChildren kills the children that pass a test. Their own children then become ours, so it goes on until it finds no more.
func killChildren(test func(id int) bool) {
	tried := map[int]bool{}
	for foundOne := true; foundOne; {
		foundOne = false
		for _, id := range children() {
			if !tried[id] && test(id) {
				kill(id)
				tried[id], foundOne = true, true
			}
		}
	}
}

// children lists the children of this process. Linux keeps a list for each of its threads.
func children() (ids []int) {
	lists, _ := filepath.Glob("/proc/self/task/*/children") // the pattern is well formed
	for _, list := range lists {
		text, _ := os.ReadFile(list) // a thread may have ended since
		for word := range strings.FieldsSeq(string(text)) {
			if id, err := strconv.Atoi(word); err == nil {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

func hasInEnvironment(id int, entry string) bool {
	environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", id)) // a process that has ended has none
	return slices.Contains(strings.Split(string(environment), "\x00"), entry)
}
