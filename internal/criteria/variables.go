package criteria

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // containers and Windows may have no zone database

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

var variable = regexp.MustCompile(`\{\{\s*([\p{L}\p{N}_.-]+)\s*\}\}`)

// resolveVariables replaces every {{name}} in the tree.
func resolveVariables(path string, root *yaml.Node, options Options, now time.Time) error {
	var own struct {
		Vars     map[string]string
		Timezone string
	}
	if err := input.Decode(path, root, &own); err != nil {
		return err
	}
	zone, err := time.LoadLocation(cmp.Or(own.Timezone, "Local"))
	if err != nil {
		cause := fmt.Sprintf("unknown time zone %q", own.Timezone)
		return &input.Error{File: path, Line: input.Line(root, "timezone"), Cause: cause, Remedy: "use a name such as Asia/Shanghai or UTC"}
	}
	if options.AsOf != "" {
		if now, err = input.ParseTime(options.AsOf, zone); err != nil {
			return fmt.Errorf("--as-of: %w", err)
		}
	}

	given := substitution{path: path, values: DateVariables(now.In(zone))}
	maps.Copy(given.values, options.Vars)
	all := substitution{path: path, values: maps.Clone(given.values)}
	for name, value := range own.Vars {
		if _, overridden := options.Vars[name]; !overridden {
			node := &yaml.Node{Kind: yaml.ScalarNode, Value: value, Line: input.Line(root, "vars", name)}
			if err := given.expand(node, ""); err != nil {
				return err
			}
			all.values[name] = node.Value
		}
	}
	return all.apply(root, "")
}

// DateVariables returns the built-in variables as they are at a time.
func DateVariables(at time.Time) map[string]string {
	weekYear, week := at.ISOWeek()
	return map[string]string{
		"date": at.Format(time.DateOnly), "year": at.Format("2006"), "month": at.Format("01"), "day": at.Format("02"),
		"week": fmt.Sprintf("%02d", week), "week_year": strconv.Itoa(weekYear),
		"month_short": at.Format("1"), "day_short": at.Format("2"), "week_short": strconv.Itoa(week),
	}
}

type substitution struct {
	path   string
	values map[string]string
}

// apply expands the values at and below node, which stands under key.
func (s substitution) apply(node *yaml.Node, key string) error {
	if key == "vars" {
		return nil
	}
	if node.Kind == yaml.ScalarNode {
		return s.expand(node, key)
	}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode {
			if i%2 == 0 {
				continue
			}
			key = node.Content[i-1].Value
		}
		if err := s.apply(child, key); err != nil {
			return err
		}
	}
	return nil
}

func (s substitution) expand(node *yaml.Node, key string) (err error) {
	written := node.Value
	node.Value = variable.ReplaceAllStringFunc(written, func(use string) string {
		name := variable.FindStringSubmatch(use)[1]
		value, set := s.values[name]
		if !set {
			nearest := input.Nearest(name, slices.Collect(maps.Keys(s.values)))
			err = &input.Error{File: s.path, Line: node.Line, Cause: fmt.Sprintf("the variable %q is not set", name),
				Remedy: fmt.Sprintf("pass --var %s=VALUE, or add it under vars (the nearest that is set is %q)", name, nearest)}
		}
		if key == "in" && sourcePath.MatchString(written) {
			err = cmp.Or(err, s.checkPartOfPath(node, name))
			return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") // which fits a path and a query alike
		}
		switch key { // a value stays text inside a pattern or an expression's string
		case "regex":
			return regexp.QuoteMeta(value)
		case "when", "assert":
			return strings.NewReplacer(`\`, `\\`, `"`, `\x22`, `'`, `\x27`, "\n", `\n`).Replace(value)
		}
		return value
	})
	becameEmpty := written != node.Value && strings.TrimSpace(node.Value) == ""
	if err == nil && key != "" && becameEmpty {
		cause := fmt.Sprintf("%q is empty once its variables are filled in", written)
		return &input.Error{File: s.path, Line: node.Line, Cause: cause, Remedy: "give them values"}
	}
	return err
}

// sourcePath matches SOURCE:/path, and neither a link nor a path that starts with a drive's letter.
var sourcePath = regexp.MustCompile(`^[^:/\\{]{2,}:/[^/]`)

// checkPartOfPath refuses an empty value in a source's path, where /orders/{{id}} would come to name all orders.
func (s substitution) checkPartOfPath(node *yaml.Node, name string) error {
	if strings.TrimSpace(s.values[name]) != "" {
		return nil
	}
	cause := fmt.Sprintf("the variable %q is empty, and is part of a path", name)
	return &input.Error{File: s.path, Line: node.Line, Cause: cause, Remedy: "give it a value"}
}

// variablesUsed picks those of the given variables that a file's text uses.
func variablesUsed(text string, given map[string]string) map[string]string {
	used := map[string]string{}
	for _, name := range VariablesIn(text) {
		if value, isGiven := given[name]; isGiven {
			used[name] = value
		}
	}
	return used
}

// VariablesIn returns the name of each {{name}} in a text.
func VariablesIn(text string) (names []string) {
	for _, use := range variable.FindAllStringSubmatch(text, -1) {
		names = append(names, use[1])
	}
	return names
}

// FillIn replaces each {{name}} in a text by its value. What a value holds is not replaced in turn.
func FillIn(text string, values map[string]string) string {
	return variable.ReplaceAllStringFunc(text, func(use string) string { return values[VariablesIn(use)[0]] })
}
