// Package feishutest writes answers for the parts of Feishu's API that the sandbox does not serve: spreadsheets, tasks and calendars.
package feishutest

import (
	"fmt"
	"net/http"
)

// Answerer returns the body of an answer, which is always sent with HTTP 200.
type Answerer func(*http.Request) string

// Data answers with a success that holds this JSON.
func Data(json string) Answerer {
	return func(*http.Request) string { return `{"code":0,"data":` + json + `}` }
}

// Items answers with the last page of a listing.
func Items(list string) Answerer { return Data(`{"has_more":false,"items":[` + list + `]}`) }

// Refusal answers with an error's code.
func Refusal(code int) Answerer {
	return func(*http.Request) string { return fmt.Sprintf(`{"code":%d,"msg":"no","data":{}}`, code) }
}

// ByPage gives the first answer to a request without a page token, and the second to any other.
func ByPage(first, second Answerer) Answerer {
	return func(r *http.Request) string {
		if r.URL.Query().Has("page_token") {
			return second(r)
		}
		return first(r)
	}
}

// ByParameter picks the answer by a parameter's value. Any other value is a wrong range.
func ByParameter(name string, answers map[string]Answerer) Answerer {
	return func(r *http.Request) string {
		if answer := answers[r.URL.Query().Get(name)]; answer != nil {
			return answer(r)
		}
		return Refusal(90202)(r)
	}
}

// Tabs lists an embedded base, and before it the tab S of this size.
func Tabs(rows, columns int) Answerer {
	const tabs = `{"sheets":[{"sheet_id":"B","title":"Base","index":1,"resource_type":"bitable"},` +
		`{"sheet_id":"S","title":"March","index":0,"grid_properties":{"row_count":%d,"column_count":%d}}]}`
	return Data(fmt.Sprintf(tabs, rows, columns))
}

// Values gives the same rows for whichever range is asked.
func Values(revision int, rows string) Answerer {
	return func(r *http.Request) string {
		return Data(fmt.Sprintf(`{"valueRanges":[{"range":%q,"revision":%d,"values":%s}]}`, r.URL.Query().Get("ranges"), revision, rows))(r)
	}
}
