package document

// Losses says what a platform's importer does not keep of a draft. The comparison forgives only these.
// The zero value loses nothing, as a local file does.
type Losses struct {
	// LocalLinks says that relative links and mailto: links are dropped or rewritten.
	LocalLinks bool `json:"local_links,omitempty"`
	// ImageSources says that an image is stored under an address of the platform's own.
	ImageSources bool `json:"image_sources,omitempty"`
	// MarkdownForms says that what has no block of its own is converted, as a diagram, an alert or a footnote may be.
	MarkdownForms bool `json:"markdown_forms,omitempty"`
}

// Converted is what any platform that converts Markdown to something else is taken to lose.
var Converted = Losses{LocalLinks: true, ImageSources: true, MarkdownForms: true}
