// Package migrate reads what earlier releases saved, where a later format has taken its place.
package migrate

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
	"github.com/acceptcheck/acceptcheck/providers/file"
)

// evidenceV1 is version 1 of saved evidence. It is about one document, and holds Feishu's sharing as it was read.
type evidenceV1 struct {
	Now    time.Time
	Target struct {
		Provider, Address, ID string
		ReadAs                string `json:"read_as"`
	}
	Document evidence.Fact[evidence.Snapshot]
	Meta     evidence.Fact[evidence.Meta]
	Node     evidence.Fact[nodeV1]
	Siblings evidence.Fact[[]evidence.Entry]
	Bound    string
	Others   map[string]evidence.Fact[evidence.Meta]
	Resolved map[string]evidence.Fact[string]
	Sharing  access.Sharing
	Parties  map[string]evidence.Fact[access.Party]
	Messages struct {
		Since          time.Time
		Chats, Threads map[string]evidence.Fact[[]messageV1]
		Sent           map[string]evidence.Fact[messageV1]
		ReadBy         map[string]evidence.Fact[[]string] `json:"read_by"`
	} `json:"talk"`
	Sources  evidence.Sources
	APICalls int `json:"api_calls"`
}

// nodeV1 is a wiki page.
type nodeV1 struct{ Token, Parent string }

func (n nodeV1) upgrade() evidence.Node { return evidence.Node{ID: n.Token, Parent: n.Parent} }

// messageV1 is a message, whose words version 1 did not keep. Stub says that the service gave a placeholder for them.
type messageV1 struct {
	evidence.Message
	Stub bool
}

// EvidenceV1 reads version 1 of saved evidence.
func EvidenceV1(saved []byte) (*evidence.Evidence, error) {
	var old evidenceV1
	if err := json.Unmarshal(saved, &old); err != nil {
		return nil, err
	}
	facts := &access.Facts{Sharing: old.Sharing, Parties: old.Parties, AsUser: old.Target.ReadAs == "user"}
	facts.Owner = evidence.Convert(old.Meta, func(meta evidence.Meta) string { return meta.Owner })
	e := &evidence.Evidence{
		Version:  evidence.Version,
		Now:      old.Now,
		Sources:  old.Sources,
		APICalls: old.APICalls,
		Others:   byRef(old.Others),
		Resolved: byRef(old.Resolved),
		Messages: map[string]*evidence.Messages{feishu.Name: old.messages(facts)},
	}
	if old.Target.Address != "" {
		e.Documents = []*evidence.Document{old.document(facts)}
	}
	if old.Siblings.Asked() {
		e.Children = map[string]evidence.Fact[[]evidence.Entry]{evidence.AnyParent: old.Siblings}
	}
	if old.Bound != "" {
		e.Bound = []evidence.Ref{{Provider: old.Target.Provider, Kind: evidence.KindDocument, ID: old.Bound}}
	}
	return e, nil
}

func (old *evidenceV1) document(facts *access.Facts) *evidence.Document {
	target := old.Target
	d := &evidence.Document{
		Ref:     evidence.Ref{Provider: target.Provider, Kind: evidence.KindDocument, ID: target.Address},
		Address: target.Address,
		ID:      target.Address,
		ReadAs:  target.ReadAs,
		Content: old.Document,
		Meta:    old.Meta,
	}
	if target.Provider != (file.Provider{}).Name() {
		d.Losses = document.Converted
	}
	if target.Provider != feishu.Name {
		return d
	}
	d.Ref, _ = feishu.Parse(target.Address) // it was parsed once before it was saved
	d.ID = target.ID
	d.Exposure = facts.Exposure(old.Node.State)
	d.People = evidence.Parties{}
	d.Node = evidence.Convert(old.Node, nodeV1.upgrade)
	if old.Sharing.Collaborators.Asked() {
		d.AnybodyElse = new(facts.AnybodyElse())
	}
	// Version 1 does not say who was a reader, so the question is answered for everybody who was looked up.
	for _, name := range slices.Sorted(maps.Keys(old.Parties)) {
		d.People[name] = facts.Person(name)
		for level := evidence.View; level <= evidence.Manage; level++ {
			reader := evidence.Reader{Who: name, Can: level}
			d.Readers = append(d.Readers, evidence.ReaderAccess{Reader: reader, Access: facts.For(reader)})
		}
	}
	return d
}

func (old *evidenceV1) messages(facts *access.Facts) *evidence.Messages {
	listing := func(messages []messageV1) (upgraded []evidence.Message) {
		for _, m := range messages {
			upgraded = append(upgraded, m.upgrade())
		}
		return upgraded
	}
	holders := func(grants []access.Grant) (ids []string) {
		for _, grant := range grants {
			ids = append(ids, grant.Holder)
		}
		return ids
	}
	return &evidence.Messages{
		Since:   old.Messages.Since,
		Parties: facts.People(),
		Chats:   convertEach(old.Messages.Chats, listing),
		Threads: convertEach(old.Messages.Threads, listing),
		Sent:    convertEach(old.Messages.Sent, messageV1.upgrade),
		Members: convertEach(old.Sharing.Rosters, holders),
		ReadBy:  old.Messages.ReadBy,
	}
}

func (m messageV1) upgrade() evidence.Message {
	if m.Stub {
		m.Words = evidence.Failed[string](&evidence.Problem{Cause: evidence.Unsupported, Detail: "a card came back as a placeholder"})
	}
	return m.Message
}

// byRef keys facts by their refs, where version 1 has Feishu's tokens.
func byRef[T any](byToken map[string]evidence.Fact[T]) map[string]evidence.Fact[T] {
	facts := map[string]evidence.Fact[T]{}
	for token, fact := range byToken {
		facts[evidence.Ref{Provider: feishu.Name, ID: token}.Key()] = fact
	}
	return facts
}

func convertEach[Old, New any](old map[string]evidence.Fact[Old], to func(Old) New) map[string]evidence.Fact[New] {
	facts := map[string]evidence.Fact[New]{}
	for key, fact := range old {
		facts[key] = evidence.Convert(fact, to)
	}
	return facts
}
