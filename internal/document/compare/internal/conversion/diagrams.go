package conversion

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// diagramLanguages are the languages of the code blocks that importers draw.
var diagramLanguages = []string{"mermaid", "plantuml", "puml", "svg"}

// markDrawnDiagrams marks the drafted diagrams that were not kept as code.
func (r *Reading) markDrawnDiagrams() {
	if !slices.ContainsFunc(r.Draft, isDiagram) {
		return
	}
	keptAsCode := map[string]bool{}
	for _, block := range r.Stored {
		if block.Kind == document.Code {
			keptAsCode[document.NormalizeCode(block.String())] = true
		}
	}
	for n, block := range r.Draft {
		r.Draft[n].Drawn = isDiagram(block) && !keptAsCode[document.NormalizeCode(block.String())]
	}
}

func isDiagram(b Block) bool {
	return b.Kind == document.Code && slices.Contains(diagramLanguages, strings.ToLower(b.Source))
}
