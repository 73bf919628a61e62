package phrase

import "strings"

// failure is the error that [Errorf] returns.
type failure struct{ phrase Phrase }

// Errorf returns an error whose message is a phrase. Use it for every error that a user may be shown.
// An argument that is an error takes the verb %s, and is wrapped as %w would wrap it.
func Errorf(format string, args ...any) error {
	return &failure{phrase: Of(format, args...).WithPlainNumbers()}
}

func (f *failure) Error() string  { return f.phrase.String() }
func (f *failure) Phrase() Phrase { return f.phrase }

func (f *failure) Unwrap() []error {
	var wrapped []error
	for _, arg := range f.phrase.args {
		if err, ok := arg.(error); ok {
			wrapped = append(wrapped, err)
		}
	}
	return wrapped
}

// OfError returns the message of any error. One that is a [Phraser] gives its own.
// A library's text stays as it is, except for the errors that it wraps, as [errors.Join] does.
func OfError(err error) Phrase {
	if own, ok := err.(Phraser); ok {
		return own.Phrase()
	}
	var parts []any
	rest := err.Error()
	for _, inner := range wrappedBy(err) {
		if before, after, found := strings.Cut(rest, inner.Error()); found {
			parts, rest = append(parts, before, OfError(inner)), after
		}
	}
	parts = append(parts, rest)
	return concat(parts)
}

func wrappedBy(err error) []error {
	switch err := err.(type) { //nolint:errorlint // only this error is meant, not those inside it
	case interface{ Unwrap() []error }:
		return err.Unwrap()
	case interface{ Unwrap() error }:
		if inner := err.Unwrap(); inner != nil {
			return []error{inner}
		}
	}
	return nil
}
