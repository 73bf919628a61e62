package phrase

import (
	"strings"
	"time"
)

// Minute returns a time as people are shown it, such as "2027-01-15 09:30 UTC+08:00". It is the same in every language.
func Minute(at time.Time) string { return at.Format("2006-01-02 15:04 ") + Zone(at) }

// Second is [Minute] for a time whose seconds matter.
func Second(at time.Time) string { return at.Format(time.DateTime+" ") + Zone(at) }

// Zone names a time's zone by its offset, since a name such as CST stands for several.
func Zone(at time.Time) string { return "UTC" + strings.TrimSuffix(at.Format("Z07:00"), "Z") }
