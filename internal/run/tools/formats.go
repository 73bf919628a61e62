package tools

import (
	"html"
	"net/url"
	"strings"
	"sync"
	"text/template"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// format turns one of a platform's JSON bodies, such as a rich message, into text in a draft dialect.
//
// Each object in the body is written by the first rule that fits it. One that no rule fits leaves the text incomplete.
type format struct {
	Rules []*rule `yaml:"rules"`
	// Values are the rules for the values of a row, in a format of records.
	Values ValueRules `yaml:"values"`
	// Fields says which field a key of a row stands for, where that is not the key itself.
	Fields fieldRules `yaml:"fields"`
	// ID and Children are the keys of a block's id and of its children's ids, in a format whose blocks come as a flat list.
	ID       string `yaml:"id"`
	Children string `yaml:"children"`
}

type rule struct {
	// When calls the object "item".
	When Conditions `yaml:"when"`
	// As is a Go template, whose data is a [node].
	As string `yaml:"as"`

	once     sync.Once
	template *template.Template
}

// write executes the rule. Its template is parsed only when a log first needs it.
func (r *rule) write(n node) string {
	r.once.Do(func() { r.template = template.Must(template.New("").Parse(r.As)) })
	var text strings.Builder
	if err := r.template.Execute(&text, n); err != nil {
		return shell.Unknown
	}
	return text.String()
}

// render returns the text of a body, which may be JSON inside a string. Parts that it cannot write are [shell.Unknown].
func (f *format) render(body gjson.Result) string {
	if body.IsArray() && f.ID != "" {
		return node{format: f, value: body}.Blocks("")
	}
	return node{format: f}.write(objectOf(body))
}

// node is one object of a body. Its exported methods are what a template may call. They take paths within the object.
type node struct {
	format *format
	value  gjson.Result
	depth  int
	// unwritten holds the blocks of a flat list that have not been written yet, by id.
	unwritten map[string]gjson.Result
}

// write returns the text of a value inside the node. A list gives its items, one straight after the other.
func (n node) write(value gjson.Result) string {
	const deepest = 64
	n.value, n.depth = value, n.depth+1
	if n.depth > deepest {
		return shell.Unknown
	}
	if value.IsArray() {
		return strings.Join(n.writeEach(value), "")
	}
	for _, r := range n.format.Rules {
		if (facts{item: value}).holds(r.When) {
			return r.write(n)
		}
	}
	return shell.Unknown
}

// writeEach writes the items of a list, or a single value, and leaves out those that have no text.
func (n node) writeEach(list gjson.Result) []string {
	var texts []string
	for _, item := range list.Array() {
		if text := n.write(item); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// Text returns a value as it is.
func (n node) Text(path string) string {
	text := within(n.value, path).String()
	if !isWhole(text) {
		return shell.Unknown
	}
	return text
}

// XML returns a value, escaped for the XML dialect.
func (n node) XML(path string) string { return html.EscapeString(n.Text(path)) }

// Link returns an address that may be percent-encoded as a whole, escaped for the XML dialect.
func (n node) Link(path string) string {
	address := n.Text(path)
	decoded, err := url.PathUnescape(address)
	if err == nil && !strings.Contains(address, "://") {
		address = decoded
	}
	return html.EscapeString(address)
}

// Has reports whether a value is there, and is not empty, false or 0.
func (n node) Has(path string) bool { return isFilled(within(n.value, path)) }

// Inline writes an object, or a list of them with nothing between.
func (n node) Inline(path string) string { return strings.Join(n.writeEach(within(n.value, path)), "") }

// Each writes the items of a list one by one, the empty ones too.
func (n node) Each(path string) (texts []string) {
	for _, item := range within(n.value, path).Array() {
		texts = append(texts, n.write(item))
	}
	return texts
}

// Paragraphs writes the objects and lists at the paths, with a blank line after each item.
func (n node) Paragraphs(paths ...string) string {
	var texts []string
	for _, path := range paths {
		texts = append(texts, n.writeEach(within(n.value, path))...)
	}
	return strings.Join(texts, "\n\n")
}

// Unknown marks the place of something that the format cannot write.
func (node) Unknown() string { return shell.Unknown }
