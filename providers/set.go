package providers

import (
	"context"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Set is the providers that a program has.
type Set struct {
	// Platforms are those whose objects a log or a reply may name. The first messenger among them is the usual one.
	Platforms []Provider
	// Others read only what the user names, such as a file or a web page. A log could name anything.
	Others []Provider
}

func (s Set) all() []Provider { return slices.Concat(s.Platforms, s.Others) }

// Parse recognises the link or id of an object on a platform. It is an [evidence.Parser].
// A bare id may have the shape of two platforms' ids. One that can tell what it names goes before one that only guesses.
func (s Set) Parse(address string) (guess evidence.Ref, ok bool) {
	for _, p := range s.Platforms {
		ref, recognised := p.Parse(address)
		switch {
		case !recognised || ref.ID == "":
		case ref.Kind != "":
			return ref, true
		case !ok:
			guess, ok = ref, true
		}
	}
	return guess, ok
}

// ParseGiven recognises an address that the user gave. A provider that can tell what it names goes before one that only guesses.
func (s Set) ParseGiven(address string) (guess evidence.Ref, ok bool) {
	for _, p := range s.all() {
		ref, recognised := p.Parse(address)
		if recognised && ref.Kind != "" {
			return ref, true
		}
		if recognised && !ok {
			guess, ok = ref, true
		}
	}
	return guess, ok
}

// ParseRecords recognises an address that could hold records, with any provider. It is an [evidence.Parser].
func (s Set) ParseRecords(address string) (evidence.Ref, bool) {
	for _, p := range s.all() {
		if reader, ok := p.(RecordReader); ok {
			if ref, ok := reader.ParseRecords(address); ok {
				return ref, true
			}
		}
	}
	return evidence.Ref{}, false
}

// IsPlatform reports whether the provider of that name is among the platforms.
func (s Set) IsPlatform(name string) bool {
	return slices.ContainsFunc(s.Platforms, func(p Provider) bool { return p.Name() == name })
}

// StartSession returns the set for one round of reads.
func (s Set) StartSession(scope Scope) Set {
	start := func(all []Provider) []Provider {
		started := slices.Clone(all)
		for i, p := range all {
			if starter, ok := p.(SessionStarter); ok {
				started[i] = starter.StartSession(scope)
			}
		}
		return started
	}
	return Set{Platforms: start(s.Platforms), Others: start(s.Others)}
}

// Find returns the provider of that name as an Ability, such as [Lister]. The error is the problem to record if there is none.
func Find[Ability any](s Set, name string) (Ability, error) {
	for _, p := range s.all() {
		if able, ok := p.(Ability); ok && p.Name() == name {
			return able, nil
		}
	}
	var none Ability
	return none, &evidence.Problem{Cause: evidence.Unsupported, Detail: name}
}

// Read reads a document through its provider.
func (s Set) Read(ctx context.Context, ref evidence.Ref, want Want) evidence.Document {
	p, err := Find[Provider](s, ref.Provider)
	if err != nil {
		return evidence.Document{Ref: ref, Content: evidence.Failed[evidence.Snapshot](err)}
	}
	return p.Read(ctx, ref, want)
}

// UsualMessenger returns the name of the provider that reads a chat when nothing says which does. It is empty if none can.
func (s Set) UsualMessenger() string {
	for _, p := range s.StartSession(Scope{}).Platforms {
		if _, ok := p.(Messenger); ok {
			return p.Name()
		}
	}
	return ""
}

// Dialects returns, by name, the platforms that write chats and messages in a way of their own.
func (s Set) Dialects() map[string]evidence.Dialect {
	dialects := map[string]evidence.Dialect{}
	for _, p := range s.Platforms {
		if dialect, ok := p.(evidence.Dialect); ok {
			dialects[p.Name()] = dialect
		}
	}
	return dialects
}
