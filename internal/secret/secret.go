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
	// pieces holds every stretch of a secret that gives it away, by its first bytes.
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
		if p.to-p.from == len(p.secret) {
			return fmt.Sprintf("[secret %s]", nameOf(p.secret))
		}
		return fmt.Sprintf("[secret %s %d:%d]", nameOf(p.secret), p.from, p.to)
	})
}

// sealStart is how every mark of [Set.Seal] begins.
const sealStart = "[secret "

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
		if !known || from > to || to > len(secret) {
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
	copied, run := 0, 0 // run counts the bytes of the alphabet that end at i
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
		copied = start + found.to - found.from
		i, run = copied-1, 0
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
		for p.to < len(p.secret) && p.to-p.from < len(text) && text[p.to-p.from] == p.secret[p.to] {
			p.to++
		}
		if p.to-p.from > longest.to-longest.from {
			longest, found = p, true
		}
	}
	return longest, found
}
