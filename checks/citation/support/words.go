package support

import (
	"strings"
	"sync"
)

// role is a set of things that a word does to the sentence it is in.
type role uint16

const (
	// A filler may come or go without changing what is said.
	filler role = 1 << iota
	// A connective ties a clause to the one before, and is a filler at a clause's start.
	connective
	// A common word says nothing of what a text is about, and a claim may skip it at the start of a clause.
	common
	// An everyday word says as little of the subject, but may not be skipped.
	everyday
	// A negation turns its clause round.
	negation
	// A hedge makes its clause less exact or less certain.
	hedge
	// A scale multiplies a figure.
	scale
	// A condition makes its sentence a question or a supposition.
	condition
	// Hearsay gives its sentence as what others say.
	hearsay
	// A denial calls something untrue.
	denial
	// A truth word becomes a denial after a negation, as in "not true".
	truth
	// A contrast opens a sentence that sets the record straight, as in "In reality".
	contrast
	// A pointer refers back to what was said before.
	pointer
	// An attribution introduces a quotation without saying whose it is.
	attribution
)

const (
	// A qualifier changes the meaning of its clause, so a claim may not leave it out.
	qualifier = negation | hedge | scale
	// A doubt takes its whole sentence out of what the source asserts.
	doubt = condition | hearsay | denial
)

// longestHanWord is the length in characters of the longest Chinese entry.
const longestHanWord = 4

// wordsByRole lists words as the tokenizer cuts them, so "t" and "s" are the ends of "isn't" and "it's".
var wordsByRole = map[role]string{
	filler: `a an the also 的 了 也 是 得 地 着 过 等 其 所 就 都 则 还 为 在 于 中 来 和 与 及 并 而 如
		这 该 它 这个 这种 这些 一种 一个 以及 进行 目前 包括`,
	connective: `and but however moreover furthermore additionally meanwhile therefore thus finally
		此外 另外 首先 其次 然后 最后 然而 但是 但 不过 因此 所以 同时 而且 并且 且 又 可见 其中
		例如 比如 比如说 总之 总的来说 综上所述 具体来说`,
	common: `of in on at to for by with from as or is are was were be been being has have had
		it its he she they his her their this that these those which who s
		之 会 能 有 使 或 你 他 她 他们 它们 我们 一些 这样 对于 关于 由于 因为 通过 根据 方面 情况
		主要 可以 可能 需要 通常 一般 或者 能够 具有 存在 出现 如果 一定`,
	everyday: `i me my we us our you your him them themselves itself himself herself there here what when where why how whom whose
		while once until since after before during into onto out off down through between among against within per
		each every both all any other another such same more less much many far very too just even still yet again ever then now
		so because though although if do does did done can must may might could would should will
		get gets got make makes made take takes took give gives gave go goes went come comes came
		one two three four five six seven eight nine ten half third quarter
		no not never without some almost nearly about around roughly over under than least most up only`,
	negation: `no not never none nor neither nobody nothing without cannot t
		不 没 未 无 无法 非 否 别 勿 莫`,
	hedge: `hardly barely rarely seldom few non un anti
		fail fails failed unable unlikely refuse refuses refused lack lacks except former formerly ex vice deputy
		may might could would should will perhaps possibly probably likely sometimes partly partially some
		almost nearly about around roughly approximately over under than least most up only
		plan plans planned expect expects expected hope hopes hoped aim aims aimed estimated
		难以 很少 拒绝 禁止 缺乏 除外 副 原定 可能 或许 也许 有望 预计 计划 拟 希望 有时 部分 有些
		几乎 约 近 超过 至少 像 似 曾 最多 以上 以下 左右 仅`,
	scale:     `hundred thousand million billion trillion 百 千 万 亿 % ‰`,
	condition: `? if unless whether suppose assuming doubt doubts 如果 假如 假设 若 除非 是否 吗`,
	hearsay: `rumor rumour rumors rumours rumored rumoured allegedly alleged allege alleges supposedly purportedly
		claim claims claimed believe believes belief think thinks assume assumes assumed critics skeptics sceptics myth misconception
		谣言 误区 误解 网传 传言 传闻 流言 据称 据传 据说 听说 声称 宣称 说法 以为 有人说 有人认为 有人称 很多人说 网上说`,
	denial: `false falsely untrue wrong wrongly incorrect incorrectly inaccurate mistaken mistakenly erroneous erroneously misleading
		myth myths hoax fake misconception misconceptions misinformation fallacy nonsense baseless unfounded fabricated outdated
		deny denies denied debunk debunks debunked disprove disproves disproved disproven refute refutes refuted
		retracted withdrawn correction contrary opposite
		谣言 谣传 辟谣 不实 失实 误区 误解 误传 误导 误以为 否认 驳斥 证伪 推翻 撤回 更正 有误 捏造 虚假 假的 假消息 过时
		是错 错误的 大错特错 错了 不对 不然 无稽之谈 站不住脚 子虚乌有 恰恰相反`,
	truth: `true correct accurate right case so evidence basis hold holds
		如此 这样 真的 事实 属实 正确 准确 成立 可信 靠谱 依据 根据 证据`,
	contrast: `actually reality fact truth 其实 实际上 事实上 真相`,
	pointer:  `this that these such it 这 该 此 这个 这种 这些 这样 上述`,
	attribution: `author authors report article paper page source study writes write wrote says say said states stated notes noted according
		作者 报告 文章 原文 文中 论文 写道 指出 提到 表示 认为 说 称`,
}

var roles = sync.OnceValue(func() map[string]role {
	byWord := map[string]role{}
	for role, words := range wordsByRole {
		for word := range strings.FieldsSeq(words) {
			byWord[word] |= role
		}
	}
	return byWord
})
