package blocks

import (
	"fmt"
	"strings"
	"testing"
)

const paragraph = `<p id="a">A</p>`

func TestADocumentIsFoundByAnyOfItsNames(t *testing.T) {
	var m Memory
	m.Show([]string{"https://a.example/wiki/node?from=x", "id"}, paragraph, View{Whole: true})
	for _, name := range []string{"node", "id", "https://a.example/docx/id#top"} {
		if got := m.ToChange(name).Select("a", "a").Text(); got != paragraph {
			t.Errorf("%s has %q", name, got)
		}
	}
}

func TestOnlySoundXMLIsRemembered(t *testing.T) {
	tooDeep := strings.Repeat("<div>", 2*maxDepth) + paragraph + strings.Repeat("</div>", 2*maxDepth)
	for _, text := range []string{"words " + paragraph, paragraph + " words", "<div>" + paragraph, paragraph + "</div>", tooDeep} {
		var m Memory
		m.Show([]string{"id"}, text, View{Whole: true})
		if got := m.ToChange("id").Select("a", "a").Text(); got != "" {
			t.Errorf("%.40q gives %q", text, got)
		}
	}
}

func TestTheOldestDocumentsMakeRoom(t *testing.T) {
	var m Memory
	for n := range maxDocuments + 1 {
		m.Show([]string{fmt.Sprint(n)}, paragraph, View{Whole: true})
	}
	if m.find([]string{"0"}) != nil || m.find([]string{"1"}) == nil {
		t.Errorf("it holds %d documents", len(m.documents))
	}
}
