package starter

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
)

// dateForm is one way to write a date or a week. Each group of its pattern is a number, and is named for its variable.
type dateForm struct {
	pattern *regexp.Regexp
	// isPadded says that the form always has two digits where one would do.
	isPadded bool
}

// dateForms returns the forms in the order in which they are tried. A number belongs to the first form that has it.
var dateForms = sync.OnceValue(func() []dateForm {
	return []dateForm{
		{pattern: regexp.MustCompile(`\b(?P<year>20\d\d)-(?P<month>\d\d)-(?P<day>\d\d)\b`), isPadded: true},
		{pattern: regexp.MustCompile(`\b(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)\b`), isPadded: true},
		{pattern: regexp.MustCompile(`\b(?P<year>20\d\d) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)\b`)},
		{pattern: regexp.MustCompile(`\b(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号]`)},
		{pattern: regexp.MustCompile(`\b(?P<week_year>20\d\d)[- ]?W(?P<week>\d\d)\b`), isPadded: true},
		{pattern: regexp.MustCompile(`(?i)\b(?:week|wk|[ck]?w)[ #.-]{0,2}(?P<week>\d\d?)\b`)},
		// "1月第2周" counts the weeks of a month, so a week that follows a month is passed over.
		{pattern: regexp.MustCompile(`(?:^|[^月 ]) *第 ?(?P<week>\d\d?) ?周`)},
	}
})

var loneYear = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b20\d\d\b`) })

// number is a stretch of a text that is part of a date or a week.
type number struct {
	from, to int
	// variable stands for it on the day in question. It is empty in a date or a week other than that day's.
	variable string
	// mayLoseZero says that nothing shows whether 9 would be written as 9 or as 09.
	mayLoseZero bool
}

func (n number) hasVariable() bool { return n.variable != "" }

// dayNamedBy returns the one of a document's dates that its title says most about, or the zero time if it names none.
func dayNamedBy(title string, dates []time.Time, zone *time.Location) time.Time {
	var best time.Time
	most := 0
	for _, date := range dates {
		named := slices.DeleteFunc(findNumbers(title, date.In(zone)), func(n number) bool { return !n.hasVariable() })
		if len(named) > most {
			best, most = date.In(zone), len(named)
		}
	}
	return best
}

// namesBoth reports whether a title names something that two days have in common, such as their week.
func namesBoth(title string, a, b time.Time) bool {
	ofA := findNumbers(title, a)
	return slices.ContainsFunc(findNumbers(title, b), func(n number) bool { return n.hasVariable() && slices.Contains(ofA, n) })
}

// findNumbers returns the numbers of the dates and the weeks in a text, in order. A zero day has none.
func findNumbers(text string, day time.Time) []number {
	if day.IsZero() {
		return nil
	}
	values := criteria.DateVariables(day)
	var found []number
	isTaken := func(n number) bool {
		return slices.ContainsFunc(found, func(other number) bool { return n.from < other.to && other.from < n.to })
	}
	for _, form := range dateForms() {
		for _, match := range form.pattern.FindAllStringSubmatchIndex(text, -1) {
			if numbers := form.read(text, match, values); !slices.ContainsFunc(numbers, isTaken) {
				found = append(found, numbers...)
			}
		}
	}
	// A year that stands by itself goes with the week, if there is one.
	year := "year"
	if slices.ContainsFunc(found, func(n number) bool { return strings.HasPrefix(n.variable, "week") }) {
		year = "week_year"
	}
	namesTheDay := slices.ContainsFunc(found, number.hasVariable)
	for _, match := range loneYear().FindAllStringIndex(text, -1) {
		n := number{from: match[0], to: match[1], variable: year}
		if namesTheDay && text[n.from:n.to] == values[year] && !isTaken(n) {
			found = append(found, n)
		}
	}
	slices.SortFunc(found, func(a, b number) int { return a.from - b.from })
	return found
}

// read returns the numbers of one match. They get their variables only if all of them have the day's values.
func (f dateForm) read(text string, match []int, values map[string]string) []number {
	var numbers []number
	isThatDay := true
	for i, name := range f.pattern.SubexpNames()[1:] {
		n := number{from: match[2*i+2], to: match[2*i+3], variable: name}
		written := text[n.from:n.to]
		if len(written) == 1 {
			n.variable += "_short"
		}
		n.mayLoseZero = !f.isPadded && len(written) == 2 && written[0] != '0'
		isThatDay = isThatDay && written == values[n.variable]
		numbers = append(numbers, n)
	}
	if !isThatDay {
		for i := range numbers {
			numbers[i].variable = ""
		}
	}
	return numbers
}

// dated returns a matcher for a text, with variables where it names a day or that day's week.
// Any other date in such a text, as at the ends of a week, changes too, and so may be any date.
func dated(text string, day time.Time) string {
	numbers := findNumbers(text, day)
	if !slices.ContainsFunc(numbers, number.hasVariable) {
		return literal(text)
	}
	needsPattern := func(n number) bool { return !n.hasVariable() || n.mayLoseZero }
	if strings.ContainsAny(text, "{}") || slices.ContainsFunc(numbers, needsPattern) {
		return pattern(`^\s*` + replaceNumbers(text, numbers, regexp.QuoteMeta) + `\s*$`)
	}
	return plain(replaceNumbers(text, numbers, strings.Clone))
}

// replaceNumbers puts variables or patterns in the place of the numbers, and passes the rest of the text through escape.
func replaceNumbers(text string, numbers []number, escape func(string) string) string {
	var out strings.Builder
	copied := 0
	for _, n := range numbers {
		out.WriteString(escape(text[copied:n.from]))
		copied = n.to
		switch {
		case !n.hasVariable():
			out.WriteString(`\d+`)
		case n.mayLoseZero:
			out.WriteString("({{" + n.variable + "}}|{{" + n.variable + "_short}})")
		default:
			out.WriteString("{{" + n.variable + "}}")
		}
	}
	out.WriteString(escape(text[copied:]))
	return strings.ReplaceAll(out.String(), "{{year}}-{{month}}-{{day}}", "{{date}}")
}

// literal returns a matcher for exactly this text. Double braces would be read as a variable, so text that has them becomes a pattern.
func literal(text string) string {
	if strings.Contains(text, "{{") {
		return pattern(regexp.QuoteMeta(text))
	}
	return plain(text)
}

func plain(text string) string { return strconv.Quote(strings.Join(strings.Fields(text), " ")) }

func pattern(expression string) string { return "{regex: " + strconv.Quote(expression) + "}" }
