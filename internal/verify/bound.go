package verify

import (
	"errors"
	"io/fs"
	"os"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// rival returns the document that the intent is bound to, if the target could be a second delivery of it.
// A draft on disk and the document made from it are not two deliveries, nor are a file and its new name.
func (r Request) rival(target evidence.Target) string {
	_, isToken := link.ParseOrToken(r.Bound)
	_, isWeb := link.Web(r.Bound)
	switch target.Provider {
	case evidence.Feishu:
		if isToken && !isWeb {
			return r.Bound
		}
	case evidence.Web:
		if isWeb {
			return r.Bound
		}
	case evidence.File:
		bound, err := os.Stat(r.Bound)
		given, _ := os.Stat(target.Address)
		if !isToken && !isWeb && !errors.Is(err, fs.ErrNotExist) && !os.SameFile(bound, given) {
			return r.Bound
		}
	}
	return ""
}
