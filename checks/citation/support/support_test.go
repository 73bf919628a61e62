package support

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
)

const (
	chinesePage = "我们在两个机房重复了压测。新网关在高峰时段的平均延迟为 12.5 毫秒，错误数明显下降。\n" +
		"旧网关没有通过安全审计。失业率在第三季度持续上升。网传公司将关闭上海机房。\n" +
		"甲方案的成本很高，乙方案的吞吐达到每秒 3 万次。副总经理批准了这次迁移。"
	englishPage = "We ran the load test in two data centres. " +
		"The new gateway served 1,200 requests per second with a median latency of 12.5 ms.\n" +
		"The old gateway did not pass the audit. It is a myth that the cache is the main cost. More than 40 teams use the gateway.\n" +
		"The vendor may raise its prices in March. Margins changed by -3% last year. Is the gateway safe for payments? " +
		"The project cost 3 million euros. It opened in Calif. Then it grew."
)

var outcomeNames = map[Outcome]string{
	Undecided: "undecided", OtherLanguage: "other language", Disputed: "disputed", OutOfSight: "out of sight",
	Same: "same", Absent: "absent", Misquoted: "misquoted", OtherFigure: "other figure", Contradicted: "contradicted",
}

func wantOutcome(t *testing.T, page, sentence string, want Outcome) {
	t.Helper()
	if got := NewSource(page).Judge(sentence); got.Outcome != want {
		t.Errorf("%s\non the page %.200s\nis %s, want %s", sentence, page, outcomeNames[got.Outcome], outcomeNames[want])
	}
}

func wantOutcomes(t *testing.T, page string, sentences map[string]Outcome) {
	t.Helper()
	for sentence, want := range sentences {
		wantOutcome(t, page, sentence, want)
	}
}

func TestRepeatedSentencePassesUnlessItsMeaningChanges(t *testing.T) {
	wantOutcomes(t, chinesePage, map[string]Outcome{
		"新网关在高峰时段的平均延迟为１２.５毫秒。":           Same,
		"此外，旧网关没有通过安全审计。":                 Same,
		"作者写道：“我们在两个机房重复了压测。”":            Same,
		"旧网关通过安全审计。":                      Undecided,
		"就业率在第三季度持续上升。":                   Undecided,
		"公司将关闭上海机房。":                      Undecided,
		"甲方案的吞吐达到每秒 3 万次。":                Undecided,
		"乙方案的吞吐达到每秒 3 次。":                 Undecided,
		"总经理批准了这次迁移。":                     Undecided,
		"The new gateway is the fastest.": OtherLanguage,
		"這個資料庫的授權條款於去年變更。":                OtherLanguage,
	})
	wantOutcomes(t, englishPage, map[string]Outcome{
		"The new gateway served 1200 requests per second.":                      Same,
		"However, the old gateway did not pass the audit.":                      Same,
		"It opened in Calif. Then it grew.":                                     Same,
		"The old gateway served 1,200 requests per second.":                     Undecided,
		"The old gateway did pass the audit.":                                   Undecided,
		"40 teams use the gateway.":                                             Undecided,
		"The vendor raise its prices in March.":                                 Undecided,
		"The gateway safe for payments.":                                        Undecided,
		"The project cost 3.":                                                   Undecided,
		"Le nouveau portail répond beaucoup plus vite selon plusieurs équipes.": OtherLanguage,
	})
}

func TestQuotations(t *testing.T) {
	wantOutcome(t, chinesePage, "作者写道：“新网关的平均延迟是我们见过最低的一次。”", Misquoted)
	wantOutcomes(t, englishPage, map[string]Outcome{
		`The vendor wrote that "the new gateway did not pass the load test".`:             Misquoted,
		`The team wrote that "we ran the load test in … centres", and moved on.`:          Undecided,
		`The team calls the gateway "fast, cheap and quite simple".`:                      Undecided,
		`The gateway served "The Fellowship of the Ring and the Return of the King" too.`: Undecided,
		`The gateway fits a 19" rack and it also fits the much older 23" one.`:            Undecided,
	})
}

func TestQuotesIgnoresSpacesButKeepsFiguresWhole(t *testing.T) {
	source := NewSource("The indexreaches a recall of 97.5%, they said.")
	for words, want := range map[string]bool{
		"index reaches a recall": true, "97.5% they said": true, "7.5%": false, "recall of 97": false, "…": false,
	} {
		if source.quotes(words) != want {
			t.Errorf("quotes(%q) = %v", words, !want)
		}
	}
}

func TestOnlyAFigureThatThePageContradictsFails(t *testing.T) {
	for _, test := range []struct {
		page, sentence string
		want           Outcome
	}{
		{chinesePage, "新网关在高峰时段的平均延迟为 2.5 毫秒。", OtherFigure},
		{chinesePage, "乙方案的吞吐达到每秒 8 万次。", OtherFigure},
		{englishPage, "Margins changed by 30% last year.", OtherFigure},
		{"The fee rose to 1.3 euros on 2 May.", "The fee rose to 1.2 euros on 2 May.", OtherFigure},
		{"The fee rose to 12 euros.", "The fee rose to 20 euros.", OtherFigure},

		// The figure may be rounded, a bound, or written in another way.
		{chinesePage, "新网关在高峰时段的平均延迟为 13 毫秒。", Undecided},
		{"The site had 1,284 visitors.", "The site had 1,200 visitors.", Undecided},
		{"The fee rose to 1.50 euros.", "The fee rose to 1.5 euros.", Undecided},
		{englishPage, "More than 25 teams use the gateway.", Undecided},
		{"The shop closes at 18:30.", "The shop closes at 6:30.", Undecided},
		{"The rule applies in 2018-2019.", "The rule applies in 2018-19.", Undecided},
		// The page may be speaking of something else.
		{"The fee rose to 2 euros a month.", "The fee rose to 24 euros.", Undecided},
		{"The late fee rose to 2 euros.", "The fee rose to 24 euros.", Undecided},
		{"The fee rose to 2 euros. Later it was 24.", "The fee rose to 24 euros.", Undecided},
		{"The fee rose to 2 euros. That is wrong.", "The fee rose to 24 euros.", Undecided},
	} {
		wantOutcome(t, test.page, test.sentence, test.want)
	}
}

func TestOnlyALongSentenceFailsForAbsentWords(t *testing.T) {
	for _, size := range []int{1, 10} {
		wantOutcomes(t, strings.Repeat(englishPage+"\n", size), map[string]Outcome{
			"The licence of the database became commercial in 2024.":                                                    Undecided,
			"The licence of the database became commercial after its founders sold the firm to a private fund in Oslo.": Absent,
		})
		wantOutcomes(t, strings.Repeat(chinesePage+"\n", size), map[string]Outcome{
			"数据库的许可证去年改为商业授权。": Undecided,
			"创始团队把股份卖给一家私募基金之后，数据库许可证从开源协议改成按节点收费的商业授权，社区随即另立分支。": Absent,
		})
	}
	const middling = "The licence of the database became commercial after its founders sold the firm to private investors."
	wantOutcome(t, englishPage, middling, Undecided)
	wantOutcome(t, strings.Repeat(englishPage+"\n", 10), middling, Absent)

	const everydayWords = "Once they could see how much more it would take, far too many of them gave up on it and went down again."
	wantOutcome(t, englishPage, everydayWords, Undecided)
}

func TestSentenceThatItsPageDenies(t *testing.T) {
	const english, chinese = "The cache loses data on restart.", "缓存在重启时丢失数据。"
	for _, page := range []string{
		"It is a myth that the cache loses data on restart.",
		"The cache loses data on restart, which isn't true.",
		"The cache loses data on restart. This is false.",
		"The cache loses data on restart.\nThat is simply not the case.",
		"The cache loses data on restart. Sounds familiar? Many people believe this. Our tests have debunked it.",
		"The cache loses data on restart. This is a myth that will not die.",
		"The cache loses data on restart. But in reality every write reaches the disk.",
		"The cache loses data on restart. No, it doesn't.",
		"The cache loses data on restart.\nVerdict: false",
		"Myth 1\nThe cache loses data on restart.",
		"None of the following is true:\nThe queue is slow to start up.\nThe cache loses data on restart.",
		"The cache loses data on restart\nA post on our forum made the rounds last week. It says the cache loses data on restart. Wrong.",
		"The cache loses data on restart. We tried it on forty machines last week. The cache never loses data on restart.",
	} {
		wantOutcome(t, page, english, Disputed)
	}
	for _, page := range []string{
		"有人说，缓存在重启时丢失数据。这种说法是错误的。",
		"缓存在重启时丢失数据。但事实并非如此。",
		"缓存在重启时丢失数据。真的是这样吗？其实每次写入都会落盘。",
		"缓存在重启时丢失数据。\n经核实，该消息不属实。",
		"缓存在重启时丢失数据。这一说法流传很广，却没有任何科学依据。",
		"误区一\n缓存在重启时丢失数据。",
		"缓存在重启时丢失数据。我们上周在四十台机器上重复做了实验。缓存在重启时不会丢失数据。",
	} {
		wantOutcome(t, page, chinese, Disputed)
	}
}

func TestDenialOfAnotherSentenceDoesNotCount(t *testing.T) {
	const english, chinese = "The cache keeps data on disk.", "缓存把数据保存在磁盘上。"
	for _, page := range []string{
		"The cache keeps data on disk. It is a myth that the queue is slow.",
		"The cache keeps data on disk. Some believe that the queue is slow. That is false.",
		"The cache keeps data on disk. The queue takes an hour to start up. That is false.",
		"The cache keeps data on disk.\nMyth 2: the queue is slow.",
		"The queue is slow. That is false. The cache keeps data on disk.",
		"Myth\nThe queue is slow.\nWhat we found:\nThe cache keeps data on disk.",
		"The cache keeps data on disk. The cache keeps data on disk, and the queue does not.",
	} {
		wantOutcome(t, page, english, Same)
	}
	for _, page := range []string{
		"缓存把数据保存在磁盘上。\n有人说队列启动很慢，这是错误的。",
		"缓存把数据保存在磁盘上。据说队列很慢。这不是事实。",
		"缓存把数据保存在磁盘上吗？缓存把数据保存在磁盘上。",
		"缓存把数据保存在磁盘上。\n误区二：队列启动很慢。",
	} {
		wantOutcome(t, page, chinese, Same)
	}
}

func TestDisputedSentenceShowsItsDenial(t *testing.T) {
	const passage = "The cache loses data on restart. This is false."
	source := NewSource("We looked into it. " + passage + " The disk is safe.")
	if got := source.Judge("The cache loses data on restart."); got.Passage != passage {
		t.Errorf("the passage is %q", got.Passage)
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

func TestOneChangedWordNeverPasses(t *testing.T) {
	vocabulary := strings.Fields("cache index query shard node latency rose fell 12 7.5 缓存 索引 上升 下降")
	property.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfNDistinct(rapid.SampledFrom(vocabulary), 4, 10, rapid.ID).Draw(t, "words")
		at := rapid.IntRange(0, len(words)-1).Draw(t, "at")
		other := rapid.SampledFrom([]string{"not", "未", "99", "replica", "副本"}).Draw(t, "other")
		original := strings.Join(words, " ")
		replaced := strings.Join(slices.Replace(slices.Clone(words), at, at+1, other), " ")
		negated := strings.Join(slices.Insert(slices.Clone(words), at, "not"), " ")

		passes := func(page, sentence string) bool { return NewSource(page).Judge(sentence).Outcome == Same }
		if !passes(original, original) {
			t.Error("a sentence does not support itself")
		}
		if passes(original, replaced) || passes(original, negated) || passes(negated, original) {
			t.Error("a changed sentence passed")
		}
	})
}

func TestShortSentenceInOtherWordsNeverFails(t *testing.T) {
	word := rapid.StringMatching(`[a-z]{3,8}`)
	property.Check(t, func(t *rapid.T) {
		english := "It is the " + strings.Join(rapid.SliceOfN(word, 1, 11).Draw(t, "words"), " ")
		chinese := rapid.StringMatching(`[一-龥]{1,31}`).Draw(t, "characters")
		size := rapid.IntRange(1, 5).Draw(t, "size")
		for page, sentence := range map[string]string{englishPage: english, chinesePage: chinese} {
			if judgment := NewSource(strings.Repeat(page+"\n", size)).Judge(sentence); (Reading{Judgment: judgment}).Refutes() {
				t.Errorf("%s is %s", sentence, outcomeNames[judgment.Outcome])
			}
		}
	})
}

func FuzzJudge(f *testing.F) {
	f.Add(chinesePage, "新网关的延迟为 -.5,000%")
	f.Add("Myth:\nThe fee is 3 euros. Not true.", "The fee is 4 euros.")
	f.Fuzz(func(t *testing.T, page, claim string) {
		judgment := NewSource(page).Judge(claim)
		if judgment.Outcome == Same && judgment.Passage == "" {
			t.Error("a pass without a passage")
		}
		if judgment.Doubt < 0 || judgment.Doubt > 1 {
			t.Errorf("a doubt of %v", judgment.Doubt)
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	page := strings.Repeat(chinesePage+"\n", 1000)
	for b.Loop() {
		NewSource(page).Judge("新网关在高峰时段的平均延迟为 2.5 毫秒。")
	}
}
