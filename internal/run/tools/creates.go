package tools

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// describeCreates returns the calls for each document that one call makes.
func (c *Catalogue) describeCreates(m match, create run.Call) []run.Call {
	items := m.first(m.entry.Each).Array()
	if len(items) == 0 {
		m.doubtful = m.doubtful || len(m.entry.Each) > 0 // the log has lost the list
		return c.describeCreate(m, create)
	}
	answers := m.first(m.entry.EachResult).Array()
	var calls []run.Call
	for i, item := range items {
		m.item, m.result = item, gjson.Result{}
		if len(answers) == len(items) { // otherwise nothing tells which answer is whose
			m.result = answers[i]
		}
		create.Document, create.Title, create.Inner = m.name(m.entry.Document), c.title(m), i > 0
		calls = append(calls, c.describeCreate(m, create)...)
	}
	return calls
}

// describeBodiesOfRows returns a create for each new row that a change gave a body, on a platform whose rows are pages.
func (c *Catalogue) describeBodiesOfRows(m match, change run.Call) (creates []run.Call) {
	if change.Records == nil || change.Records.Operation != run.AddRows || change.Outcome == run.Refused {
		return nil
	}
	rule := m.entry.Records[0]
	items, ids := listOf(m.first(rule.Rows)), m.names(rule.IDs)
	if len(rule.Rows) == 0 {
		items = []gjson.Result{m.args}
	}
	for i, item := range items {
		m.item = item
		if !isFilled(m.first(m.entry.Content)) && !isFilled(m.first(m.entry.JSON)) {
			continue
		}
		create := run.Call{
			Tool: change.Tool, Aliases: change.Aliases, Inner: true, Effect: run.Create,
			Outcome: change.Outcome, Running: change.Running, Dialect: change.Dialect,
		}
		if i < len(ids) {
			create.Document = ids[i]
		}
		creates = append(creates, c.describeCreate(m, create)...)
	}
	return creates
}

// title returns the title that a call gives its document, or "" if the log does not tell what it reads as.
func (c *Catalogue) title(m match) string {
	e := m.entry
	if given := m.first(e.Title); given.Type == gjson.JSON && e.TitleFormat != "" {
		title := strings.TrimSpace(node{format: c.formats[fold(e.TitleFormat)]}.write(given))
		if !isName(title) {
			return ""
		}
		return title
	}
	title := m.name(e.Title)
	if title == "" || e.Dialect == "" {
		return title
	}
	return wordsOfTitle(fold(e.Dialect), title)
}

// wordsOfTitle returns a title without its markup. A title with a mention shows words that the platform chooses, and gives "".
func wordsOfTitle(dialect, title string) string {
	parsed, _ := markup.ParseAs(dialect, "# "+title) // what cannot be parsed has no blocks
	if len(parsed.Blocks) != 1 || parsed.Blocks[0].Kind != document.Heading || strings.Contains(title, "<mention") {
		return ""
	}
	return parsed.Blocks[0].String()
}
