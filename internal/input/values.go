package input

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cast"
	"go.yaml.in/yaml/v3"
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

var inDays = regexp.MustCompile(`^(\d{1,5}(?:\.\d+)?)d(.*)$`)

// ParseDuration reads a span of time such as 90s, 24h or 30d.
func ParseDuration(text string) (Duration, error) {
	rest, days := strings.ToLower(strings.ReplaceAll(text, " ", "")), 0.0
	if parts := inDays.FindStringSubmatch(rest); parts != nil {
		days, _ = strconv.ParseFloat(parts[1], 64) // the pattern admits only numbers
		rest = parts[2] + "0s"
	}
	span, err := time.ParseDuration(rest)
	if err != nil || span < 0 || strings.TrimRight(text, "0123456789") != text && text != "0" {
		return 0, fmt.Errorf("%q is not a span of time; write a number and a unit, such as 90s, 5m, 24h or 30d", text)
	}
	return Duration(span + time.Duration(days*float64(day))), nil
}

// UnmarshalYAML reads what [ParseDuration] does.
func (d *Duration) UnmarshalYAML(node *yaml.Node) error {
	if err := d.Set(node.Value); err != nil {
		return Invalid(node, "%v", err)
	}
	return nil
}

// Set makes Duration a flag value.
func (d *Duration) Set(text string) (err error) {
	*d, err = ParseDuration(text)
	return err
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

var slashedDate = regexp.MustCompile(`^(\d{4})/(\d\d)/(\d\d)`)

// ParseTime reads a date or a time. One without a zone is in the given one.
func ParseTime(text string, zone *time.Location) (time.Time, error) {
	dashed := slashedDate.ReplaceAllString(strings.TrimSpace(text), "$1-$2-$3")
	at, err := cast.StringToDateInDefaultLocation(dashed, zone)
	if err != nil || at.Year() == 0 {
		return time.Time{}, fmt.Errorf("%q is not a time; write one such as 2027-01-04 or 2027-01-04T09:00:00+08:00", text)
	}
	return at, nil
}
