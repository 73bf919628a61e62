package input

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cast"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// List is a list that a single value may stand for.
type List[T any] []T

// UnmarshalYAML reads a sequence or one item.
func (l *List[T]) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.SequenceNode {
		return node.Decode((*[]T)(l))
	}
	*l = make(List[T], 1)
	return node.Decode(&(*l)[0])
}

// Duration is a span of time that may also be written in days, such as 30d.
type Duration time.Duration

const day = 24 * time.Hour

// inDays splits a span such as 1d12h into its days and the rest, since [time.ParseDuration] knows no days.
var inDays = regexp.MustCompile(`^(\d{1,5}(?:\.\d+)?)d(.*)$`)

// ParseDuration reads a span of time such as 90s, 24h or 30d.
func ParseDuration(text string) (Duration, error) {
	span, ok := parseSpan(strings.ReplaceAll(Plain(text), " ", ""))
	if !ok {
		return 0, phrase.Errorf("%q is not a span of time; write a number and a unit, such as 90s, 5m, 24h or 30d", text)
	}
	return Duration(span), nil
}

func parseSpan(text string) (time.Duration, bool) {
	var days time.Duration
	if parts := inDays.FindStringSubmatch(text); parts != nil {
		count, _ := strconv.ParseFloat(parts[1], 64) // the pattern admits only numbers
		days = time.Duration(count * float64(day))
		text = cmp.Or(parts[2], "0")
	}
	rest, err := time.ParseDuration(text)
	overflows := rest > math.MaxInt64-days
	return days + rest, err == nil && rest >= 0 && !overflows
}

// UnmarshalYAML reads what [ParseDuration] does.
func (d *Duration) UnmarshalYAML(node *yaml.Node) error {
	if err := d.Set(node.Value); err != nil {
		return Invalid(node, phrase.OfError(err))
	}
	return nil
}

// Set makes Duration a flag value.
func (d *Duration) Set(text string) error {
	span, err := ParseDuration(text)
	if err != nil {
		return err
	}
	*d = span
	return nil
}

// Type names the flag value in help.
func (*Duration) Type() string { return "duration" }

// String writes the span as people do: 5m, 24h, 30d.
func (d Duration) String() string {
	span := time.Duration(d)
	if span > day && span%day == 0 {
		return fmt.Sprintf("%dd", span/day)
	}
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(span.String())
}

// Phrase says the span in any language.
func (d Duration) Phrase() phrase.Phrase { return phrase.Span(d.String()) }

// yearFirst matches a date that starts with its year, and so cannot be misread: 2027-1-4, 2027/01/04, 2027.1.4 or 2027年1月4日.
var yearFirst = regexp.MustCompile(`^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?`)

// ParseTime reads a date or a time. One without a zone is in the given one.
func ParseTime(text string, zone *time.Location) (time.Time, error) {
	at, err := cast.StringToDateInDefaultLocation(withISODate(strings.TrimSpace(text)), zone)
	lacksDate := at.Year() == 0 // as 3:04PM does
	if err != nil || lacksDate {
		return time.Time{}, phrase.Errorf("%q is not a time; write one such as 2027-01-04 or 2027-01-04T09:00:00+08:00", text)
	}
	return at, nil
}

func withISODate(text string) string {
	parts := yearFirst.FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	date, year, month, dayOfMonth := parts[0], parts[1], parts[2], parts[3]
	return fmt.Sprintf("%s-%02s-%02s%s", year, month, dayOfMonth, withWholeClock(text[len(date):]))
}

// shortClock matches a time of day that may lack its seconds and its first zero, as 9:30 does.
var shortClock = regexp.MustCompile(`^([ T]?) *(\d\d?):(\d\d)(:\d\d)?`)

func withWholeClock(text string) string {
	parts := shortClock.FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	clock, separator, hour, minute, second := parts[0], parts[1], parts[2], parts[3], parts[4]
	return fmt.Sprintf("%s%02s:%s%s%s", cmp.Or(separator, " "), hour, minute, cmp.Or(second, ":00"), text[len(clock):])
}
