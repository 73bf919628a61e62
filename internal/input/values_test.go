package input

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
)

func TestDurations(t *testing.T) {
	tests := map[string]string{
		"90s": "1m30s", "5 M": "5m", "10m": "10m", "24h": "24h", "0": "0s",
		"1.5d": "36h", "30d": "30d", "1d12h": "36h", "２４ｈ": "24h", "5\u00a0m": "5m",
	}
	for text, want := range tests {
		if got, err := ParseDuration(text); err != nil || got.String() != want {
			t.Errorf("%q is %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "24", "-1h", "1d5", "1d5 ", "1d-1h", "d", "soon", "99999d999999h"} {
		if got, err := ParseDuration(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestDurationReadsBackWhatItWrites(t *testing.T) {
	units := rapid.SampledFrom([]time.Duration{time.Millisecond, time.Second, time.Minute, time.Hour, day})
	property.Check(t, func(t *rapid.T) {
		span := Duration(time.Duration(rapid.IntRange(0, 5000).Draw(t, "count")) * units.Draw(t, "unit"))
		if got, err := ParseDuration(span.String()); err != nil || got != span {
			t.Fatalf("%s is read as %v, %v", span, got, err)
		}
	})
}

func TestTimes(t *testing.T) {
	shanghai := time.FixedZone("", 8*60*60)
	want := time.Date(2027, 1, 4, 0, 0, 0, 0, shanghai)
	for _, text := range []string{
		"2027-01-04", "2027/01/04", "2027/1/4", "2027.1.4", "2027年1月4日", " 04 Jan 2027 ",
		"2027-1-4 00:00:00", "2027-01-03T16:00:00Z",
	} {
		if got, err := ParseTime(text, shanghai); err != nil || !got.Equal(want) {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"01/04/2027", "3:04PM", "2027-13-01", "2027-01-041", ""} {
		if got, err := ParseTime(text, shanghai); err == nil {
			t.Errorf("%q was guessed to be %v", text, got)
		}
	}
}

func TestDecodeReadsListsAndNamesTheLineOfABadValue(t *testing.T) {
	decode := func(text string) (List[Duration], error) {
		root, err := ParseTree("f", text)
		if err != nil {
			t.Fatal(err)
		}
		var spans List[Duration]
		err = Decode("f", root, &spans)
		return spans, err
	}
	hour := Duration(time.Hour)
	for text, want := range map[string]List[Duration]{"1h": {hour}, "[1h, 2h]": {hour, 2 * hour}, "[]": {}} {
		if got, err := decode(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s is %v, %v", text, got, err)
		}
	}
	if _, err := decode("- 1h\n- soon"); err == nil || !strings.HasPrefix(err.Error(), `f:2: "soon" is not a span of time`) {
		t.Errorf("got %v", err)
	}
}

func FuzzJSON(f *testing.F) {
	f.Add("{postcode: 02134, list: &a [1.5, null, 2027-01-04], again: *a, 7: .inf}")
	f.Fuzz(func(t *testing.T, text string) {
		var value JSON
		if yaml.Unmarshal([]byte(text), &value) == nil && value != nil && !json.Valid(value) {
			t.Errorf("%q gives %s", text, value)
		}
	})
}
