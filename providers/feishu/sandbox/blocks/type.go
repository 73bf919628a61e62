package blocks

// Type is Feishu's number for a kind of block.
type Type int

// The types that the sandbox makes or treats specially.
const (
	Page           Type = 1
	Text           Type = 2
	Heading1       Type = 3
	Bullet         Type = 12
	Ordered        Type = 13
	Code           Type = 14
	Quote          Type = 15
	Todo           Type = 17
	Bitable        Type = 18
	Callout        Type = 19
	ChatCard       Type = 20
	Divider        Type = 22
	File           Type = 23
	GridColumn     Type = 25
	Iframe         Type = 26
	Image          Type = 27
	Sheet          Type = 30
	Table          Type = 31
	Cell           Type = 32
	View           Type = 33
	QuoteContainer Type = 34
	Board          Type = 43
	SyncedSource   Type = 49
	SyncedCopy     Type = 50
	Undefined      Type = 999
)

// payloadKeys name the field that holds each type's payload, by the type's number.
var payloadKeys = [...]string{
	1: "page", "text", "heading1", "heading2", "heading3", "heading4", "heading5", "heading6", "heading7", "heading8",
	11: "heading9", "bullet", "ordered", "code", "quote", "equation", "todo", "bitable", "callout", "chat_card",
	21: "diagram", "divider", "file", "grid", "grid_column", "iframe", "image", "isv", "mindnote", "sheet",
	31: "table", "table_cell", "view", "quote_container", "task", "okr", "okr_objective", "okr_key_result", "okr_progress",
	40: "add_ons", "jira_issue", "wiki_catalog", "board", "agenda", "agenda_item", "agenda_item_title", "agenda_item_content",
	48: "link_preview", "source_synced", "reference_synced",
	51: "sub_page_list", "ai_template",
}

// key names the field that holds the payload.
func (t Type) key() string {
	if t < Page || int(t) >= len(payloadKeys) {
		return "undefined"
	}
	return payloadKeys[t]
}

func (t Type) holdsText() bool { return t >= Page && t <= Todo }

func (t Type) needsChild() bool { return t == Cell || t == GridColumn || t == Callout }
