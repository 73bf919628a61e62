package shell

import (
	"strconv"
	"strings"
)

// outputEnd closes what stands for one command's output. It is a noncharacter, like [Unknown].
const outputEnd = "\ufdd1"

// outputOf stands for the output of the command with that number, or for what a filter made of it.
func outputOf(number int) string { return Unknown + strconv.Itoa(number) + outputEnd }

// Origin returns the [Command.Number] of the command whose output a text holds, if that is all that is unknown in it.
func Origin(text string) (number int, found bool) {
	_, after, _ := strings.Cut(text, Unknown)
	digits, rest, closed := strings.Cut(after, outputEnd)
	number, err := strconv.Atoi(digits)
	return number, closed && err == nil && !strings.Contains(rest, Unknown)
}

// IsUnknown reports whether nothing at all is known of a word.
func IsUnknown(word string) bool {
	number, found := Origin(word)
	return word == Unknown || found && word == outputOf(number)
}
