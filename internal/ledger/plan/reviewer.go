package plan

import (
	"encoding/json"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/signing"
)

// Reviewer is who must accept an item. The zero value stands for anybody but the submitter.
type Reviewer struct {
	Name string
	// Key, if it is not nil, must have signed a review for that to count.
	Key *signing.PublicKey
}

// UnmarshalYAML reads a name, or a name and a key.
func (r *Reviewer) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return node.Decode(&r.Name)
	}
	var written struct{ Name, Key string }
	if err := node.Decode(&written); err != nil {
		return err
	}
	key, err := signing.ParsePublicKey(written.Key)
	if err != nil {
		return input.Invalid(node, phrase.Of("the key of %s: %s", written.Name, err))
	}
	*r = Reviewer{Name: written.Name, Key: key}
	return nil
}

// MarshalJSON writes what the plan's digest covers. A name alone stays a string, as in the digests that ledgers hold.
func (r Reviewer) MarshalJSON() ([]byte, error) {
	if r.Key == nil {
		return json.Marshal(r.Name)
	}
	return json.Marshal([]string{r.Name, r.Key.Fingerprint()})
}

// allows reports whether a review may be made in that name.
func (r Reviewer) allows(name string) bool { return r.Name == "" || isSamePerson(r.Name, name) }

func isSamePerson(a, b string) bool { return document.Fold(a) == document.Fold(b) }
