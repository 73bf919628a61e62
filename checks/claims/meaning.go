package claims

// deed is a set of things that can be done, such as cancelling and refunding.
type deed uint32

const (
	create deed = 1 << iota
	compose
	add
	store
	change
	remove
	finish
	give
	send
	share
	book
	place
	schedule
	cancel
	refund
	pay
	giveBack
	exchange
	assign
	open
	shut
	approve
	transfer
	deploy
)

// general holds the deeds that can be done to anything. What they mean depends on their object.
const general = create | compose | add | store | change | remove | finish | give

// made is the deeds of a verb that is both: "made a table", "made it public".
const made = compose | give

// deedNames holds the keys under "deeds" in the word tables.
var deedNames = map[string]deed{
	"create": create, "compose": compose, "add": add, "store": store, "change": change, "remove": remove, "finish": finish, "give": give,
	"send": send, "share": share, "book": book, "place": place, "schedule": schedule, "cancel": cancel, "refund": refund, "pay": pay,
	"return": giveBack, "exchange": exchange, "assign": assign, "open": open, "close": shut, "approve": approve, "transfer": transfer,
	"deploy": deploy,
}

func (d deed) has(some deed) bool { return d&some != 0 }

func (d deed) isGeneral() bool { return d&^general == 0 }

// topic is a set of things that a deed can be done to.
type topic uint32

const (
	document topic = 1 << iota
	text           // a report or a summary, which may also stand in the reply itself
	table          // which may also stand in the reply, or in a document
	row            // a part of a table
	record
	task
	event
	message
	chat
	access
	person
	order
	address
	goods
	money
	repository
	suite // a platform that holds documents among other things
	code  // what a coding agent works on
	// system is carried by a verb that nobody uses of a reply's own text, such as "activated". Its object may be any word.
	system
)

// Topics that belong together.
const (
	writing  = document | text
	rows     = table | row | record
	talk     = message | chat
	business = order | address | goods | money
	// things holds all that a claim can be about.
	things = writing | rows | task | event | talk | access | business | repository | suite
)

// topicNames holds the keys under "topics" in the word tables.
var topicNames = map[string]topic{
	"document": document, "text": text, "table": table, "row": row,
	"record": record, "task": task, "event": event, "message": message, "chat": chat,
	"access": access, "person": person, "order": order, "address": address, "goods": goods, "money": money, "repository": repository,
	"suite": suite, "code": code, "system": system,
}

func (t topic) has(some topic) bool { return t&some != 0 }

// widened adds the topics that belong together with these.
func (t topic) widened() topic {
	for _, group := range []topic{writing, rows, talk, business} {
		if t.has(group) {
			t |= group
		}
	}
	return t
}

// deedRule says what is special about a deed that is not general.
type deedRule struct {
	deed deed
	// implies is what it is done to where the sentence names nothing.
	implies topic
	// needs, if set, is what the sentence must name. Otherwise the verb has some other sense, as in "I opened the document".
	needs topic
	// alsoBy holds other deeds that may bring it about, as a cancellation brings a refund.
	alsoBy deed
}

var deedRules = []deedRule{
	{deed: send, implies: message, alsoBy: transfer | share},
	{deed: share, implies: access, alsoBy: transfer},
	{deed: book, implies: order | event, alsoBy: place | schedule | pay | exchange},
	{deed: place, implies: order, needs: business, alsoBy: book | pay | exchange | giveBack},
	{deed: schedule, implies: event | task, alsoBy: book | send | giveBack | exchange},
	{deed: cancel, implies: order | event | task, alsoBy: shut | refund},
	{deed: refund, implies: money, alsoBy: cancel | giveBack | exchange | pay},
	{deed: pay, implies: money, alsoBy: book | place | exchange | refund},
	{deed: giveBack, implies: order, needs: business, alsoBy: refund | exchange | cancel},
	{deed: exchange, implies: order, needs: business, alsoBy: giveBack},
	{deed: assign, implies: task, alsoBy: open | transfer | book},
	{deed: open, needs: task | repository},
	{deed: shut, needs: task | repository | order, alsoBy: cancel | approve | deploy},
	{deed: approve, implies: order | task, alsoBy: shut | refund | giveBack | exchange},
	{deed: transfer, implies: task, alsoBy: pay | assign | share | send},
	{deed: deploy, implies: repository, alsoBy: shut},
}

// rule merges the rules of all the deeds in the set.
func (d deed) rule() deedRule {
	merged := deedRule{deed: d}
	for _, rule := range deedRules {
		if d.has(rule.deed) {
			merged.implies |= rule.implies
			merged.needs |= rule.needs
			merged.alsoBy |= rule.alsoBy
		}
	}
	return merged
}

// inContext picks the sense of a verb from the things that are named with it. It returns 0 if no sense is a deed.
func (d deed) inContext(about topic) deed {
	if isSharing(d, about) {
		return share
	}
	for _, rule := range deedRules {
		if rule.needs != 0 && !about.has(rule.needs) {
			d &^= rule.deed
		}
	}
	if d.has(send) && d.has(deploy) { // 推送
		if about.has(repository | code) {
			return deploy
		}
		return send
	}
	switch {
	case d == send && about.has(repository) && !about.has(talk|person):
		return deploy
	case isSending(d, about):
		return send
	case d.has(send) && about.has(business|event) && !about.has(talk):
		return add // a voucher, a parcel or an invitation is sent by whatever makes it
	case d.has(share) && about.has(event|task) && !about.has(writing|access):
		return add // an invitation to a meeting
	case d == give && !about.has(money):
		return 0
	case d == made && about.has(task|event):
		return create
	case d == made:
		return compose
	case d.isGeneral():
		return d
	}
	return d &^ general
}

// isSharing reports whether a verb such as "added" or "gave" is about who may open something.
func isSharing(d deed, about topic) bool {
	if d == create && about.has(document) {
		return false // "I created the document with default permissions"
	}
	return about.has(access) && d.has(general&^(remove|compose|finish)|transfer|share|open)
}

// isSending reports whether a verb such as "posted" or "shared" puts something in a chat or a message.
func isSending(d deed, about topic) bool {
	if d.has(remove) {
		return false // "the channel has been archived"
	}
	if d.has(store) && about.has(message) {
		return !about.has(writing | rows | task | suite)
	}
	return d.has(store|share) && about.has(chat) ||
		d == give && about.has(message) || d == change && about.has(chat) && about.has(person)
}

// kindOf names what a claim is about.
func kindOf(d deed, about topic) Kind {
	switch {
	case d == share:
		return Shared
	case d == send:
		return Sent
	case d.has(book|schedule) && about.has(event):
		return Event
	case d.has(assign|open|shut) && about.has(task):
		return Task
	case !d.isGeneral():
		return Changed
	case about.has(record):
		return Record
	case about.has(document):
		return Saved
	case about.has(task):
		return Task
	case about.has(event):
		return Event
	case about.has(table | row):
		return Record
	case about.has(text|suite) && !about.has(business):
		return Saved
	}
	return Changed
}
