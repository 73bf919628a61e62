package input

import (
	"testing"
	"time"
)

func TestDurations(t *testing.T) {
	for text, want := range map[string]string{"90s": "1m30s", "5 M": "5m", "24h": "24h", "1.5d": "36h", "30d": "30d", "1d12h": "36h", "0": "0s", "10m": "10m", "24": "", "-1h": "", "1d5": "", "": ""} {
		if got, err := ParseDuration(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
}

func TestTimes(t *testing.T) {
	want := time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)
	for _, text := range []string{"2027-01-04", "2027/01/04", "2027-01-04 00:00:00", "2027-01-04T08:00:00+08:00", "04 Jan 2027"} {
		if got, err := ParseTime(text, time.UTC); err != nil || !got.Equal(want) {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
	for _, ambiguous := range []string{"01/04/2027", "3:04PM"} {
		if got, err := ParseTime(ambiguous, time.UTC); err == nil {
			t.Errorf("%q was guessed to be %v", ambiguous, got)
		}
	}
}
