package shell

import (
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
)

func follow(script Script, visit func(Command)) {
	script.Dir, script.Files = files.Start, &files.Store{}
	Follow(script, func(command Command) files.Reach {
		visit(command)
		return files.AnyFiles
	})
}

// lastCommand returns the words of a script's last command, and then its input. "?" stands for what is unknown.
func lastCommand(script Script) []string {
	var words []string
	follow(script, func(command Command) { words = slices.Concat(command.Words, []string{command.Stdin}) })
	for i, word := range words {
		if strings.Contains(word, Unknown) {
			words[i] = "?"
		}
	}
	return words
}

func TestPowerShell(t *testing.T) {
	for text, want := range map[string][]string{
		`tool 'it''s $a' "say ""b""" c\d`:             {"tool", "it's $a", `say "b"`, `c\d`, "?"},
		"tool \"a`nb `$5 \\\" `\r\n  --x=\"中\" # no":  {"tool", "a\nb $5 \\", "--x=中", "?"},
		"$Body = @'\n# a\n'b' $c\n'@\ntool $body":     {"tool", "# a\n'b' $c", "?"},
		"$n = '1'; @\"\nweek $n\n\"@ | tool -":        {"tool", "-", "week 1\n"},
		`& "C:\Program Files\tool.exe" $env:HOME`:     {"tool", "?", "?"},
		`$r = other; tool $r.data.id (1 + 2) 2>$null`: {"tool", "?", "?", "?"},
		`if ($a) { $r = tool make --text b }`:         {"tool", "make", "?", "?"},
		`tool make --text 'never closed`:              {"tool", "make", "?", "?"},
	} {
		if got := lastCommand(Script{Text: text, PowerShell: true}); !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
	started := Script{Words: []string{"powershell.exe", "-NoProfile", "-Command", "tool \"a`tb\""}}
	if got := lastCommand(started); !slices.Equal(got, []string{"tool", "a\tb", "?"}) {
		t.Errorf("got %q", got)
	}
}

func TestSettings(t *testing.T) {
	for text, want := range map[string]Setting{
		"a && tool && b":      {},
		"tool; b":             {ExitHidden: true},
		"tool 2>&1":           {},
		"tool 2>&1 | b":       {Piped: true, ErrorsHidden: true, ExitHidden: true},
		"tool &> f":           {Captured: true, ErrorsHidden: true},
		"A=$(tool)":           {Captured: true, ExitHidden: true},
		"a || tool":           {Unsure: true, ExitHidden: true},
		"a | xargs tool":      {Unsure: true},
		"if a; then tool; fi": {Unsure: true, ExitHidden: true},
	} {
		var got []Setting
		follow(Script{Text: text}, func(command Command) {
			if command.Words[0] == "tool" {
				got = append(got, command.Setting)
			}
		})
		if !slices.Equal(got, []Setting{want}) {
			t.Errorf("%s\n got %+v\nwant %+v", text, got, want)
		}
	}
}

func FuzzPowerShell(f *testing.F) {
	f.Add("$a = @\"\n$(b 'c''d').e `n\n\"@; & f $a.g[0] 2>&1 | h > $null")
	f.Fuzz(func(t *testing.T, text string) {
		follow(Script{Text: text, PowerShell: true}, func(command Command) {
			if len(command.Words) == 0 {
				t.Error("a command has no program")
			}
		})
	})
}
