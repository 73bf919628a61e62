package receipt

// Next is a step to take.
type Next struct {
	Action  Action `json:"action"`
	Message string `json:"message"`
	// Document is the id of the document to act on.
	Document string `json:"document,omitempty"`
	// From is the block of the draft from which to resume.
	From int `json:"from_block,omitempty"`
	// Who is whom to share with or to notify.
	Who string `json:"who,omitempty"`
}

// Action is a kind of next step.
type Action string

// The actions.
const (
	Wait       Action = "wait"
	Resume     Action = "resume"
	Repair     Action = "repair"
	Share      Action = "share"
	Notify     Action = "notify"
	Confirm    Action = "confirm"
	GrantScope Action = "grant_scope"
	FixSetup   Action = "fix_setup"
)
