package slack

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/memo"
)

// entry is a conversation or a person in one of Slack's listings.
type entry struct {
	id string
	// names are those that it goes by. That of a direct conversation is the other person's id.
	names []string
}

func (e entry) isCalled(name string) bool {
	return slices.ContainsFunc(e.names, func(own string) bool { return own != "" && strings.EqualFold(own, name) })
}

// directory finds conversations and people by name. It reads each listing at most once, and only when a name needs it.
type directory struct {
	client                  *client
	channels, direct, users func() ([]entry, error)
}

// newDirectory returns a directory that reads the list of channels only as far as these chats need.
func newDirectory(ctx context.Context, c *client, chats []string) *directory {
	return &directory{
		client:   c,
		channels: memo.Once(func() ([]entry, error) { return c.channels(ctx, chats) }),
		direct:   memo.Once(func() ([]entry, error) { return c.conversations(ctx, "im", nil) }),
		users:    memo.Once(func() ([]entry, error) { return c.users(ctx) }),
	}
}

// groupMentions holds the names that mention everybody, with the id that such a mention has.
var groupMentions = map[string]string{"@here": "!here", "@channel": "!channel", "@everyone": "!everyone"}

// isPerson reports whether a name can only be a person's.
func isPerson(name string) bool { return isID(personID, name) || strings.Contains(name, "@") }

// chat finds a conversation by its id, link or name. Slack also takes a person in place of a conversation.
func (d *directory) chat(ctx context.Context, name string) (evidence.Party, error) {
	if linked, _ := parseLink(name); linked.thread != "" {
		return evidence.Party{ID: linked.chat, IsChat: true, Thread: messageID(linked.chat, linked.thread)}, nil
	}
	if id := conversationIn(name); id != "" {
		return evidence.Party{ID: id, IsChat: true}, nil
	}
	if isPerson(name) {
		return d.person(ctx, name)
	}
	channels, err := d.channels()
	found := slices.IndexFunc(channels, func(e entry) bool { return e.isCalled(strings.TrimPrefix(name, "#")) })
	switch {
	case found >= 0: // no two channels have one name
		return evidence.Party{ID: channels[found].id, IsChat: true}, nil
	case err != nil:
		return evidence.Party{}, err
	}
	return evidence.Party{}, &evidence.Problem{Cause: evidence.Unlisted, Detail: name}
}

// person finds somebody by id, email address or name.
func (d *directory) person(ctx context.Context, name string) (evidence.Party, error) {
	bare := strings.TrimPrefix(name, "@")
	switch {
	case d.client.fault != nil: // an id needs no call, and would hide it
		return evidence.Party{}, d.client.fault
	case groupMentions[name] != "":
		return evidence.Party{ID: groupMentions[name]}, nil
	case isID(personID, bare):
		return evidence.Party{ID: bare}, nil
	case conversationIn(name) != "":
		return evidence.Party{ID: conversationIn(name), IsChat: true}, nil
	case strings.Contains(bare, "@"):
		return d.client.userByEmail(ctx, name)
	}
	users, err := d.users()
	if err != nil { // the part that was not read may hold a namesake
		return evidence.Party{}, err
	}
	called := slices.DeleteFunc(slices.Clone(users), func(e entry) bool { return !e.isCalled(bare) })
	switch len(called) {
	case 0:
		return evidence.Party{}, &evidence.Problem{Cause: evidence.Unlisted, Detail: name}
	case 1:
		return evidence.Party{ID: called[0].id}, nil
	}
	return evidence.Party{}, &evidence.Problem{Cause: evidence.Ambiguous, Detail: name}
}

var errNoDirectChat = &evidence.Problem{Cause: evidence.Unlisted, Detail: "the token is in no such direct conversation"}

// directChatWith returns the id of the token's own conversation with a person.
func (d *directory) directChatWith(person string) (string, error) {
	found, err := d.findDirect(func(e entry) bool { return e.isCalled(person) })
	return found.id, err
}

// otherSideOf returns the person with whom the token has a direct conversation.
func (d *directory) otherSideOf(chat string) ([]string, error) {
	found, err := d.findDirect(func(e entry) bool { return e.id == chat })
	return found.names, err
}

func (d *directory) findDirect(isIt func(entry) bool) (entry, error) {
	conversations, err := d.direct()
	if at := slices.IndexFunc(conversations, isIt); at >= 0 {
		return conversations[at], nil
	}
	if err != nil {
		return entry{}, err
	}
	return entry{}, errNoDirectChat
}

// channels lists the channels until it has met all that are wanted by name.
// A token that may list only one kind still finds those, and the error then names the scope for the rest.
func (c *client) channels(ctx context.Context, wanted []string) ([]entry, error) {
	unmet := slices.DeleteFunc(slices.Clone(wanted), func(name string) bool { return conversationIn(name) != "" || isPerson(name) })
	hasMetAll := func(page []entry) bool {
		for _, channel := range page {
			unmet = slices.DeleteFunc(unmet, func(name string) bool { return channel.isCalled(strings.TrimPrefix(name, "#")) })
		}
		return len(unmet) == 0
	}
	channels, err := c.conversations(ctx, "public_channel,private_channel", hasMetAll)
	if evidence.CauseOf(err) != evidence.NoScope {
		return channels, err
	}
	for _, kind := range []string{"public_channel", "private_channel"} {
		some, why := c.conversations(ctx, kind, hasMetAll)
		channels = append(channels, some...)
		if why != nil && evidence.CauseOf(why) != evidence.NoScope {
			return channels, why
		}
		if len(unmet) == 0 {
			break
		}
	}
	return channels, err
}

func (c *client) conversations(ctx context.Context, kinds string, isEnough func([]entry) bool) ([]entry, error) {
	read := func(item gjson.Result) entry {
		name := item.Get("name").Str
		if item.Get("is_im").Bool() {
			name = item.Get("user").Str
		}
		return entry{id: item.Get("id").Str, names: []string{name}}
	}
	form := url.Values{"types": {kinds}}
	return listing[entry]{method: methodConversations, form: form, key: "channels", read: read, isEnough: isEnough}.all(ctx, c)
}

func (c *client) users(ctx context.Context) ([]entry, error) {
	read := func(item gjson.Result) entry {
		if item.Get("deleted").Bool() {
			return entry{}
		}
		names := []string{item.Get("name").Str, item.Get("profile.display_name").Str, item.Get("profile.real_name").Str}
		return entry{id: item.Get("id").Str, names: names}
	}
	return listing[entry]{method: methodUsers, form: url.Values{}, key: "members", read: read}.all(ctx, c)
}

func (c *client) userByEmail(ctx context.Context, email string) (evidence.Party, error) {
	answer, err := c.call(ctx, methodUserByEmail, url.Values{"email": {email}})
	id := gjson.GetBytes(answer.Body, "user.id").Str
	if err == nil && id == "" {
		err = &evidence.Problem{Cause: evidence.Inconsistent, Detail: "an answer lacks its user"}
	}
	return evidence.Party{ID: id}, err
}
