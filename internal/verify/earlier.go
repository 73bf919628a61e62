package verify

import (
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs"
)

// addEarlierLinks gives the record of a last request the links that its agent recalls from earlier requests.
// Without them such a link would look made up, or like this request's own result.
func (v *Verifier) addEarlierLinks(record *run.Record, path string, options logs.Options) error {
	links := unexplainedLinks(record, v.Providers.Parse)
	ids := slices.Sorted(maps.Keys(links))
	seen, err := logs.SeenEarlier(path, ids, options)
	for _, id := range ids {
		if seen[id] {
			record.UserLinks = append(record.UserLinks, links[id])
		}
	}
	return err
}

// unexplainedLinks returns, by id, the links to documents that the agent gives and that the record shows no source for.
func unexplainedLinks(record *run.Record, parse evidence.Parser) map[string]string {
	said := link.Find(record.Reply)
	for _, turn := range record.Turns {
		said = append(said, link.Find(turn.Text)...)
	}
	links := map[string]string{}
	for _, address := range parse.DocumentLinks(said) {
		links[parse.ID(address)] = address
	}
	if len(links) == 0 {
		return nil
	}

	sources := slices.Clone(record.UserLinks)
	for _, call := range record.Calls {
		sources = append(sources, call.ResultLinks...)
		if call.WritesDocument() {
			sources = append(sources, call.Document)
		}
	}
	for _, address := range sources {
		delete(links, parse.ID(address))
	}
	return links
}
