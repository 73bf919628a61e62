package hook

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
)

const (
	// maxTries is how often an agent is sent back for one request.
	maxTries = 3
	// keepFor is how long a try is remembered.
	keepFor = 7 * 24 * time.Hour
)

// Count remembers how often agents were sent back, and for what. No event says so, and not every transcript does.
//
// It is a folder of empty files: REQUEST.FINDINGS for each set of findings, and REQUEST.1 to REQUEST.3 for the tries.
// Both parts are digests, so a name gives nothing away and cannot leave the folder. Only one process can create
// a file, so hooks that run at the same time need no lock.
type Count struct {
	// Folder defaults to acceptcheck/hook in the user's cache folder.
	Folder string
}

// take uses up one of a request's tries, and returns [sendBack]. If it cannot, it returns the response that says why.
// Without a count nothing would end the agent's attempts, so a fault in storing it never gives sendBack.
func (c Count) take(request, findings string) (response, error) {
	folder, err := c.folder()
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return tellWithoutCount, err
	}
	prune(folder)

	isNew, err := createOnce(filepath.Join(folder, request+"."+findings))
	if err != nil {
		return tellWithoutCount, err
	}
	if !isNew {
		return tellOfSameFindings, nil
	}
	for try := 1; try <= maxTries; try++ {
		wasFree, err := createOnce(pathOfTry(folder, request, try))
		if err != nil {
			return tellWithoutCount, err
		}
		if wasFree {
			return sendBack, nil
		}
	}
	return tellAfterLastTry, nil
}

// wasSentBack reports whether a request has used up a try.
func (c Count) wasSentBack(request string) bool {
	folder, err := c.folder()
	if err == nil {
		_, err = os.Stat(pathOfTry(folder, request, 1))
	}
	return err == nil
}

func (c Count) folder() (string, error) {
	if c.Folder != "" {
		return c.Folder, nil
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "acceptcheck", "hook"), err
}

func pathOfTry(folder, request string, try int) string {
	return filepath.Join(folder, fmt.Sprintf("%s.%d", request, try))
}

// createOnce creates an empty file, and reports false if it was there already.
func createOnce(path string) (bool, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, file.Close()
}

// prune removes the old files. Another hook may be doing the same, and what is left now goes next time, so errors do not matter.
func prune(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// fingerprint is equal for two stops with the same findings. It leaves out what changes while the agent gets no further:
// the words of its reply, and the number of a call that it has repeated in vain.
func fingerprint(faults []fault) string {
	callNumber := regexp.MustCompile(`\bcall [\d,]+`)
	var ofDelivery, ofReply []string
	for _, f := range faults {
		kind := digest(f.result.ID, f.result.Deliverable, f.Code, callNumber.ReplaceAllString(f.Message.String(), "call"))
		if f.Stage == checks.Reply {
			ofReply = append(ofReply, kind)
		} else {
			ofDelivery = append(ofDelivery, digest(kind, f.Expected, f.Observed, f.Next.Who))
		}
	}
	if len(ofDelivery) > 0 {
		return digestOfSet(ofDelivery)
	}
	return digestOfSet(ofReply)
}

func digestOfSet(parts []string) string {
	slices.Sort(parts)
	return digest(slices.Compact(parts)...)
}

func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:16])
}
