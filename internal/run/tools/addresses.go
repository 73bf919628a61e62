package tools

import (
	"net/url"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Addresses are templates of a table's address, such as "shop:/orders/{{args.id}}". The first that the call can fill in counts.
//
// A variable is a path, or several joined by |, or the word "tab" for the tab of a [Grid]. Its value is escaped.
// Only a variable that opens the template is not: it must be a link, whose query gives way to any that the template has.
type Addresses []string

// UnmarshalYAML reads a list or one template.
func (a *Addresses) UnmarshalYAML(node *yaml.Node) error {
	return (*input.List[string])(a).UnmarshalYAML(node)
}

const tabVariable = "tab"

var addressVariable = lazyRegexp(`\{\{([^{}]*)\}\}`)

func (a Addresses) validate() error {
	for _, template := range a {
		if strings.ContainsAny(addressVariable().ReplaceAllString(template, ""), "{}") {
			return phrase.Errorf("%q has a stray brace; write a variable as {{args.id}}", template)
		}
		for _, variable := range addressVariable().FindAllStringSubmatch(template, -1) {
			paths := slices.DeleteFunc(pathsOf(variable[1]), func(path string) bool { return path == tabVariable })
			if err := paths.validate(); err != nil {
				return err
			}
		}
	}
	return nil
}

func pathsOf(variable string) Paths { return strings.Split(strings.TrimSpace(variable), "|") }

// fillAddress returns the first of the addresses for which the call has every variable, or "".
func (f facts) fillAddress(addresses Addresses, tab string) string {
	for _, template := range addresses {
		address, isHidden := f.fillTemplate(template, tab)
		// A later template leaves the variable out, and so would name another table than the call did.
		if address != "" || isHidden {
			return address
		}
	}
	return ""
}

// fillTemplate returns "" if a variable has no value. isHidden says that the call had one, which the log does not hold.
func (f facts) fillTemplate(template, tab string) (address string, isHidden bool) {
	copied := 0
	for _, place := range addressVariable().FindAllStringSubmatchIndex(template, -1) {
		start, end, paths := place[0], place[1], pathsOf(template[place[2]:place[3]])
		value := tab
		if paths[0] != tabVariable {
			value = f.name(paths)
		}
		if !isName(value) {
			return "", value != "" || f.isHidden(paths)
		}
		address += template[copied:start]
		copied = end
		switch {
		case start > 0 && strings.Contains(address, "?"):
			address += url.QueryEscape(value)
		case start > 0:
			address += url.PathEscape(value)
		default:
			if address = openingLink(value, template); address == "" {
				return "", false
			}
		}
	}
	return address + template[copied:], false
}

// openingLink returns the value of a variable that opens a template, or "" if it is no link.
func openingLink(value, template string) string {
	if _, isLink := link.Web(value); !isLink {
		return ""
	}
	if at := strings.IndexAny(value, "?#"); at >= 0 && strings.Contains(template, "?") {
		return value[:at]
	}
	return value
}

// isHidden reports whether the call has a name at one of the paths, and the log does not hold it.
func (f facts) isHidden(paths Paths) bool {
	return f.name(paths) == "" && slices.ContainsFunc(paths, func(path string) bool { return !isWhole(f.get(path).Str) })
}
