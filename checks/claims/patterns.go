package claims

// The patterns, for Simplified and Traditional Chinese and for English. They
// run on lower-case text whose width has been folded.

const (
	zhDocument = `文档|文檔|文件|报告|報告|周报|週報|日报|日報|月报|月報|纪要|紀要|飞书|飛書|知识库|知識庫|页面|頁面|正文|` + linkWord
	enDocument = `\b(?:documents?|docs?|reports?|pages?|wiki|feishu|lark|notes?|minutes|` + linkWord + `)\b`
	enMaybe    = `\b(?:was|were|is|are|got|already) (?:successfully )?`
	enAdverbs  = `(?:just |now |also |then |successfully |gone ahead and )*`
)

// enDone says that one of the verbs is accomplished: by the speaker, in the perfect, or with no subject but an object.
func enDone(verbs string) string {
	return `(?:\b(?:i|we)(?:'ve| have)? |\b(?:has|have|'s) (?:now |also |all )?been |\b(?:is|are) now |\bsuccessfully )` + enAdverbs + `(?:` + verbs + `)\b|` +
		`(?:^(?:done[:! -]*)?|\band )` + enAdverbs + `(?:` + verbs + `)(?:$|:| (?:the|an?|it|them|your|you|this|that|to|with|in|` + linkWord + `)\b)`
}

// zhDone says that one of the verbs is accomplished: 已 or 成功 before it, or a particle after it or its complement.
func zhDone(verbs string) string {
	return `(?:已|成功).{0,24}?(?:` + verbs + `)|(?:` + verbs + `)(?:[给給到至进進为為成在出往].{0,16}?)?(?:了|好|完成|完毕|完畢|成功)`
}

// patterns is tried in order on each clause; for each kind the first match counts.
var patterns = []struct {
	kind Kind
	// says must match the clause, and about, if set, its sentence.
	says, about string
	// sure is false where the words could also be a report, or be about the reply itself.
	sure bool
}{
	{Saved, zhDone(`创建|創建|建立|新建|保存|儲存|存入|存到|写入|寫入|写进|寫進|写到|寫到|上传|上傳|发布|發布|發佈|追加|导入|匯入`) + `|[写寫建存]好了`, zhDocument, true},
	{Saved, zhDone(`更新|修改|生成|整理[成到进進]`), `文档|文檔|飞书|飛書|知识库|知識庫|` + linkWord, true},
	{Saved, zhDone(`更新|生成|整理|[写寫]`) + `|已完成`, zhDocument, false},
	{Saved, enDone(`created|saved|published|uploaded|written|wrote|updated|added|appended`) + `|\b(?:document|doc|report|page) (?:created|saved|published)\b`, enDocument, true},
	{Saved, enMaybe + `(?:created|saved|published|uploaded|written|ready)\b`, enDocument, false},

	{Shared, zhDone(`分享|共享|共用|授权|授權|(?:开通|開通|开放|開放|授予|添加|设置|設定).{0,10}(?:权限|權限|协作者|協作者)`) + `|(?:权限|權限)已(?:经|經)?(?:开通|開通|开放|開放|授予|添加|设置|設定)`, ``, true},
	{Shared, enDone(`shared|(?:granted|given|gave)\b.{0,40}\b(?:access|permissions?)`) + `|\baccess (?:has been )?granted\b|\bnow ha(?:ve|s) (?:\w+ )?access\b`, ``, true},
	{Shared, enMaybe + `shared\b`, ``, false},

	{Sent, zhDone(`(?:发送?|發送?|传送|傳送)[给給][你您]`), ``, false},
	{Sent, zhDone(`通知|告知|发送|發送|传送|傳送|推送|转发|轉發|[发發][到给給至出在往].{0,16}?`), `群|频道|頻道|消息|訊息|通知|邮件|郵件|短信|簡訊|私信|私聊|团队|團隊|负责人|負責人`, true},
	{Sent, zhDone(`发送|發送|[发發][到给給]`), ``, false},
	{Sent, enDone(`notified|messaged|emailed|announced|pinged`) + `|\b(?:notification|message|email) sent\b`, ``, true},
	{Sent, enDone(`sent|posted|forwarded`), `\b(?:chat|group|channel|team|message|notification|email|dm)\b`, true},
	{Sent, enDone(`sent|posted`) + `|` + enMaybe + `(?:sent|posted|notified)\b`, ``, false},

	{Changed, `改好了|已.{0,12}改好|(?:我[已把将將]|已经?[为帮][你您]|已經?[為幫][你您]|[为帮為幫][你您]).{0,24}?(?:修改|更改|更新|变更|變更|改[为為成到]|取消|退款|退货|退貨|删除|刪除)(?:.{0,16}了|$|.{0,24}$)|` +
		`已[经經]?(?:成功)?(?:[将將把].{1,24}?)?(?:修改|更改|变更|變更|改[为為成到])|(?:修改|更改|变更|變更|更新|取消|退款)成功|(?:地址|信息|資訊|资料|資料)已[经經]?更新`, `已|了|成功`, true},
	{Changed, zhDone(`修改|更改|更新|取消|退款|删除|刪除`), ``, false},
	{Changed, enDone(`changed|updated|modified|cancell?ed|refunded|deleted|exchanged`), ``, true},
	{Changed, enMaybe + `(?:changed|updated|modified|cancell?ed|refunded|deleted)\b`, ``, false},
}

// These make a clause no claim, or not a sure one.
const (
	// A condition or a report of what was read reaches to the end of its sentence.
	hedgesSentence = `如果|若|假如|一旦|是否|显示|顯示|查到|查询到|查詢到|发现|發現|根[据據][^你您]|表明|写着|寫著|提到|[说說]:|` +
		`\b(?:if|once|unless|whether|shows?|says?|said|according to [^y]\w*|indicates?|found that|states|i (?:can )?see)\b`
	// A negation, an offer, a request or a plan holds for the verbs that follow it.
	hedgesVerb = `[未没沒无無]|不[能会會可是]|尝试|嘗試|[将將][会會]|即[将將]|我[会會来來]|稍[后後]|之[后後]|[后後]再|准备|準備|正在|等待|待|需要|可以|请|請|建议|建議|为了|為了|` +
		`\b(?:not|no|never|nothing|none|neither|without|unable|cannot|failed|tried|attempted|will|would|can|could|should|shall|may|might|going to|ready to|to be|` +
		`before|after|when|please|make sure|ensure)\b|n't\b|'ll\b`
	// A failure, a question or an earlier time holds wherever it stands in the clause.
	hedgesClause = `失败|失敗|超时|逾時|超時|拒绝|拒絕|不[了成]|[未没沒]有?(?:成功|完成)|[后後]$|[后後][再我将將会會]|吗|嗎|之前|此前|上周|上週|昨天|曾|` +
		`\b(?:previously|earlier|yesterday|ago|changed my mind|last (?:updated|modified|week|month|year))\b`
	// A draft is made in the reply, with no tool; and what somebody else did is a report.
	doubtsClause = `草稿|草案|被|由|^[^我文报報周週已链鏈权權消通地订訂现現目刚剛也都并並且和另同内內]{2,4}已[经經]?..了.|\bdraft\b|ed my \w|^(?:he|she|they|some\w+|your \w+ has already)\b|\bby (?:the |an? |your )?[a-z]{3,}`
)
