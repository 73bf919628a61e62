package cmd

import (
	"os"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"
)

// helpTexts returns every text of the help, also of the commands and flags that cobra adds.
func helpTexts() []string {
	root := newApp().root()
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	texts := []string{"Usage:", "Aliases:", "Examples:", "Available Commands:", "Flags:", "Global Flags:"}
	rewriteHelp(root, func(text string) string {
		if text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
		return text
	})
	return texts
}

func TestAllHelpHasItsChinese(t *testing.T) {
	source, err := os.ReadFile("../internal/phrase/zh/help.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var chinese map[string]string
	if err := yaml.Unmarshal(source, &chinese); err != nil {
		t.Fatal(err)
	}
	for _, text := range helpTexts() {
		if chinese[text] == "" {
			t.Errorf("internal/phrase/zh/help.yaml lacks %q", text)
		}
		delete(chinese, text)
	}
	for text := range chinese {
		t.Errorf("no help says %q", text)
	}
}
