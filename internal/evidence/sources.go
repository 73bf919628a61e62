package evidence

// Sources holds what was learnt about the pages that the document cites.
type Sources struct{}
