package claims

// role is a set of parts that a word can play in a sentence. The word tables give each word its roles.
// All 64 bits are in use.
type role uint64

const (
	// Who is spoken of.
	speaker    role = 1 << iota // I, 我
	listener                    // you, 您
	thirdParty                  // they, 他们
	pronoun                     // it, everything

	// The small words around a verb or a noun.
	determiner    // the, your, 这份
	preposition   // to, 到
	toward        // into, 到; what follows is where something went
	subjectMatter // about, of; what follows may be only a theme
	source        // from, 从; what follows is what something was made from
	adverb        // also, 都; it is passed over
	emphasis      // successfully, now; the speaker answers for a passive that has it
	have          // has
	been          // been
	be            // is, was
	plural        // are
	agent         // by, 被; it brings in who did it
	relative      // which

	// The particles of a language whose verbs have no past form.
	doneBefore    // 已
	doneAfter     // 好, 成功
	finalParticle // 了; it may also stand at the end of the clause
	fronting      // 给, 在; it opens a phrase between 已 and its verb
	objectFirst   // 把; it puts the object before the verb
	attributive   // 的; the words before it only describe a noun
	afterwards    // 后; the words before it name a moment that may not have come

	// Words that keep a verb from being a claim.
	negation    // not, 没
	plan        // will, please, 需要
	condition   // if, 如果; it reaches to the end of the sentence
	subordinate // when, make sure; it reaches to the end of the clause
	report      // shows, 显示; it reaches to the end of the sentence
	question    // ?, 吗
	drafting    // template, 文案; it introduces text for somebody to send
	here        // below, 如下; the work is in the reply itself
	earlier     // yesterday, 上周
	date        // Monday, March
	already     // already; it may have been so before the run

	// How something came out.
	status     // done, 成功; after a label, it counts as a tick
	completion // all set, 搞定; alone, it says that the request was carried out
	tick       // ✅
	cross      // ❌
	unfinished // pending, an empty box
	setback    // failed, 超时; before a noun, it only describes that
	inability  // could not, 无法
	mended     // fixed, 修复; a setback in its sentence is over
	retraction // I was wrong

	// Where a sentence is cut.
	stop      // a full stop
	pause     // a comma, because
	and       // and, 并
	but       // but, 但是
	bracket   // either of a pair
	therefore // so, 所以
	label     // a colon, the edge of a cell

	// Other words that matter.
	name      // a capitalised word, a number, an id or a quotation
	platform  // names a service, so that work on local files cannot be meant
	otherVerb // found, 查询; it claims nothing, and uses up a particle
	part      // title, details; the noun before it is still what is spoken of
	neutral   // means nothing here

	// These are set by a word's place in the tables, or by its shape.
	plainVerb  // cancel, 取消
	pastVerb   // cancelled
	resultVerb // went out, 已生效; it says by itself that a deed is done
	stateVerb  // is live; it says how things stand once a deed is done
	identifier // a name that could be an object's id
	unknown    // any other word
	endsInEd   // a word that may be a past form, which its neighbours must confirm
	ideograph  // one Chinese character, known or not
)

// roleNames holds the keys under "roles" in the word tables.
var roleNames = map[string]role{
	"speaker": speaker, "listener": listener, "third_party": thirdParty, "pronoun": pronoun,
	"determiner": determiner, "preposition": preposition, "adverb": adverb, "emphasis": emphasis,
	"toward": toward, "subject_matter": subjectMatter, "source": source,
	"have": have, "been": been, "be": be, "plural": plural, "agent": agent, "relative": relative,
	"done_before": doneBefore, "done_after": doneAfter, "final_particle": finalParticle,
	"fronting": fronting, "object_first": objectFirst, "attributive": attributive, "afterwards": afterwards,
	"negation": negation, "plan": plan, "condition": condition, "subordinate": subordinate, "report": report, "question": question,
	"drafting": drafting, "here": here, "earlier": earlier, "date": date, "already": already,
	"status": status, "completion": completion, "tick": tick, "cross": cross, "unfinished": unfinished,
	"setback": setback, "inability": inability, "mended": mended, "retraction": retraction,
	"stop": stop, "pause": pause, "and": and, "but": but,
	"bracket": bracket, "therefore": therefore, "label": label,
	"name": name, "platform": platform, "other_verb": otherVerb, "part": part, "neutral": neutral,
}

// selfContained is a verb phrase that needs no auxiliary verb and no particle.
const selfContained = resultVerb | stateVerb

// anyVerb is any form of a verb that names a deed.
const anyVerb = plainVerb | pastVerb | resultVerb | stateVerb
