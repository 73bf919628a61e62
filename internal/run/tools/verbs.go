package tools

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// guess is what a name or a request suggests that a call does. The zero value says nothing.
type guess struct {
	effect     run.Effect
	repeatable bool
}

func (g guess) isAction() bool { return run.Call{Effect: g.effect}.Changes() }

// wordKind is what a word tells about the tool in whose name it stands.
type wordKind int

const (
	otherWord wordKind = iota
	reads
	readsOrNoun // "list" reads in list_orders, and names a thing in task_list_create
	changes
	changesOrNoun  // "book" changes in book_room, and names a thing in book_search
	changesWhat    // "start" changes in start_instance, and tells nothing in start_browser or trip_start
	changesIfFirst // "order" changes in order_pizza, and names a thing in customer_order_lines
	downloads
	runsAnything
	joins
	report // a noun that a look-up may end in, as in refund_status
)

var wordKinds = sync.OnceValue(func() map[string]wordKind {
	kinds := map[string]wordKind{}
	for kind, list := range map[wordKind]string{
		reads: `get mget fetch find lookup retrieve describe inspect read show browse think thinking calculate compute
			scrape explain summarize translate validate
			查询 查看 获取 读取 搜索 检索 查找 列出 计算 思考`,
		readsOrNoun: `list search query view check count preview estimate compare`,
		changes: `accept acknowledge activate add append apply approve assign attach ban buy cancel clear confirm create deactivate
			decline delete destroy disable dismiss edit enable enroll erase grant insert kick mark modify move notify publish purge put
			reassign reboot recall redeem register reject remove rename renew reopen reorder replace reschedule reserve reset resolve
			restart restore resume revert revoke rotate rsvp save sell send set submit subscribe suspend terminate toggle truncate unassign
			escalate freeze unfreeze transition unlock unpin unshare unsubscribe update upgrade upsert void withdraw write
			创建 新建 新增 添加 追加 插入 写入 保存 修改 更新 更改 编辑 设置 删除 移除 清空 取消 撤回 撤销 发送 提交 批准 拒绝 购买 移动 重命名 分配 关闭`,
		changesOrNoun: `archive book change charge checkout close comment commit complete copy deploy deposit drop duplicate empty exchange
			fork forward import invite join leave lock merge patch pay pin place pop post purchase push react refund reply return rollback
			schedule share ship sync transfer tweet upload
			预订 预约 退款 退货 换货 支付 付款 转账 下单 发布 上传 导入 分享 共享 授权 通知 回复 转发 推送 邀请 审批 部署`,
		changesWhat:    `launch make provision start stop trigger 启动 停止 触发 开通`,
		changesIfFirst: `email order`,
		downloads:      `download 下载`,
		runsAnything:   `run exec execute eval evaluate invoke 执行 运行 调用`,
		joins:          `and or then 并 或`,
		report:         `status info details detail history policy policies rate rates log logs stats summary 状态 详情 记录 政策`,
	} {
		for word := range strings.FieldsSeq(list) {
			kinds[word] = kind
		}
	}
	return kinds
})

var (
	// repeatableVerbs leave the same state however often they are carried out with the same values.
	repeatableVerbs = strings.Fields(`update modify set put rename delete remove cancel close archive enable disable mark complete
		修改 更新 更改 设置 删除 取消 关闭`)
	// harmlessWords follow a verb such as "make" or "start" in a name that does not tell of an action.
	harmlessWords = strings.Fields(`agent api browser build call chart date debug debugger debugging dev dir directory file folder http
		plan plot process recording request session shell subagent terminal test tests time timer trace tracing`)
	// sendingVerbs send a message if one of messageWords stands beside them, and none of notYetWords.
	sendingVerbs = strings.Fields(`send post reply forward 发送 回复 转发 推送`)
	messageWords = strings.Fields(`message messages msg email emails mail gmail sms dm text notification channel chat thread slack
		消息 邮件 短信 通知 群`)
	notYetWords = strings.Fields(`draft drafts schedule scheduled later 草稿 定时`)
	// grantingVerbs share something if one of accessWords stands beside them.
	grantingVerbs = strings.Fields(`grant add 添加`)
	accessWords   = strings.Fields(`access permission permissions collaborator collaborators 权限 协作者`)
)

// guessFromName reads the verbs in the name of a tool or a command.
// It never gives Create or Write, which promise a document that can be read back.
func guessFromName(name string) guess {
	clauses := splitClauses(wordsOf(name))
	first := guessFromClause(clauses[0])
	for i, clause := range clauses[1:] {
		next := guessFromClause(clause)
		// In search_and_book, "and" joins two verbs. In search_by_name_and_zip, it joins two nouns.
		followsVerb := endsInReadVerb(clauses[i])
		switch {
		case first.isAction():
			first.repeatable = first.repeatable && next.repeatable
		case next.effect == run.Read:
		case followsVerb, next.effect != "" && !mayBeNounPhrase(clause):
			first = next
		case next.effect != "":
			first = guess{}
		}
	}
	return first
}

func endsInReadVerb(clause []string) bool {
	if len(clause) == 0 {
		return false
	}
	kind := wordKinds()[clause[len(clause)-1]]
	return kind == reads || kind == readsOrNoun
}

// mayBeNounPhrase reports whether a clause may name a thing, as "refund options" does.
func mayBeNounPhrase(clause []string) bool {
	return len(clause) > 1 && wordKinds()[clause[0]] == changesOrNoun
}

// splitClauses cuts a name at "and", "or" and "then". It returns at least one clause.
func splitClauses(words []string) [][]string {
	clauses := [][]string{nil}
	for _, word := range words {
		if wordKinds()[word] == joins {
			clauses = append(clauses, nil)
			continue
		}
		last := len(clauses) - 1
		clauses[last] = append(clauses[last], word)
	}
	return clauses
}

// guessFromClause goes by the first verb, unless that may be a noun and a later word is the real verb.
func guessFromClause(words []string) guess {
	for i, word := range words {
		later := words[i+1:]
		switch wordKinds()[word] {
		case reads:
			return guess{effect: run.Read}
		case readsOrNoun:
			return guessAfterRead(words, i)
		case changes:
			return guessChange(word, words)
		case changesOrNoun:
			return guessAfterChange(word, later, words)
		case changesWhat, changesIfFirst:
			if isUsedAsVerb(words, i) {
				return guessAfterChange(word, later, words)
			}
		case downloads:
			return guess{effect: run.Local}
		case runsAnything:
			return guess{}
		}
	}
	return guess{}
}

// isUsedAsVerb reports whether words[at], of the kind changesWhat or changesIfFirst, tells of an action on the words after it.
func isUsedAsVerb(words []string, at int) bool {
	if wordKinds()[words[at]] == changesIfFirst && at > 0 {
		return false
	}
	later := words[at+1:]
	if len(later) == 0 {
		return false
	}
	// In order_refund and email_forward, the last word is the verb.
	isBeforeVerb := len(later) == 1 && wordKinds()[later[0]] == changesOrNoun && wordKinds()[words[at]] == changesIfFirst
	return !isBeforeVerb && !slices.ContainsFunc(later, func(word string) bool { return slices.Contains(harmlessWords, word) })
}

// guessAfterRead decides a clause whose first verb, words[at], is of the kind readsOrNoun.
func guessAfterRead(words []string, at int) guess {
	later := words[at+1:]
	checksInOrOut := words[at] == "check" && len(later) > 0 && (later[0] == "in" || later[0] == "out")
	if checksInOrOut {
		return guess{effect: run.Change}
	}
	if at > 0 && len(later) > 0 && wordKinds()[later[0]] == changes {
		return guessChange(later[0], words)
	}
	return guess{effect: run.Read}
}

// guessAfterChange decides a clause whose first verb is of the kind changesOrNoun.
func guessAfterChange(verb string, later, words []string) guess {
	for _, word := range later {
		switch wordKinds()[word] {
		case reads:
			return guess{effect: run.Read}
		case changes:
			return guessChange(word, words)
		}
	}
	switch wordKinds()[words[len(words)-1]] {
	case readsOrNoun:
		return guess{effect: run.Read}
	case report:
		return guess{} // refund_status reads, but post_status does not
	}
	return guessChange(verb, words)
}

// guessChange tells messages and shares from other changes.
func guessChange(verb string, words []string) guess {
	has := func(wanted []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	sends := slices.Contains([]string{"notify", "email", "通知"}, verb) || slices.Contains(sendingVerbs, verb) && has(messageWords)
	shares := verb == "share" || verb == "分享" || verb == "共享" || slices.Contains(grantingVerbs, verb) && has(accessWords)
	switch {
	case sends && !has(notYetWords):
		return guess{effect: run.Notify}
	case shares:
		return guess{effect: run.Share}
	}
	return guess{effect: run.Change, repeatable: slices.Contains(repeatableVerbs, verb)}
}

// wordsOf splits a name in any case convention into words in lower case.
func wordsOf(name string) []string {
	var words []string
	for letters := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		for rest := []rune(letters); len(rest) > 0; {
			length := firstWordLength(rest)
			words = append(words, strings.ToLower(string(rest[:length])))
			rest = rest[length:]
		}
	}
	return words
}

func firstWordLength(letters []rune) int {
	if unicode.Is(unicode.Han, letters[0]) {
		return chineseWordLength(letters)
	}
	for i := 1; i < len(letters); i++ {
		afterLower := unicode.IsLower(letters[i-1])
		beforeLower := i+1 < len(letters) && unicode.IsLower(letters[i+1]) // the G of APIGetUser
		if unicode.Is(unicode.Han, letters[i]) || unicode.IsUpper(letters[i]) && (afterLower || beforeLower) {
			return i
		}
	}
	return len(letters)
}

// chineseWordLength is the length of the known word with which the letters begin, or else 1.
func chineseWordLength(letters []rune) int {
	const longest = 3
	for length := min(longest, len(letters)); length > 1; length-- {
		word := string(letters[:length])
		isNoun := slices.Contains(messageWords, word) || slices.Contains(notYetWords, word) || slices.Contains(accessWords, word)
		if isNoun || wordKinds()[word] != otherWord {
			return length
		}
	}
	return 1
}
