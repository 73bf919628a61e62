package sandbox

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document/markup"
)

const (
	textMessage = "text"
	postMessage = "post"
	cardMessage = "interactive"
	everyone    = "all"
)

type message struct {
	id, kind     string
	chat, sender *party
	at           time.Time
	// content is JSON, as it reads back; a card's is as it was sent.
	content          string
	mentions, readBy []*party
	root             *message
	thread           string
	recalled, unseen bool
}

func (s *Server) addMessage(to *party, m Message, root *message) (*message, error) {
	sender, senderErr := s.findParty(cmp.Or(m.From, AppOpenID), user)
	mentions, mentionErr := s.findParties(m.Mentions, user)
	readBy, readErr := s.findParties(m.ReadBy, user)
	if err := cmp.Or(senderErr, mentionErr, readErr); err != nil {
		return nil, err
	}
	added := &message{
		id: cmp.Or(m.ID, s.ids.next(messageStyle)), kind: cmp.Or(m.Type, textMessage), chat: to, sender: sender,
		at: time.Now().Add(-time.Duration(m.Age)), readBy: readBy, root: root, recalled: m.Recalled,
	}
	s.ids.reserve(added.id)
	if s.messages[added.id] != nil {
		return nil, fmt.Errorf("%q is used twice; give each message its own id", added.id)
	}
	keys := mapped(mentions, func(p *party) string { return added.mention(p) + " " })
	if err := s.setContent(added, cmp.Or(m.Content, encode(object{"text": strings.Join(keys, "") + m.Text}))); err != nil {
		return nil, fmt.Errorf("the content of a message is not the JSON of a %s: %w", added.kind, err)
	}
	if root != nil {
		added.thread = s.threadOf(root)
	}
	s.deliver(added)
	for _, reply := range m.Replies {
		if _, err := s.addMessage(to, reply, cmp.Or(root, added)); err != nil {
			return nil, err
		}
	}
	return added, nil
}

// threadOf returns the id of the thread that the message is the root of, starting one if need be.
func (s *Server) threadOf(root *message) string {
	root.thread = s.ids.orFrom(root.thread, threadStyle, root.id)
	return root.thread
}

func (s *Server) deliver(m *message) {
	s.messages[m.id] = m
	at := len(m.chat.messages)
	for at > 0 && m.chat.messages[at-1].at.After(m.at) {
		at--
	}
	m.chat.messages = slices.Insert(m.chat.messages, at, m)
}

// mention notes that p is mentioned, and returns the key that stands for it in the content.
func (m *message) mention(p *party) string {
	if !slices.Contains(m.mentions, p) {
		m.mentions = append(m.mentions, p)
	}
	return fmt.Sprint("@_user_", slices.Index(m.mentions, p)+1)
}

// keyFor is what a mention of an id reads back as. An unknown id mentions nobody.
func (s *Server) keyFor(m *message, id string) string {
	if p := s.partyByID(id, user); p != nil {
		return m.mention(p)
	}
	return either(id == everyone, "@_all", "@")
}

var mentionTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<at (?:user_id|id|email)=\\?["']?([^"'\\ >]+)[^>]*>[^<]*</at>`)
})

func (s *Server) replaceMentions(m *message, text string) string {
	return mentionTag().ReplaceAllStringFunc(text, func(tag string) string {
		return s.keyFor(m, mentionTag().FindStringSubmatch(tag)[1])
	})
}

// setContent stores content that was sent in the form in which it reads back.
func (s *Server) setContent(m *message, sent string) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(sent), &fields); err != nil {
		return err
	}
	switch m.content = sent; m.kind {
	case textMessage:
		var text string
		if json.Unmarshal(fields["text"], &text) != nil || text == "" {
			return errors.New("it has no text")
		}
		m.content = encode(object{"text": s.replaceMentions(m, text)})
	case postMessage:
		body := json.RawMessage(sent)
		if fields["content"] == nil && len(fields) > 0 { // the locale wrapper does not come back
			body = fields[slices.Max(slices.Collect(maps.Keys(fields)))]
		}
		return s.setPost(m, body)
	case cardMessage:
		var card any
		_ = json.Unmarshal([]byte(sent), &card) // it was read above
		s.replaceMentions(m, encode(card))      // only to note them
	}
	return nil
}

type postNode struct {
	Tag      string `json:"tag"`
	Text     string `json:"text,omitempty"`
	Href     string `json:"href,omitempty"`
	UserID   string `json:"user_id,omitempty"`
	ImageKey string `json:"image_key,omitempty"`
}

func (s *Server) setPost(m *message, body json.RawMessage) error {
	var post struct {
		Title   string
		Content [][]postNode
	}
	if json.Unmarshal(body, &post) != nil || len(post.Content) == 0 {
		return errors.New("it has no lines of nodes")
	}
	for i, line := range post.Content {
		post.Content[i] = []postNode{}
		for _, node := range line {
			nodes := []postNode{node}
			switch node.Tag {
			case "at":
				nodes[0].UserID = s.keyFor(m, node.UserID)
			case "md":
				var err error
				if nodes, err = markdownNodes(s.replaceMentions(m, node.Text)); err != nil {
					return err
				}
			}
			post.Content[i] = append(post.Content[i], nodes...)
		}
	}
	m.content = encode(object{"title": post.Title, "content": post.Content})
	return nil
}

// markdownNodes rewrites an md node, which never reads back as one, into text and links.
func markdownNodes(text string) (nodes []postNode, err error) {
	parsed, err := markup.Parse(text)
	for _, block := range parsed.Blocks {
		for text := range block.Texts() {
			for _, span := range text {
				nodes = append(nodes, postNode{Tag: either(span.Link == "", "text", "a"), Text: span.Text, Href: span.Link})
			}
			nodes = append(nodes, postNode{Tag: "text", Text: "\n"})
		}
	}
	return nodes, err
}

// encode writes plain data as JSON, leaving < and & as they are.
func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSuffix(text.String(), "\n")
}
