package tools

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// program says how a program reads its command line. The zero value suits most.
type program struct {
	Name string `yaml:"name"`
	// Packages are the names under which a launcher such as npx starts it.
	Packages []string `yaml:"packages"`
	// Switches are its flags that take no value. Only a program that lists some is taken to join short flags, as in -sXPOST.
	Switches []string `yaml:"switches"`
	// Valued are its flags that take a value, although they take none in other programs, such as -h for a host.
	Valued []string `yaml:"valued"`
	// Inputs are the flags whose value may be @FILE, or - for standard input. If none is listed, every flag's may.
	Inputs []string `yaml:"inputs"`
	// NetworkExits are its exit codes for a failure on the network, after which the work may have been done all the same.
	NetworkExits []int64 `yaml:"network_exits"`
}

// commonSwitches are the flags that take no value in any program.
var commonSwitches = []string{"dry-run", "help", "h", "yes"}

func (p program) isSwitch(flag string) bool {
	isCommon := slices.Contains(commonSwitches, flag) && !slices.Contains(p.Valued, flag)
	return isCommon || slices.Contains(p.Switches, flag)
}

// commandLine is a command's words, sorted into flags and the rest.
type commandLine struct {
	program program
	// plain holds the program and the words that are neither flags nor their values.
	plain []string
	flags map[string]json.RawMessage
	// stdin is the command's input, until a flag has read it.
	stdin    string
	readFile func(name string) string
}

func (p program) parse(command shell.Command) commandLine {
	line := commandLine{program: p, plain: []string{p.Name}, flags: map[string]json.RawMessage{}}
	line.stdin, line.readFile = command.Stdin, command.ReadFile
	for words := command.Words[1:]; len(words) > 0; {
		word := words[0]
		words = words[1:]
		if !p.isFlag(word) {
			line.plain = append(line.plain, word)
			continue
		}
		flag, value, hasValue := line.readFlag(word)
		switch {
		case p.isSwitch(flag) && value == "false":
			delete(line.flags, flag)
		case hasValue:
			line.set(flag, value)
		case p.isSwitch(flag), len(words) == 0, p.isFlag(words[0]):
			line.flags[flag] = json.RawMessage("true")
		default:
			line.set(flag, words[0])
			words = words[1:]
		}
	}
	return line
}

// readFlag splits a flag from a value that is joined to it. Of joined short flags, it notes all but the last.
func (line *commandLine) readFlag(word string) (flag, value string, hasValue bool) {
	if !line.program.joinsFlags(word) {
		return strings.Cut(strings.TrimLeft(word, "-"), "=")
	}
	letters := word[1:]
	for len(letters) > 1 && line.program.isSwitch(letters[:1]) {
		line.flags[letters[:1]] = json.RawMessage("true")
		letters = letters[1:]
	}
	return letters[:1], letters[1:], len(letters) > 1
}

func (p program) joinsFlags(word string) bool {
	return len(p.Switches) > 0 && len(word) > 1 && word[0] == '-' && isLetter(word[1])
}

// set gives a flag its value. An earlier value is kept under another key, since it is still part of what was sent.
func (line *commandLine) set(flag, value string) {
	if earlier, repeated := line.flags[flag]; repeated {
		line.flags[flag+"#"+strconv.Itoa(len(line.flags))] = earlier
	}
	if len(line.program.Inputs) == 0 || slices.Contains(line.program.Inputs, flag) {
		value = line.resolve(value)
	}
	line.flags[flag] = asJSON(value)
}

// isFlag tells --doc and -q from values such as -1, "- item" and "---".
func (p program) isFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	bare := strings.TrimPrefix(strings.TrimPrefix(name, "-"), "-")
	if bare == name || bare == "" || !isLetter(bare[0]) {
		return false
	}
	return p.joinsFlags(word) || !strings.ContainsAny(bare, " \n")
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// resolve returns the text that a flag's value stands for: - is standard input, @path is a file, and @@ is a literal @.
func (line *commandLine) resolve(value string) string {
	switch {
	case value == "-", value == "@-":
		stdin := line.stdin
		line.stdin = shell.Unknown
		return stdin
	case strings.HasPrefix(value, "@@"):
		return value[1:]
	case strings.HasPrefix(value, "@"):
		return line.readFile(value[1:])
	}
	return value
}

// asJSON returns text that is a JSON object as it is, so that paths lead into it, and any other text as a string.
func asJSON(text string) json.RawMessage {
	if objectOf(asString(text)).Exists() {
		return json.RawMessage(text)
	}
	return gjson.AppendJSONString(nil, text)
}

// asObject makes a JSON object of its members.
func asObject(members map[string]json.RawMessage) gjson.Result {
	object, _ := json.Marshal(members) // every member is valid JSON
	return gjson.ParseBytes(object)
}
