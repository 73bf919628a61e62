package records

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// exactDigits is how many digits a spreadsheet keeps of a number. More are a code, such as a card's number.
const exactDigits = 15

// number is an amount, and the sign of the currency that was written before it, if any.
type number struct {
	// digits is equal for equal amounts.
	digits   string
	currency string
}

func (n number) equals(other number) bool {
	return n.digits == other.digits && (n.currency == other.currency || n.currency == "" || other.currency == "")
}

// typedNumber matches a number as a spreadsheet shows it. It has no leading zero.
var typedNumber = regexp.MustCompile(`^([-+]?)([$¥€£]?) ?(0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(\.\d+)?([eE][-+]\d\d?)?(%?)$`)

// readNumber reads a number, or text that stands for one.
func readNumber(v Value) (number, bool) {
	if v.Kind == Number {
		return number{digits: canonicalDigits(v.Text)}, true
	}
	text := strings.TrimSpace(v.Text)
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return number{}, false
	}
	if utf8.RuneCountInString(text) < len(text) {
		text = width.Fold.String(text)
	}
	parts := typedNumber.FindStringSubmatch(text)
	if parts == nil {
		return number{}, false
	}
	sign, currency, whole, fraction, exponent, percent := parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]
	whole = strings.ReplaceAll(whole, ",", "")
	if len(whole) > exactDigits {
		return number{}, false
	}
	if percent != "" {
		exponent = "e-2"
	}
	return number{digits: canonicalDigits(sign + whole + fraction + exponent), currency: currency}, true
}

// canonicalDigits rounds away the noise that binary arithmetic leaves, as in 0.30000000000000004. A long whole number keeps its digits.
func canonicalDigits(digits string) string {
	isLongAndWhole := len(digits) > exactDigits && !strings.ContainsAny(digits, ".eE")
	amount, err := strconv.ParseFloat(digits, 64)
	switch {
	case isLongAndWhole || err != nil:
		return digits
	case amount == 0:
		return "0" // and never -0
	}
	return strconv.FormatFloat(amount, 'g', exactDigits, 64)
}
