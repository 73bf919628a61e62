package notion

import (
	"net/url"
	"path"
	"strings"
	"testing"
)

func TestAddresses(t *testing.T) {
	expand := strings.NewReplacer("DASHED", thePage.dashed(), "UPPER", strings.ToUpper(string(thePage)), "ID", string(thePage),
		"OTHER", string(idOf(2))).Replace
	for address, want := range map[string]string{
		"https://www.notion.so/acme/Q3-Plan-ID?pvs=4#OTHER": "ID",
		"https://app.notion.com/p/ID":                       "ID",
		"https://acme.notion.site/Cafe-UPPER/":              "ID",
		"notion.so/DASHED":                                  "ID",
		"https://www.notion.so/OTHER?v=OTHER&p=ID":          "ID",
		"DASHED":                                 "ID",
		"collection://DASHED":                    "data_source/ID",
		"notion:data_source/collection:%2F%2FID": "data_source/ID",
		"notion:page/DASHED":                     "page/ID",
		"https://www.notion.so/pricing":          "",
		"https://www.notion.so/aID":              "",
		"https://www.notion.so.example.org/ID":   "",
		"https://www.notion.so@example.org/ID":   "",
		"https://example.org/ID":                 "",
		"notion:page/7":                          "",
	} {
		if ref, ok := parseRecords(expand(address)); ok != (want != "") || ref.ID != expand(want) {
			t.Errorf("%s gives %+v, %t; want %q", address, ref, ok, want)
		}
	}
}

func FuzzParseRecords(f *testing.F) {
	f.Add("collection://" + thePage.dashed())
	f.Add("notion:page/" + url.PathEscape(thePage.link()))
	f.Fuzz(func(t *testing.T, address string) {
		if ref, ok := parseRecords(address); ok && parseID(path.Base(ref.ID)) == "" {
			t.Errorf("%q gives %+v, which holds no id", address, ref)
		}
	})
}
