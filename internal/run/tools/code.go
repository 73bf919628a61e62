package tools

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// operationStart follows "query" or "mutation" at the start of a GraphQL operation. Line breaks may be escaped, as in JSON.
const operationStart = `(?:\s|\\+[nt])*(?:\s\w+\s*)?[({]`

var (
	graphQLOperation = lazyRegexp(`^\s*(?:\{|(?:query|mutation)` + operationStart + `)`)
	graphQLMutation  = lazyRegexp(`(?:\b|\\n)mutation` + operationStart)

	sqlQuery  = lazyRegexp(`(?is)^\s*(?:select|with)\b.*\bfrom\b`)
	sqlChange = lazyRegexp(`(?i)(?:^|[;()])\s*(?:insert\s+into|update\s+\S+\s+set|delete\s+from|` +
		`(?:create|drop|alter|truncate)\s+(?:table|index|view|schema|database))\b`)

	// httpChange leaves out POST, with which many services also search.
	httpChange = lazyRegexp(`\b(?:requests|httpx|axios)\.(?:put|patch|delete)\(`)

	// otherWork is what a program may do besides sending GraphQL queries.
	otherWork = lazyRegexp(`(?i)mutation|subprocess|os\.system|\b(?:open|exec|eval)\(|\.(?:put|patch|delete|send\w*|write\w*)\(`)
)

// guessFromCode reads an SQL statement, a GraphQL operation, or a program that calls an API. Other programs may do anything.
func guessFromCode(code string) guess {
	switch {
	case graphQLMutation().MatchString(code), sqlChange().MatchString(code), httpChange().MatchString(code):
		return guess{effect: run.Change}
	case !isWhole(code):
		return guess{}
	case sqlQuery().MatchString(code), graphQLOperation().MatchString(code), onlyQueriesGraphQL(code):
		return guess{effect: run.Read}
	}
	return guess{}
}

// onlyQueriesGraphQL reports whether a program names only GraphQL endpoints, and shows no sign of doing more than querying them.
func onlyQueriesGraphQL(code string) bool {
	addresses := link.Find(code)
	isOther := func(address string) bool { return !strings.Contains(address, "graphql") }
	return len(addresses) > 0 && !slices.ContainsFunc(addresses, isOther) && !otherWork().MatchString(code)
}

// guessFromGraphQL reads the text of a request to a GraphQL endpoint.
func guessFromGraphQL(text string) guess {
	switch {
	case graphQLMutation().MatchString(text):
		return guess{effect: run.Change}
	case strings.Contains(text, shell.Unknown) && !graphQLQuery().MatchString(text):
		return guess{} // the operation is not in the log
	}
	return guess{effect: run.Read}
}

var graphQLQuery = lazyRegexp(`(?:\b|\\n)query(?:` + operationStart + `|\\*"\s*:\s*\\*"\s*\{|=\s*\{)`)
