package claims

// This file reads verbs that a particle marks as done, as Chinese ones are. The verb itself may be English: "已 share 给 Kim".

// voiceOfParticles returns the voice of the verb at i if a particle marks it as done. carried is the voice of the verb before it.
func (c clause) voiceOfParticles(i int, carried voice) voice {
	mayInherit := c.opener == and && c.inherits
	if !c.has(doneBefore|doneAfter) && !mayInherit || !c.isMainVerb(i) {
		return silent
	}
	start := c.markBefore(i)
	isMarkedAfter := c.isMarkedAfter(i)
	switch {
	case start >= 0:
	case isMarkedAfter:
		start = i
	case mayInherit && c.reaches(-1, i):
		return carried // the 已 of "已创建并分享" holds for both
	default:
		return silent
	}
	return c.voiceOfSubject(start, i, isMarkedAfter)
}

// isMainVerb reports whether the word at i could be what its clause says, and is no part of a noun or of a longer word.
func (c clause) isMainVerb(i int) bool {
	w, next := c.words[i], c.at(i+1)
	if !w.is(plainVerb | pastVerb) {
		return false
	}
	isPartOfWord := w.is(ideograph) && next.is(unknown) && next.is(ideograph) && !c.at(i+2).is(emphasis) // but 改址成功
	isOutcome := w.is(doneAfter) && c.at(i-1).is(plainVerb|otherVerb)                                    // the 完成 of 创建完成
	describesNoun := c.at(c.after(i, doneAfter|earlier)).is(attributive)
	isNoun := w.topics != 0 && (c.at(i-1).is(determiner) || next.topics.has(code))
	return !isPartOfWord && !isOutcome && !describesNoun && !isNoun
}

// markBefore returns the index of the 已 that belongs to the verb at i, or -1.
func (c clause) markBefore(i int) int {
	mark := c.words[:i].last(doneBefore)
	endsAnotherVerb := c.at(mark).is(doneAfter) && c.at(mark-1).is(plainVerb) // the 成功 of 创建成功
	if mark < 0 || endsAnotherVerb || !c.reaches(mark, i) {
		return -1
	}
	if c.at(mark - 1).is(doneBefore) { // 已成功
		mark--
	}
	return mark
}

// reaches reports whether the verb at i is the first after a mark, but for a phrase such as 把链接 or 在群里.
func (c clause) reaches(mark, i int) bool {
	first := c.after(mark, adverb|agent)
	isMeans := first == i-1 && c.words[first].topics.has(talk) && c.words[i].deeds.has(send) // 已邮件通知
	if first >= i || isMeans {
		return true
	}
	if !c.words[first].is(fronting) || c.words[first:i].has(label) {
		return false
	}
	for at := first + 1; at < i; at++ {
		isNoun := c.words[first].is(objectFirst) && !c.at(at+1).is(doneAfter) // the 统计 of 把统计结果写入表格
		isOtherVerb := c.words[at].is(otherVerb) && !isNoun && !c.words[at:i].has(attributive)
		if isOtherVerb || c.isMainVerb(at) && !c.isObjectOfPhrase(at) && !c.words[at:i].has(attributive) {
			return false
		}
	}
	return !c.isObjectOfPhrase(i)
}

// isObjectOfPhrase reports whether a word that may be a verb is a noun here, as 通知 is in "把通知发到群里".
func (c clause) isObjectOfPhrase(i int) bool {
	isNoun := c.words[i].topics != 0 && !c.at(i-1).is(speaker)
	return isNoun && c.words[:i].has(objectFirst) && c.words[i+1:].has(plainVerb)
}

// isMarkedAfter reports whether a particle follows the verb at i, at once or at the end of the clause.
func (c clause) isMarkedAfter(i int) bool {
	next := c.at(i + 1)
	if next.is(ideograph) && next.is(unknown) && c.at(i+2).is(emphasis) {
		return true
	}
	if next.is(doneAfter) {
		// 改好了告诉我 looks ahead to when it is done.
		then := c.at(c.after(i, doneAfter))
		looksAhead := then.is(plainVerb) && then.topics == 0 && !c.words[:i].has(doneBefore|speaker)
		// 改了地址可能会延迟 says what would follow.
		isSupposed := i == 0 && next.is(finalParticle) && c.has(report|plan|negation)
		return !looksAhead && !isSupposed
	}
	rest := c.words[i+1:]
	end := rest.first(finalParticle)
	if end < 0 {
		return false
	}
	// The particle belongs to the nearest verb. In the middle of a clause, that is the word before it.
	followsUnknownVerb := rest.at(end-1).is(unknown) && rest.after(end, stop|tick) < len(rest)
	if followsUnknownVerb || rest[:end].has(otherVerb|label|negation|plan) || c.hasVerbAmong(i+1, i+1+end) {
		return false
	}
	// A 的 makes a noun of what stands before it, unless it is part of a place: 发到管理层的群里了.
	endsInPlace := rest.at(end-1).is(preposition) && !rest.at(end-1).is(listener)
	if rest[:max(end-1, 0)].has(attributive) && !endsInPlace {
		return false
	}
	hasObject := next.is(preposition|listener) || next.topics != 0 || c.words[:i].has(objectFirst)
	return hasObject || c.at(i-1).is(speaker)
}

// hasVerbAmong reports whether a verb that cannot be a noun stands in a range of the clause.
func (c clause) hasVerbAmong(start, end int) bool {
	for at := start; at < end; at++ {
		if c.isMainVerb(at) && c.words[at].topics == 0 && !c.words[at].is(doneAfter) {
			return true
		}
	}
	return false
}

// voiceOfSubject looks at who is said to have done the deed at i. The verb and its particles begin at start.
func (c clause) voiceOfSubject(start, i int, isMarkedAfter bool) voice {
	subject := c.words[c.words[:start].last(label)+1 : start]
	if phrase := subject.first(fronting); phrase >= 0 {
		subject = subject[:phrase]
	}
	by := c.words[:i].last(agent)
	isEmphatic := c.words[start:].has(emphasis) || isMarkedAfter && !c.at(i+1).is(finalParticle)
	isDated := c.at(c.before(start, adverb)).is(date) && !c.words[:i].has(objectFirst|speaker)
	switch {
	case by >= 0 && (c.after(by, adverb|emphasis) < i || !c.has(doneBefore)):
		return silent // 被卖家取消, 被退回了
	case subject.has(listener|thirdParty) && !subject.has(attributive|speaker):
		return silent
	case subject.has(speaker):
		return own
	case c.isSomebody(subject, i) || isDated:
		return hedged // 小雪给你发了邀请, 周一已经发了
	case c.words[:i].has(speaker):
		return own
	case start == i && subject.at(len(subject)-1).is(preposition) && !c.endsInSending(i):
		return silent // 文档里写了 tells what is in it
	case isEmphatic || c.words[:i].has(objectFirst) || c.has(tick) || len(subject) == 0 && c.hasOwnObject(i):
		return own
	}
	return passive
}

// endsInSending reports whether the verb at i is one of sending, and only its particle follows: 群里发过了.
func (c clause) endsInSending(i int) bool {
	return c.words[i].deeds.has(send) && c.after(i, doneAfter|stop) == len(c.words)
}

// hasOwnObject tells 已创建文档, where the speaker did it, from 已退款订单 and 已取消 3 条, which count what is in some state.
func (c clause) hasOwnObject(i int) bool {
	return !c.words[i].deeds.has(cancel|refund|pay|finish|approve) && c.words[i+1:].topicsNamed().has(writing|talk|access|person|suite)
}

// isSomebody reports whether the subject may be a person who did the deed at i, as in "张三更新了文档".
func (c clause) isSomebody(subject words, i int) bool {
	named := subject.topicsNamed()
	switch {
	case !subject.has(unknown|name) && !named.has(person):
		return false
	case c.words[:i].has(objectFirst):
		return true // the object has its own place, so the subject is the doer
	case named.has(things) || subject.has(part|pronoun):
		return false
	case c.words[:i].has(speaker) && !c.words[i].deeds.has(send|share):
		return named.has(person) // in 水壶已为您办理换货, the subject is what the service was about
	}
	hasObject := c.words[i+1:].topicsNamed().has(things|person) && !c.at(i+1).is(preposition|platform)
	isTold := c.words[i].deeds.has(send|share) && !c.words[:i].has(fronting) // 团队已通知
	return hasObject || named.has(person) && !isTold
}
