package support

import (
	"strings"
	"sync"
)

// role is a set of things that a word does to the sentence it is in.
type role uint8

const (
	// A filler may come or go without changing what is said.
	filler role = 1 << iota
	// A connective ties a clause to the one before, and is a filler at a clause's start.
	connective
	// A common word says nothing of what a text is about.
	common
	// A qualifier negates, hedges or scales its clause, so a claim may not leave it out.
	qualifier
	// A doubt takes its whole sentence out of what the source asserts.
	doubt
	// An attribution introduces a quotation without saying whose it is.
	attribution
)

// longestHanWord is the length in characters of the longest Chinese entry.
const longestHanWord = 4

var roles = sync.OnceValue(func() map[string]role {
	table := map[string]role{}
	for kind, words := range map[role]string{
		filler: `a an the also 的 了 也 是 得 地 着 过 等 其 所 就 都 则 还 为 在 于 中 来 和 与 及 并 而 如
			这 该 它 这个 这种 这些 一种 一个 以及 进行 目前 包括`,
		connective: `and but however moreover furthermore additionally meanwhile therefore thus finally
			此外 另外 首先 其次 然后 最后 然而 但是 但 不过 因此 所以 同时 而且 并且 且 又 可见 其中 例如 比如 总之 总的来说 综上所述 具体来说`,
		common: `of in on at to for by with from as or is are was were be been being has have had
			it its he she they his her their this that these those which who s
			之 会 能 有 使 或 你 他 她 他们 它们 我们 一些 这样 对于 关于 由于 因为 通过 根据 方面 情况
			主要 可以 可能 需要 通常 一般 或者 能够 具有 存在 出现 如果 一定`,
		qualifier: `no not never none nor neither nobody nothing without cannot t hardly barely rarely seldom few non un anti
			fail fails failed unable unlikely refuse refuses refused lack lacks except former formerly ex vice deputy
			may might could would should will perhaps possibly probably likely sometimes partly partially some
			almost nearly about around roughly approximately over under than least most up only
			plan plans planned expect expects expected hope hopes hoped aim aims aimed estimated
			hundred thousand million billion trillion
			不 没 未 无 非 否 别 勿 莫 难以 很少 拒绝 禁止 缺乏 除外 副 原定 可能 或许 也许 有望 预计 计划 拟 希望 有时 部分 有些
			几乎 约 近 超过 至少 像 似 曾 最多 以上 以下 左右 仅 百 千 万 亿 % ‰`,
		doubt: `? if unless whether suppose assuming false falsely untrue wrong wrongly incorrect myth hoax misconception rumor rumour rumors rumours
			allegedly alleged claim claims claimed deny denies denied doubt doubts debunked disproved
			如果 假如 假设 若 除非 是否 吗 谣言 谣传 网传 传言 传闻 据称 声称 不实 误区 误解 误以为 辟谣 否认 是错 错误的`,
		attribution: `author authors report article paper page source study writes write wrote says say said states stated notes noted according
			作者 报告 文章 原文 文中 论文 写道 指出 提到 表示 认为 说 称`,
	} {
		for word := range strings.FieldsSeq(words) {
			table[word] |= kind
		}
	}
	return table
})
