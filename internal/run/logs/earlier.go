package logs

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/formats"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// SeenEarlier reports which of some ids a tool returned, or the user typed, before the last request of the log at path.
// An id, such as a document's token, has only characters that JSON does not escape. What the agent said or sent does not
// count, nor does a hook's feedback, since those may repeat an id that the agent made up.
//
// A transcript is searched from its end, until every id is found. Any other file is read whole.
// Standard input and pipes cannot be read a second time, so nothing is found in them.
func SeenEarlier(path string, ids []string, opts Options) (map[string]bool, error) {
	if len(ids) == 0 || isStream(path) {
		return nil, nil
	}
	seen, err := seenEarlier(path, ids, opts)
	return seen, inFile(path, err)
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || err == nil && !info.Mode().IsRegular()
}

func seenEarlier(path string, ids []string, opts Options) (map[string]bool, error) {
	file, info, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	search := newIDSearch(ids)
	if t := findLastRequest(path, io.NewSectionReader(file, 0, info.Size()), opts.Prompt); t != nil {
		return search.found, t.searchEarlier(search)
	}
	record, err := source{stream: file, path: path}.read(Options{Tools: opts.Tools})
	if err != nil {
		return nil, err
	}
	search.lookInRecord(record)
	return search.found, nil
}

// idSearch is a search for some ids.
type idSearch struct {
	wanted [][]byte
	found  map[string]bool
}

func newIDSearch(ids []string) *idSearch {
	search := &idSearch{found: map[string]bool{}}
	for _, id := range ids {
		search.wanted = append(search.wanted, []byte(id))
	}
	return search
}

// mayFind reports whether a text holds an id that is still wanted.
func (s *idSearch) mayFind(text []byte) bool {
	return slices.ContainsFunc(s.wanted, func(id []byte) bool { return bytes.Contains(text, id) })
}

// lookIn finds the wanted ids in a text.
func (s *idSearch) lookIn(text string) {
	s.wanted = slices.DeleteFunc(s.wanted, func(id []byte) bool {
		if strings.Contains(text, string(id)) {
			s.found[string(id)] = true
		}
		return s.found[string(id)]
	})
}

// lookInRecord looks in the user's links, and in the results of the calls before a record's last request.
func (s *idSearch) lookInRecord(record *run.Record) {
	last := formats.LastRequest(record)
	s.lookIn(strings.Join(record.UserLinks, "\n"))
	for _, call := range record.Calls {
		if call.Request < last {
			s.lookIn(string(call.Result) + "\n" + strings.Join(call.ResultLinks, "\n"))
		}
	}
}

// searchEarlier looks in the entries before the last request, the latest first, while any id is wanted.
func (t *transcript) searchEarlier(search *idSearch) error {
	for line, err := range scan.Backward(t.log, t.offset, search.mayFind) {
		if err != nil {
			return err
		}
		e, err := scan.Parse(line.Text, 0)
		if err != nil {
			return err
		}
		words, _ := t.Request(e, "")
		search.lookIn(words + "\n" + t.Results(e))
		if len(search.wanted) == 0 {
			break
		}
	}
	return nil
}
