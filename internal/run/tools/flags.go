package tools

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// program says how a program reads its command line. The zero value suits most.
type program struct {
	Name string `yaml:"name"`
	// Packages are the names under which a launcher such as npx starts it.
	Packages []string `yaml:"packages"`
	// NetworkExit is its exit code for a failure on the network, after which the work may have been done all the same.
	NetworkExit int64 `yaml:"network_exit"`
}

// commonSwitches are the flags that take no value in any program.
var commonSwitches = []string{"dry-run", "help", "h", "yes"}

// commandLine is a command's words, sorted into flags and the rest.
type commandLine struct {
	// plain holds the program and the words that are neither flags nor their values.
	plain []string
	flags map[string]json.RawMessage
	// stdin is the command's input, until a flag has read it.
	stdin string
}

func (p program) parse(command shell.Command) commandLine {
	line := commandLine{plain: []string{p.Name}, flags: map[string]json.RawMessage{}, stdin: command.Stdin}
	for words := command.Words[1:]; len(words) > 0; {
		word := words[0]
		words = words[1:]
		if !isFlag(word) {
			line.plain = append(line.plain, word)
			continue
		}
		flag, value, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
		isSwitch := slices.Contains(commonSwitches, flag)
		switch {
		case isSwitch && value == "false":
			delete(line.flags, flag)
		case hasValue:
			line.flags[flag] = asJSON(line.resolve(value))
		case isSwitch, len(words) == 0, isFlag(words[0]):
			line.flags[flag] = json.RawMessage("true")
		default:
			line.flags[flag] = asJSON(line.resolve(words[0]))
			words = words[1:]
		}
	}
	return line
}

// isFlag tells --doc and -q from values such as -1, "- item" and "---".
func isFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	bare := strings.TrimPrefix(strings.TrimPrefix(name, "-"), "-")
	if bare == name || bare == "" || strings.ContainsAny(bare, " \n") {
		return false
	}
	return 'a' <= bare[0] && bare[0] <= 'z'
}

// resolve returns the text that a flag's value stands for: - is standard input, @path is a file, and @@ is a literal @.
func (line *commandLine) resolve(value string) string {
	switch {
	case value == "-":
		stdin := line.stdin
		line.stdin = shell.Unknown
		return stdin
	case strings.HasPrefix(value, "@@"):
		return value[1:]
	case strings.HasPrefix(value, "@"):
		return shell.Unknown
	}
	return value
}

// asJSON returns text that is a JSON object as it is, so that paths lead into it, and any other text as a string.
func asJSON(text string) json.RawMessage {
	if strings.HasPrefix(strings.TrimSpace(text), "{") && json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	return gjson.AppendJSONString(nil, text)
}

// asObject makes a JSON object of its members.
func asObject(members map[string]json.RawMessage) gjson.Result {
	object, _ := json.Marshal(members) // every member is valid JSON
	return gjson.ParseBytes(object)
}
