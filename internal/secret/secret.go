// Package secret keeps credentials out of everything that acceptcheck shows or stores.
//
// Checks judge the whole text, secrets included. A secret is taken out when the text is
// about to be shown, before it is shortened or escaped: afterwards it could not be found.
package secret

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Mask stands in the place of a secret.
const Mask = "[secret]"

// IsMasked reports whether a secret was taken out of text, by [Set.Hide] or by [Set.Seal].
func IsMasked(text string) bool { return strings.Contains(text, strings.TrimSuffix(Mask, "]")) }

const (
	// shortest keeps a placeholder such as "x" from blanking out half a report.
	shortest = 8
	// pieceLength is how many consecutive bytes of a secret count as the secret.
	pieceLength = 12
)

// Set holds the secrets that acceptcheck was given, or was issued. It is safe for concurrent use.
// The zero value and nil hold none.
type Set struct {
	mu sync.RWMutex
	// pieces holds every stretch of a secret that is just long enough to give it away, by its first [shortest] bytes.
	pieces map[string][]piece
	// byName holds the secrets by the names that [Set.Seal] gives them.
	byName map[string]string
	// alphabet holds the bytes that secrets are made of. Most text is passed over by it alone.
	alphabet [256]bool
}

// piece is the stretch secret[from:to].
type piece struct {
	secret   string
	from, to int
}

func (p piece) length() int { return p.to - p.from }

// Add puts secrets in the set. One that is too short to be real is left out.
func (s *Set) Add(secrets ...string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pieces == nil {
		s.pieces, s.byName = map[string][]piece{}, map[string]string{}
	}
	for _, secret := range secrets {
		if len(secret) < shortest || s.byName[nameOf(secret)] == secret {
			continue
		}
		s.byName[nameOf(secret)] = secret
		length := min(pieceLength, len(secret))
		for from := 0; from+length <= len(secret); from++ {
			start := secret[from : from+shortest]
			s.pieces[start] = append(s.pieces[start], piece{secret: secret, from: from, to: from + length})
		}
		for _, b := range []byte(secret) {
			s.alphabet[b] = true
		}
	}
}

// IsIn reports whether text holds one of the secrets whole. A part is not enough, since one vendor's keys all begin alike.
func (s *Set) IsIn(text string) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, secret := range s.byName {
		if strings.Contains(text, secret) {
			return true
		}
	}
	return false
}

// nameOf returns the start of a secret's digest, which is enough to tell it from the others.
func nameOf(secret string) string {
	digest := sha256.Sum256([]byte(secret))
	return fmt.Sprintf("%x", digest[:4])
}

// Hide returns text as it may be shown: without the set's secrets, and without the passwords and tokens in its links.
func (s *Set) Hide(text string) string {
	return maskLinks(s.replace(text, func(piece) string { return Mask }))
}

// Seal returns text as it may be stored. Each secret becomes a mark that [Set.Unseal] turns back,
// given the same secret, so that a stored text still equals the document that it came from.
func (s *Set) Seal(text string) string {
	return s.replace(text, func(p piece) string {
		if p.length() == len(p.secret) {
			return fmt.Sprintf("[secret %s]", nameOf(p.secret))
		}
		return fmt.Sprintf("[secret %s %d:%d]", nameOf(p.secret), p.from, p.to)
	})
}

// sealStart is how every mark of [Set.Seal] begins.
const sealStart = "[secret "

// sealMark matches a mark. Its groups are the secret's name and, for a part of one, the bounds.
var sealMark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[secret ([0-9a-f]{8})(?: (\d{1,6}):(\d{1,6}))?\]`) })

// Unseal undoes [Set.Seal]. The mark of a secret that the set lacks stays as it is.
func (s *Set) Unseal(text string) string {
	if s == nil || !strings.Contains(text, sealStart) {
		return text
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	return sealMark().ReplaceAllStringFunc(text, func(mark string) string {
		parts := sealMark().FindStringSubmatch(mark)
		secret, known := s.byName[parts[1]]
		from, to := 0, len(secret)
		if parts[2] != "" {
			// The pattern admits only short numbers.
			from, _ = strconv.Atoi(parts[2])
			to, _ = strconv.Atoi(parts[3])
		}
		isWithin := from <= to && to <= len(secret)
		if !known || !isWithin {
			return mark
		}
		return secret[from:to]
	})
}

// replace puts what with returns in the place of every stretch of text that gives a secret away.
func (s *Set) replace(text string, with func(piece) string) string {
	if s == nil {
		return text
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	var out strings.Builder
	copied := 0 // how much of the text has been dealt with
	run := 0    // how many bytes in a row, up to i, could be part of a secret
	for i := 0; i < len(text); i++ {
		run++
		if !s.alphabet[text[i]] {
			run = 0
		}
		if run < shortest {
			continue
		}
		start := i + 1 - shortest
		found, ok := s.longestAt(text[start:])
		if !ok {
			continue
		}
		out.WriteString(text[copied:start])
		out.WriteString(with(found))
		copied = start + found.length()
		i, run = copied-1, 0 // go on after it
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// longestAt returns the longest stretch of a secret that text starts with, if that is enough to give it away.
func (s *Set) longestAt(text string) (longest piece, found bool) {
	for _, p := range s.pieces[text[:shortest]] {
		if !strings.HasPrefix(text, p.secret[p.from:p.to]) {
			continue
		}
		p.to += commonPrefix(text[p.length():], p.secret[p.to:])
		if p.length() > longest.length() {
			longest, found = p, true
		}
	}
	return longest, found
}

func commonPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
