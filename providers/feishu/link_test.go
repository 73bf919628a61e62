package feishu

import (
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

func TestParse(t *testing.T) {
	for address, want := range map[string]evidence.Ref{
		"https://acme.feishu.cn/docx/" + docID + "?from=x#share-1": refTo(evidence.KindDocument, docID),
		" https://acme.sg.larksuite.com/wiki/" + docID + "/ ":      refTo(evidence.KindPage, docID),
		"acme.feishu.cn/docx/" + docID:                             refTo(evidence.KindDocument, docID),
		"https://feishu.cn/drive/folder/short":                     refTo(evidence.KindFolder, "short"),
		"https://acme.feishu.cn/sheets/" + docID:                   refTo("sheets", docID),
		"https://docs.private.example/docx/" + docID:               refTo(evidence.KindDocument, docID),
		"https://acme.feishu.cn/wiki/settings/7001":                refTo(otherPage, ""),
		docID: refTo("", docID),

		"https://en.wikipedia.org/wiki/Antidisestablishmentarianis": {},
		"https://acme.feishu.cn@other.example/docx/" + docID:        {},
		"ftp://acme.feishu.cn/docx/" + docID:                        {},
	} {
		got, ok := Parse(address)
		if !ok {
			got = evidence.Ref{}
		}
		if got != want {
			t.Errorf("%s is %v, want %v", address, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("https://acme.feishu.cn/docx/" + docID)
	f.Fuzz(func(t *testing.T, address string) {
		if ref, ok := Parse(address); ok && strings.ContainsAny(ref.ID, "/?#%.") {
			t.Errorf("the token %q could leave its path", ref.ID)
		}
	})
}
