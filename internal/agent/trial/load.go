package trial

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

// maxSuite is the limit on a suite file.
const maxSuite = 16 * input.MiB

// Options holds what a suite is read with.
type Options struct {
	Criteria criteria.Options
	// Agent, if it is not empty, takes the place of the suite's.
	Agent []string
}

// IsSuite reports whether a file is meant as a suite.
func IsSuite(path string) bool { return input.HasKey(path, maxSuite, "trial", "cases") }

// Load reads a suite and its criteria, and finds its logs. It starts nothing.
func Load(path string, options Options) (*Suite, error) {
	text, err := input.ReadText(path, maxSuite)
	if err != nil {
		return nil, err
	}
	root, err := input.Parse(path, text, "suite")
	if err != nil {
		return nil, err
	}
	suite := &Suite{Path: path, Repeat: 1, Timeout: defaultTimeout, Files: []string{path}}
	if err := input.Decode(path, root, suite); err != nil {
		return nil, err
	}
	if len(options.Agent) > 0 {
		suite.Agent = options.Agent
	}

	l := &loader{Suite: suite, root: root, options: options.Criteria, digest: sha256.New()}
	criteria.HashTree(l.digest, root)
	for _, step := range []func() error{l.checkAgent, l.checkTools, l.checkCases, l.loadCriteria, l.findLogs} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	l.nameFolders()
	suite.Digest = fmt.Sprintf("sha256:%x", l.digest.Sum(nil))
	return suite, nil
}

// loader completes a suite that has been decoded.
type loader struct {
	*Suite
	root    *yaml.Node
	options criteria.Options
	digest  hash.Hash
}

// mistake returns an error at a place in the suite, which is a list of keys and indexes.
func (l *loader) mistake(cause, remedy string, place ...string) error {
	return &input.Error{File: l.Path, Line: input.Line(l.root, place...), Cause: cause, Remedy: remedy}
}

// mistakeInCase is [loader.mistake] for a place in the case with index i.
func (l *loader) mistakeInCase(i int, cause, remedy string, place ...string) error {
	cause = fmt.Sprintf("the case %q %s", l.Cases[i].Name, cause)
	return l.mistake(cause, remedy, append([]string{"cases", strconv.Itoa(i)}, place...)...)
}

func (l *loader) loadCriteria() error {
	var written struct {
		Criteria yaml.Node
		Cases    []struct{ Criteria yaml.Node }
	}
	if err := input.Decode(l.Path, l.root, &written); err != nil {
		return err
	}
	common, err := l.criteriaAt(&written.Criteria)
	if err != nil {
		return err
	}
	for i, c := range l.Cases {
		own, err := l.criteriaAt(&written.Cases[i].Criteria)
		if err != nil {
			return err
		}
		c.Criteria = cmp.Or(common, own, criteria.None())
		if common != nil && own != nil {
			c.Criteria = common.And(own)
		}
		if c.Criteria.Trace == nil && c.Criteria.Result == nil {
			return l.mistakeInCase(i, "has nothing to be judged by", `give it, or the suite, criteria with "trace" or "result"`)
		}
		c.Criteria.Task = cmp.Or(c.Criteria.Task, l.Name)
	}
	return nil
}

// criteriaAt reads the criteria that a node names or holds. It returns nil if the key was left out.
func (l *loader) criteriaAt(node *yaml.Node) (loaded *criteria.Criteria, err error) {
	switch node.Kind {
	case yaml.AliasNode:
		return l.criteriaAt(node.Alias)
	case yaml.MappingNode:
		loaded, err = criteria.LoadInline(l.Path, node, l.options)
	case yaml.ScalarNode:
		path := input.Beside(l.Path, node.Value)
		l.Files = append(l.Files, path)
		loaded, err = criteria.Load(path, l.options)
	default:
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	_, _ = io.WriteString(l.digest, loaded.Digest) // a hash takes everything
	l.Files = append(l.Files, loaded.Files()...)
	for _, key := range loaded.ReadBackKeys() {
		if !slices.Contains(l.Unjudged, key) {
			l.Unjudged = append(l.Unjudged, key)
		}
	}
	return loaded, nil
}

func (l *loader) findLogs() error {
	for i, c := range l.Cases {
		for n, pattern := range c.Patterns {
			logs, err := filesMatching(l.Path, pattern)
			if err != nil {
				return l.mistakeInCase(i, fmt.Sprintf("has the bad pattern %q", pattern), "write a path, in which * stands for any text", "runs")
			}
			if len(logs) == 0 {
				cause := fmt.Sprintf("has the pattern %q, which matches no file", pattern)
				return l.mistakeInCase(i, cause, "write it relative to the suite's folder", "runs", strconv.Itoa(n))
			}
			c.Logs = append(c.Logs, logs...)
		}
		slices.Sort(c.Logs)
		c.Logs = slices.Compact(c.Logs) // a log that two patterns match is one run
		l.Files = append(l.Files, c.Logs...)
	}
	return nil
}

// literalPath keeps the characters of a folder's name from being read as a pattern.
var literalPath = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// filesMatching returns the files that a pattern in a suite matches. It leaves folders out.
func filesMatching(suite, pattern string) ([]string, error) {
	matches, err := filepath.Glob(input.Beside(literalPath.Replace(suite), pattern))
	return slices.DeleteFunc(matches, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir()
	}), err
}
