package support

import (
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/property"

	"pgregory.net/rapid"
)

const (
	chinese = "我们在两个机房重复了压测。新网关在高峰时段的平均延迟为 12.5 毫秒，错误数明显下降。\n" +
		"旧网关没有通过安全审计。失业率在第三季度持续上升。网传公司将关闭上海机房。\n" +
		"甲方案的成本很高，乙方案的吞吐达到每秒 3 万次。副总经理批准了这次迁移。"
	englishPage = "We ran the load test in two data centres. The new gateway served 1,200 requests per second with a median latency of 12.5 ms.\n" +
		"The old gateway did not pass the audit. It is a myth that the cache is the main cost. More than 40 teams use the gateway.\n" +
		"The vendor may raise its prices in March. Margins changed by -3% last year. Is the gateway safe for payments? The project cost 3 million euros. It opened in Calif. Then it grew."
)

func TestJudge(t *testing.T) {
	for page, claims := range map[string]map[string]Outcome{
		chinese: {
			"新网关在高峰时段的平均延迟为１２.５毫秒。":           Same,
			"此外，旧网关没有通过安全审计。":                 Same,
			"作者写道：“我们在两个机房重复了压测。”":            Same,
			"新网关在高峰时段的平均延迟为 2.5 毫秒。":          Undecided,
			"旧网关通过安全审计。":                      Undecided,
			"就业率在第三季度持续上升。":                   Undecided,
			"公司将关闭上海机房。":                      Undecided,
			"甲方案的吞吐达到每秒 3 万次。":                Undecided,
			"乙方案的吞吐达到每秒 3 次。":                 Undecided,
			"总经理批准了这次迁移。":                     Undecided,
			"数据库的许可证去年改为商业授权。":                Absent,
			"作者写道：“新网关的平均延迟是我们见过最低的一次。”":      Misquoted,
			"The new gateway is the fastest.": OtherLanguage,
			"這個資料庫的授權條款於去年變更。":                OtherLanguage,
		},
		englishPage: {
			"The new gateway served 1200 requests per second.":                      Same,
			"However, the old gateway did not pass the audit.":                      Same,
			"The old gateway served 1,200 requests per second.":                     Undecided,
			"The old gateway did pass the audit.":                                   Undecided,
			"The cache is the main cost.":                                           Undecided,
			"40 teams use the gateway.":                                             Undecided,
			"The vendor raise its prices in March.":                                 Undecided,
			"Margins changed by 3% last year.":                                      Undecided,
			"The gateway safe for payments.":                                        Undecided,
			"It opened in Calif. Then it grew.":                                     Same,
			"The project cost 3.":                                                   Undecided,
			`The new gateway served requests for "The Lord of the Rings" in March.`: Undecided,
			"The licence of the database became commercial in 2024.":                Absent,
			`The vendor wrote that "the new gateway did not pass the load test".`:   Misquoted,
			"Le nouveau portail répond beaucoup plus vite selon plusieurs équipes.": OtherLanguage,
		},
	} {
		source := NewSource(page)
		for claim, want := range claims {
			if got := source.Judge(claim); got.Outcome != want {
				t.Errorf("%s: got %+v, want %d", claim, got, want)
			}
		}
	}
}

func TestNearestPassage(t *testing.T) {
	source := NewSource(englishPage)
	const claim, nearest = "An audit was passed by the old gateway.", "The old gateway did not pass the audit."
	if got := source.Judge(claim).Passage; got != nearest {
		t.Errorf("the nearest passage is %q", got)
	}
	if got := source.Passages(claim, 50); !slices.Equal(got, []string{nearest}) {
		t.Errorf("with little room: %q", got)
	}
	if got := source.Passages(claim, 1000); !slices.Equal(got, []string{strings.ReplaceAll(englishPage, "\n", " ")}) {
		t.Errorf("with room for all: %q", got)
	}
}

func TestQuotes(t *testing.T) {
	source := NewSource("The indexreaches a recall of 97.5%, they said.")
	for words, want := range map[string]bool{"index reaches a recall": true, "97.5% they said": true, "7.5%": false, "recall of 97": false, "…": false} {
		if source.quotes(words) != want {
			t.Errorf("quotes(%q) = %v", words, !want)
		}
	}
}

func TestOneChangedWordNeverPasses(t *testing.T) {
	vocabulary := strings.Fields("cache index query shard node latency rose fell 12 7.5 缓存 索引 上升 下降")
	property.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfNDistinct(rapid.SampledFrom(vocabulary), 4, 10, rapid.ID).Draw(t, "words")
		at := rapid.IntRange(0, len(words)-1).Draw(t, "at")
		other := rapid.SampledFrom([]string{"not", "未", "99", "replica", "副本"}).Draw(t, "other")
		original, replaced := strings.Join(words, " "), strings.Join(slices.Replace(slices.Clone(words), at, at+1, other), " ")
		negated := strings.Join(slices.Insert(slices.Clone(words), at, "not"), " ")
		source := NewSource(original)
		if source.Judge(original).Outcome != Same {
			t.Error("a sentence does not support itself")
		}
		if source.Judge(replaced).Outcome == Same || source.Judge(negated).Outcome == Same || NewSource(negated).Judge(original).Outcome == Same {
			t.Error("a changed sentence passed")
		}
	})
}

func FuzzJudge(f *testing.F) {
	f.Add(chinese, "新网关的延迟为 -.5,000%")
	f.Fuzz(func(t *testing.T, page, claim string) {
		if judgment := NewSource(page).Judge(claim); judgment.Outcome == Same && judgment.Passage == "" {
			t.Error("a pass without a passage")
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	page := strings.Repeat(chinese+"\n", 1000)
	for b.Loop() {
		NewSource(page).Judge("新网关在高峰时段的平均延迟为 2.5 毫秒。")
	}
}
