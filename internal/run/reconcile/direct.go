package reconcile

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// isDirectChatOf reports whether a chat is a direct one with a person, and whether the evidence tells.
// sender is the id of whoever sent a message there, if that is known.
func isDirectChatOf(read *evidence.Messages, chat, person, sender string) (isTheirs, isKnown bool) {
	members, party := read.Members[chat], read.Parties[person]
	switch {
	case party.Value.IsChat: // the log called a chat a person
		return false, false
	case slices.Contains(read.Groups, chat), len(members.Value) > 1:
		return false, true
	case !members.Known() || len(members.Value) == 0 || !party.Known():
		return false, false
	case members.Value[0] == party.Value.ID:
		return true, true
	}
	// Whoever reads with the recipient's own token sees the sender on the other side.
	return false, members.Value[0] != sender
}

// ownDirectChat returns the id of the reading identity's direct chat with a person, or "" if none is known.
// A tool that sends as somebody else has another chat with them, so this one cannot show that its message is missing.
func ownDirectChat(read *evidence.Messages, person string) string {
	return read.DirectChats[read.Parties[person].Value.ID]
}

// checkRecipient makes sure that a direct message stands in its recipient's chat.
// A service that never tells who is in a direct chat leaves the message as it is, but an outage must not hide a group.
func checkRecipient(s *Send, read *evidence.Messages, person string) {
	isTheirs, isKnown := isDirectChatOf(read, s.Message.Chat, person, s.Message.Sender)
	if isKnown {
		if !isTheirs {
			s.Fate = Misplaced
		}
		return
	}
	for _, why := range []*evidence.Problem{read.Members[s.Message.Chat].Problem, read.Parties[person].Problem} {
		if why != nil && why.Passing() {
			s.Fate, s.Problem = Unseen, why
		}
	}
}
