package feishu

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkBase reads 10,000 rows of three fields, with no time on the network.
func BenchmarkBase(b *testing.B) {
	const pages = 20
	var answers []answerer
	for page := range pages {
		rows := make([]string, rowsPerPage)
		for i := range rows {
			const row = `{"record_id":"rec%[1]d","created_time":1772640000000,"created_by":{"id":"ou_a","name":"Ana"},` +
				`"fields":{"Order":[{"type":"text","text":"A-%[1]d"}],"Amount":%[1]d,"State":"confirmed"}}`
			rows[i] = fmt.Sprintf(row, page*rowsPerPage+i)
		}
		const answer = `{"items":[%s],"has_more":%t,"page_token":"%d"}`
		answers = append(answers, data(fmt.Sprintf(answer, strings.Join(rows, ","), page+1 < pages, page+1)))
	}
	large := aBase.with(stub{
		fieldsAt: items(`{"field_name":"Order","type":1},{"field_name":"Amount","type":2},{"field_name":"State","type":3}`),
		searchAt: func(r *http.Request) string {
			page, _ := strconv.Atoi(r.URL.Query().Get("page_token")) // the first has none
			return answers[page](r)
		},
	})
	ref, _ := ParseRecords(ordersURL)
	for b.Loop() {
		found, err := (&session{client: large.client("")}).ReadRecords(b.Context(), ref, allRows)
		if err != nil || len(found.Rows) != pages*rowsPerPage {
			b.Fatalf("%d rows, %v", len(found.Rows), err)
		}
	}
}
