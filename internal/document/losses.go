package document

// Losses says what a platform's importer does not keep of a draft. The comparison forgives only these.
// The zero value loses nothing, as a local file does.
type Losses struct {
	// LocalLinks says that links other than http and https are dropped or rewritten:
	// relative links, links to a heading, and mailto: links. Their words must still be there.
	LocalLinks bool `json:"local_links,omitempty"`
	// ImageSources says that an image is stored under an address of the platform's own. Only its place is then compared.
	ImageSources bool `json:"image_sources,omitempty"`
	// MarkdownForms says that Markdown is converted to blocks, by importers that differ on what has no block of its own.
	// A diagram may be drawn, an alert made a callout, a wide table split, and a soft line break dropped beside punctuation.
	// Dividers and footnotes may be left as typed, and "**bold **" and "__word__" may be read as bold or as text.
	MarkdownForms bool `json:"markdown_forms,omitempty"`
}

// Converted is what any platform that converts Markdown to something else is taken to lose.
var Converted = Losses{LocalLinks: true, ImageSources: true, MarkdownForms: true}
