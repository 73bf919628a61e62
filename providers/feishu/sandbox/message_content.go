package sandbox

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// setContent stores content that was sent in the form in which it reads back.
func (s *Server) setContent(m *message, sent string) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(sent), &fields); err != nil {
		return err
	}
	m.content = sent
	switch m.kind {
	case textMessage:
		return s.setText(m, fields["text"])
	case postMessage:
		return s.setPost(m, withoutLocale(sent, fields))
	case cardMessage:
		return s.noteCardMentions(m, sent)
	}
	return nil
}

func (s *Server) setText(m *message, field json.RawMessage) error {
	var text string
	if json.Unmarshal(field, &text) != nil || text == "" {
		return phrase.Errorf("it has no text")
	}
	m.content = encode(object{"text": s.replaceMentions(m, text)})
	return nil
}

func fileContent(key, name string) string {
	return encode(object{"file_key": key, "file_name": name})
}

// withoutLocale takes a post out of its wrapper, such as {"zh_cn": ...}, which does not read back.
// Of several languages it takes the last in the alphabet, so Chinese before English.
func withoutLocale(sent string, fields map[string]json.RawMessage) json.RawMessage {
	if fields["content"] != nil || len(fields) == 0 {
		return json.RawMessage(sent)
	}
	locales := slices.Collect(maps.Keys(fields))
	return fields[slices.Max(locales)]
}

// postNode is a piece of one line of a post.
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
		return phrase.Errorf("it has no lines of nodes")
	}
	for i, line := range post.Content {
		stored, err := s.storedLine(m, line)
		if err != nil {
			return err
		}
		post.Content[i] = stored
	}
	m.content = encode(object{"title": post.Title, "content": post.Content})
	return nil
}

// storedLine returns a line of a post as it reads back: with keys for its mentions, and with no md node.
func (s *Server) storedLine(m *message, sent []postNode) ([]postNode, error) {
	stored := []postNode{}
	for _, node := range sent {
		if node.Tag == "at" {
			node.UserID = s.keyFor(m, node.UserID)
		}
		if node.Tag != "md" {
			stored = append(stored, node)
			continue
		}
		nodes, err := markdownNodes(s.replaceMentions(m, node.Text))
		if err != nil {
			return nil, err
		}
		stored = append(stored, nodes...)
	}
	return stored, nil
}

// markdownNodes rewrites Markdown into text and links.
func markdownNodes(markdown string) ([]postNode, error) {
	parsed, err := markup.Parse(markdown)
	if err != nil {
		return nil, err
	}
	var nodes []postNode
	for _, block := range parsed.Blocks {
		for text := range block.Texts() {
			for _, span := range text {
				nodes = append(nodes, spanNode(span.Text, span.Link))
			}
			nodes = append(nodes, spanNode("\n", ""))
		}
	}
	return nodes, nil
}

func spanNode(text, link string) postNode {
	if link == "" {
		return postNode{Tag: "text", Text: text}
	}
	return postNode{Tag: "a", Text: text, Href: link}
}

// The tags that mention one person and several. Inside a card's JSON their quotes are escaped.
var (
	mentionTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<at (?:user_id|id|email)=\\?["']?([^"'\\ >]+)[^>]*>[^<]*</at>`)
	})
	mentionListTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<at ids=\\?["']?([^"'\\ >]+)`)
	})
)

// noteCardMentions notes who a card mentions. Its content stays as it was sent.
func (s *Server) noteCardMentions(m *message, sent string) error {
	var card object
	if err := json.Unmarshal([]byte(sent), &card); err != nil {
		return err
	}
	text := encode(card) // the client may have written < as an escape
	s.replaceMentions(m, text)
	if !s.hasQuirk(ListsCardMentions) {
		return nil
	}
	for _, tag := range mentionListTag().FindAllStringSubmatch(text, -1) {
		for id := range strings.SplitSeq(tag[1], ",") {
			s.keyFor(m, id)
		}
	}
	return nil
}

// replaceMentions notes who the text mentions, and returns it with a key in place of each tag.
func (s *Server) replaceMentions(m *message, text string) string {
	return mentionTag().ReplaceAllStringFunc(text, func(tag string) string {
		id := mentionTag().FindStringSubmatch(tag)[1]
		return s.keyFor(m, id)
	})
}

// keyFor notes a mention of an id, and returns what it reads back as. An unknown id mentions nobody.
func (s *Server) keyFor(m *message, id string) string {
	if id == "all" {
		return "@_all"
	}
	if p := s.partyByID(id, user); p != nil {
		return m.mention(p)
	}
	return "@"
}

// mention notes that p is mentioned, and returns the key that stands for it in the content.
func (m *message) mention(p *party) string {
	if !slices.Contains(m.mentions, p) {
		m.mentions = append(m.mentions, p)
	}
	return fmt.Sprint("@_user_", slices.Index(m.mentions, p)+1)
}

// encode writes an object as JSON, leaving < and & as they are.
func encode(value object) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it holds plain data
	return strings.TrimSuffix(text.String(), "\n")
}
