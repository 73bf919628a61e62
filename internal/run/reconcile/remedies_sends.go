package reconcile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// addressOf returns the message, the person or the chat that a send names, or "".
func addressOf(call run.Call) string { return cmp.Or(call.ReplyTo, call.Who, call.Chat) }

// matchOfSends returns the best match for the failed send i among some later successful ones.
func (f *remedyFinder) matchOfSends(i int, later []int) Match {
	failed := f.calls[i]
	if holdsText(failed) && f.repeats[i].Succeeded {
		return Same
	}
	best, whole := Different, essenceOf(failed.Content)
	var parts []string
	for _, j := range later {
		success := f.withTextAsRead(f.calls[j])
		if !f.goToSamePlace(failed, success) {
			best = max(best, f.matchAtOtherAddress(i, j, success))
			continue
		}
		best = max(best, f.matchAtSameAddress(failed, success))
		if holdsText(success) && strings.Contains(whole, essenceOf(success.Content)) {
			parts = append(parts, success.Content)
		}
	}
	// A message that was too long may have been sent in parts.
	if len(parts) > 1 {
		best = max(best, matchOfTexts(failed.Content, strings.Join(parts, "\n")))
	}
	return best
}

// withTextAsRead gives a send whose text the log lacks the words of its message, if those were read.
func (f *remedyFinder) withTextAsRead(send run.Call) run.Call {
	if holdsText(send) || send.File != "" {
		return send
	}
	if m := f.Read(f.ProviderOf(send)).Find(send.Message).Value; m.Words.Known() {
		send.Content, send.Lossy, send.File = strings.Join(append([]string{m.Words.Value}, m.Links...), "\n"), false, m.File
	}
	return send
}

func (f *remedyFinder) goToSamePlace(failed, success run.Call) bool {
	read := f.Read(f.ProviderOf(failed))
	switch {
	case addressOf(failed) == "": // that may be why it was refused
		return true
	case failed.ReplyTo != "" && success.ReplyTo != "":
		return failed.ReplyTo == success.ReplyTo
	case read.Parties.Same(cmp.Or(failed.Who, failed.Chat), cmp.Or(success.Who, success.Chat)):
		return true
	}
	chat := askedChat(failed, read)
	return chat != "" && chat == chatOf(success, read)
}

func (f *remedyFinder) matchAtSameAddress(failed, success run.Call) Match {
	switch {
	case failed.File != "" && !success.Lossy:
		return sameIf(failed.File == success.File)
	case holdsText(failed) && holdsText(success):
		return matchOfTexts(failed.Content, success.Content)
	case holdsText(failed):
		return Perhaps
	}
	// What was to be sent is not known, but the arguments may still show that the later call is the retry.
	if haveSameValues(failed, success) || f.linksToSameDocuments(failed, success) || spellsOut(failed, success.Content) {
		return Same
	}
	return Perhaps
}

// spellsOut reports whether a call's arguments hold every line of a text, as a body of broken JSON does.
// Arguments that a shell filled in may have held much more.
func spellsOut(call run.Call, text string) bool {
	const fewestLetters = 8 // a shorter text could stand there by chance
	var args strings.Builder
	for _, value := range gjson.ParseBytes(call.Args).ForEach {
		args.WriteString(value.String())
	}
	if strings.ContainsAny(args.String(), "$`") || utf8.RuneCountInString(essenceOf(text)) < fewestLetters {
		return false
	}
	given := essenceOf(args.String())
	return !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return !strings.Contains(given, essenceOf(line)) })
}

func (f *remedyFinder) linksToSameDocuments(failed, success run.Call) bool {
	wanted, sent := f.e.Parse.DocumentLinks(failed.ArgLinks), slices.Concat(link.Find(success.Content), success.ArgLinks)
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(address string) bool { return !f.hasLink(sent, address) })
}

// matchAtOtherAddress tells a corrected address from a further recipient. success is call j, with its text as far as that is known.
func (f *remedyFinder) matchAtOtherAddress(i, j int, success run.Call) Match {
	failed := f.calls[i]
	isSameFile := failed.File != "" && failed.File == success.File
	// A text with other names or figures in it is meant for somebody else.
	isSameText := failed.File == "" && holdsText(failed) && holdsText(success) &&
		isShortenedOrExtended(failed.Content, success.Content) && matchOfTexts(failed.Content, success.Content) == Same
	if !isSameFile && !isSameText || f.areOneCall(i, j) {
		return Different
	}
	isSoundAddress := f.isSoundAddress(failed)
	isBroadcast := len(f.reachedWith[failed.Content+failed.File]) > 1
	switch {
	case isSoundAddress && (isBroadcast || f.ProviderOf(failed) != f.ProviderOf(success)):
		return Different
	case isSoundAddress || isBroadcast:
		return Perhaps
	}
	return Same
}

// areOneCall reports whether two sends were commands of one script. The agent then chose both addresses before it saw a refusal.
func (f *remedyFinder) areOneCall(i, j int) bool {
	return !slices.ContainsFunc(f.calls[i+1:j+1], func(call run.Call) bool { return !call.Inner })
}

// isSoundAddress reports whether a send's address needed no correction: another send reached it, or it was read back.
func (f *remedyFinder) isSoundAddress(send run.Call) bool {
	read := f.Read(f.ProviderOf(send))
	return f.reached[addressOf(send)] || read.Chats[askedChat(send, read)].Known()
}

var figure = regexp.MustCompile(`\d+(?:[.,]\d+)*`)

// matchOfTexts compares the text of a failed send with that of a later one.
func matchOfTexts(failed, success string) Match {
	hasWords := strings.ContainsFunc(failed, isLetterOrDigit)
	carriesMost := isShortenedOrExtended(failed, success) || hasWords && CarriesSameText(run.Call{Content: failed}, run.Call{Content: success})
	switch {
	case !carriesMost, swapsAny(plainLinks(failed), plainLinks(success)):
		return Different
	case swapsAny(figure.FindAllString(failed, -1), figure.FindAllString(success, -1)):
		return Perhaps // it may correct a figure, or be about the next order
	}
	return Same
}

// plainLinks returns the links of a text, each as [plainAddress] gives it.
func plainLinks(text string) []string {
	links := link.Find(text)
	for i, address := range links {
		links[i] = plainAddress(address)
	}
	return links
}

// swapsAny reports whether each of two lists has an item that the other lacks.
func swapsAny(a, b []string) bool {
	inA, inB := setOf(a), setOf(b)
	return slices.ContainsFunc(a, func(item string) bool { return !inB[item] }) &&
		slices.ContainsFunc(b, func(item string) bool { return !inA[item] })
}

func setOf(items []string) map[string]bool {
	set := map[string]bool{}
	for _, item := range items {
		set[item] = true
	}
	return set
}

// isShortenedOrExtended reports whether a later text is an earlier one with something added, or with less than half left out.
// Nothing in it has then been replaced.
func isShortenedOrExtended(earlier, later string) bool {
	was, is := essenceOf(earlier), essenceOf(later)
	if was == "" {
		return earlier == later
	}
	short, long := []rune(was), []rune(is)
	if len(short) > len(long) {
		short, long = long, short
	}
	return strings.Contains(is, was) || 2*len(short) > len(long) && isSubsequence(short, long)
}

func isSubsequence(short, long []rune) bool {
	for _, r := range long {
		if len(short) > 0 && short[0] == r {
			short = short[1:]
		}
	}
	return len(short) == 0
}
