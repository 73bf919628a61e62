package notion

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

var headerKeys = []string{"id", "parent", "created_time", "last_edited_time", "in_trash"}

// requiredKeys holds, by endpoint, the keys that Notion always sends and that a verdict rests on.
// Without one of them, a listing would pass for an empty one, or a page for one that is neither trashed nor published.
var requiredKeys = map[string][]string{
	"pages/*":              slices.Concat(headerKeys, []string{"properties", "public_url"}),
	"blocks/*":             headerKeys,
	"databases/*":          slices.Concat(headerKeys, []string{"data_sources"}),
	"data_sources/*":       slices.Concat(headerKeys, []string{"properties"}),
	"blocks/*/children":    {"results"},
	"data_sources/*/query": {"results"},
	"users":                {"results"},
	"users/me":             {"id"},
}

// judgeSuccess returns nil if an answer with HTTP 2xx is whole. Anything else has been damaged on its way, and is worth another try.
func judgeSuccess(answer rest.Answer) *rest.Failure {
	body := gjson.ParseBytes(answer.Body)
	if isPartial(body) {
		return nil
	}
	for _, key := range requiredKeys[answer.Endpoint.Pattern] {
		if !has(body, key) {
			return &rest.Failure{Problem: evidence.Problem{Cause: evidence.Outage, Detail: "an answer lacks " + key}}
		}
	}
	return nil
}

// isPartial reports whether an answer is what Notion shows of an object that the token may not read: little more than its id.
func isPartial(body gjson.Result) bool {
	return has(body, "id") && !has(body, "created_time") && !has(body, "parent")
}

// has also knows in_trash by the name that earlier versions of the API give it.
func has(body gjson.Result, key string) bool {
	return body.Get(key).Exists() || key == "in_trash" && has(body, "archived")
}
