package claims

import (
	"iter"
	"strings"
)

// statement is a sentence, a list item or a table row.
type statement struct {
	// line is the line that it stands in, to which its words' places refer.
	line  string
	words words
	isRow bool
	frame
}

// frame is what a lead-in makes of the statements under it.
type frame struct {
	// isSetAside says that they claim nothing, as under "Next steps:".
	isSetAside bool
	// isSummary says that they admit nothing either, as under "The report says:".
	isSummary bool
}

// text returns the statement as it was written.
func (s statement) text() string {
	isLast := strings.TrimFunc(s.line[s.words[len(s.words)-1].end:], isOrnament) == ""
	end := s.words[len(s.words)-1].end
	if isLast {
		end = len(s.line)
	}
	start := len(strings.TrimRight(s.line[:s.words[0].start], "*_"))
	return strings.TrimSpace(s.line[start:end])
}

func isOrnament(r rune) bool { return r == '*' || r == '_' || r == ' ' }

// cutter cuts a text into statements.
type cutter struct {
	*scanner
	// fence is the mark that opened the code block which is being passed over, or "".
	fence string
	// list is the frame of the list or the table that follows a lead-in.
	list frame
	// isInDraft says that text for somebody to send has begun. It lasts until a heading.
	isInDraft bool
}

// statements yields what a text says in its own words. Code blocks, quoted blocks and the heads of tables are left out.
func (s *scanner) statements(text string) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		c := cutter{scanner: s}
		for text != "" {
			var line string
			line, text, _ = strings.Cut(text, "\n")
			next, _, _ := strings.Cut(text, "\n")
			for _, each := range c.cut(strings.TrimSpace(line), next) {
				if !yield(each) {
					return
				}
			}
		}
	}
}

func (c *cutter) cut(line, next string) []statement {
	if c.passesOver(line) {
		return nil
	}
	if strings.HasPrefix(line, "|") {
		return c.cutRow(line, next)
	}
	line, isItem := withoutBullet(line)
	title := strings.TrimLeft(line, "#")
	isHeading := title != line && strings.HasPrefix(title, " ")
	if isHeading {
		c.isInDraft = false
	}
	if !isItem {
		c.list = frame{}
	}
	sentences := c.sentences(line)
	if len(sentences) == 0 {
		return nil
	}
	last := sentences[len(sentences)-1].words
	isBold := strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**")
	if !isItem && (isHeading || isBold || last.at(len(last)-1).is(label)) {
		c.noteLeadIn(last)
	}
	return sentences
}

// passesOver reports whether a line is blank, quoted, a table's rule, or part of a code block.
func (c *cutter) passesOver(line string) bool {
	const fenceLength = 3
	switch {
	case c.fence != "":
		if strings.HasPrefix(line, c.fence) {
			c.fence = ""
		}
		return true
	case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
		if mark := line[:fenceLength]; !strings.Contains(strings.TrimLeft(line, mark), mark) {
			c.fence = mark
		}
		c.isInDraft = false // the block was the text that a lead-in announced
		return true
	case strings.HasPrefix(line, ">"):
		c.isInDraft = false
		return true
	}
	return line == "" || isRule(line)
}

// isRule reports whether a line is a divider, or the one under a table's head.
func isRule(line string) bool {
	return strings.Contains(line, "-") && strings.Trim(line, "|-: \r") == ""
}

func (c *cutter) cutRow(line, next string) []statement {
	// Only the edges between cells are labels.
	row := c.scan(line)
	if len(row) > 0 {
		row = row[1:]
	}
	if strings.Contains(next, "|") && isRule(next) {
		c.list.isSetAside = c.list.isSetAside || row.has(plan)
		return nil
	}
	if len(row) == 0 {
		return nil
	}
	return []statement{{line: line, words: row, isRow: true, frame: c.frame()}}
}

// withoutBullet takes the bullet or the number off a list item, and reports whether the line is one.
func withoutBullet(line string) (string, bool) {
	for _, bullet := range []string{"- ", "* ", "+ ", "•", "·"} {
		if rest, ok := strings.CutPrefix(line, bullet); ok {
			return rest, true
		}
	}
	afterNumber := strings.TrimLeft(line, digits)
	for _, mark := range []string{". ", ") ", "、", "）"} {
		if rest, ok := strings.CutPrefix(afterNumber, mark); ok && afterNumber != line {
			return rest, true
		}
	}
	return line, false
}

func (c *cutter) sentences(line string) (all []statement) {
	isDraft := false
	for rest := c.scan(line); len(rest) > 0; {
		end := len(rest)
		if at := rest.first(stop); at >= 0 {
			end = rest.after(at, stop|tick|cross)
			if end < len(rest) { // a mark between two sentences belongs to the second
				end = rest.after(at, stop)
			}
		}
		each := statement{line: line, words: rest[:end], frame: c.frame()}
		isDraft = isDraft || each.words.opensDraft()
		each.isSetAside = each.isSetAside || isDraft
		all = append(all, each)
		rest = rest[end:]
	}
	return all
}

// opensDraft reports whether the rest of the line is for somebody to send, as after "You could say:". "Draft saved:" tells of work.
func (ws words) opensDraft() bool {
	leadIn := ws[:max(ws.first(label), 0)]
	return leadIn.has(drafting) && !leadIn.has(pastVerb|doneBefore|doneAfter|platform) && !ws.has(tick)
}

func (c *cutter) frame() frame {
	return frame{isSetAside: c.list.isSetAside || c.isInDraft, isSummary: c.list.isSummary}
}

// noteLeadIn looks at a heading, or at a sentence that ends in a colon, for what it makes of the text under it.
func (c *cutter) noteLeadIn(leadIn words) {
	c.list.isSummary = leadIn.has(report) || leadIn.introducesSummary()
	c.list.isSetAside = c.list.isSummary || leadIn.has(plan|condition|negation|inability|unfinished|cross)
	// "I've saved the draft in the wiki:" tells of work, and "Here is a draft:" introduces one.
	if leadIn.has(drafting) && !leadIn.namesPlatform() {
		c.isInDraft = true
	}
}

// introducesSummary reports whether a lead-in is like "Summary of the report:". "Summary:" alone may be one of the agent's work.
func (ws words) introducesSummary() bool {
	nouns := 0
	for _, w := range ws {
		if w.topics.has(writing) {
			nouns++
		}
	}
	return nouns > 1 && !ws.has(pastVerb|doneBefore|doneAfter)
}
