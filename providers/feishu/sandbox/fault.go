package sandbox

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Action is what a fault does to a request.
type Action string

// The actions. A timeout is HTTP 504, which comes at once unless the fault has a Delay.
const (
	Refuse        Action = "refuse"         // answers as to a caller without access, or with Code
	Outage        Action = "outage"         // answers HTTP 500 with JSON that has no code
	Throttle      Action = "throttle"       // answers as past the rate limit, asking for a wait of Delay
	CutOff        Action = "cut_off"        // carries the request out, and sends half of the answer
	Hang          Action = "hang"           // does nothing until the client gives up, Delay passes or Release is called
	TimeOutBefore Action = "timeout_before" // times out and applies nothing
	TimeOutAfter  Action = "timeout_after"  // applies the request and times out
	ApplyLate     Action = "apply_late"     // times out at once, and applies the request after Delay or on Release
	ShowLate      Action = "show_late"      // sends a message that cannot be read until Delay passes or Release is called
	Drop          Action = "drop"           // answers a write with success and applies nothing
	PageForEver   Action = "page_for_ever"  // always offers another page
)

var actions = []Action{Refuse, Outage, Throttle, CutOff, Hang, TimeOutBefore, TimeOutAfter, ApplyLate, ShowLate, Drop, PageForEver}

// Fault is a scripted misbehaviour.
//
// Each fault counts the requests to its endpoint by itself, from the time it is added.
// If several strike one request, the first that was added acts, and the Before of each of them runs.
type Fault struct {
	// Endpoint is the one whose requests it counts and strikes. The default is any.
	Endpoint Endpoint
	// Do may be left out if there is a Before.
	Do Action
	// From is the first request that it strikes, counting from 1.
	From int
	// Times is how many requests it strikes; 0 is all.
	Times int
	// Code and Status replace those of a refusal.
	Code, Status int
	// Delay is how long the action lasts, for those that say so.
	Delay input.Duration
	// Before runs ahead of each request that is struck, and may call the server's methods.
	Before func() `yaml:"-"`
}

// armedFault is a fault with its count of requests.
type armedFault struct {
	Fault
	seen int
}

// strikes counts a request to the endpoint, and reports whether it is one of those that the fault is for.
func (f *armedFault) strikes(endpoint Endpoint) bool {
	if f.Endpoint != AnyEndpoint && f.Endpoint != endpoint {
		return false
	}
	f.seen++
	started := f.seen >= f.From
	finished := f.Times > 0 && f.seen >= f.From+f.Times
	return started && !finished
}

// AddFault arms a fault.
func (s *Server) AddFault(f Fault) error {
	s.lock()
	defer s.unlock()
	return s.addFault(f)
}

func (s *Server) addFault(f Fault) error {
	f.Endpoint = Endpoint(strings.ToLower(string(f.Endpoint)))
	names := mapped(routes(), func(r route) string { return string(r.name) })
	if f.Endpoint != AnyEndpoint && !slices.Contains(names, string(f.Endpoint)) {
		return phrase.Errorf("no endpoint is called %q; the nearest is %q", f.Endpoint, input.Nearest(string(f.Endpoint), names))
	}
	onlyCallsBack := f.Do == "" && f.Before != nil
	if !onlyCallsBack && !slices.Contains(actions, f.Do) {
		return phrase.Errorf("a fault cannot do %q; use one of %v", f.Do, actions)
	}
	f.From = max(f.From, 1)
	s.faults = append(s.faults, &armedFault{Fault: f})
	return nil
}

// ClearFaults disarms every fault. The changes that faults have delayed stay delayed.
func (s *Server) ClearFaults() {
	s.lock()
	defer s.unlock()
	s.faults = nil
}

// Release applies the late requests, shows the late messages, and ends the hangs.
func (s *Server) Release() {
	s.lock()
	defer s.unlock()
	s.applyDelayed(func(delayedChange) bool { return true })
	close(s.released)
	s.released = make(chan struct{})
}
