package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

// BenchmarkVerify reads and judges a delivery of 2,000 blocks in 40 writes, one of them lost. It includes the sandbox's own work.
func BenchmarkVerify(b *testing.B) {
	var body, calls strings.Builder
	for batch := range 40 {
		var text strings.Builder
		for line := range 50 {
			fmt.Fprintf(&text, "第 %d 批第 %d 条：节点的延迟为 %d ms。\n\n", batch, line, batch*line%211)
		}
		if calls.WriteString(write(fmt.Sprintf("%q", &text), "ok", "$LONG_AGO")); batch != 20 {
			body.WriteString(text.String())
		}
	}
	tenant, request := delivery{body: fmt.Sprintf("%q", &body), calls: create + calls.String(), tenant: "unlimited: true"}.load(b)
	server := must(sandbox.New(tenant))(b)
	for b.Loop() {
		if result := must(verifierFor(server).Verify(b.Context(), request))(b); result.Receipt.Verdict != receipt.Rejected {
			b.Fatal(result.Receipt.Summary)
		}
	}
}
