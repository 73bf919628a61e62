package sandbox

import (
	"cmp"
	"hash/adler32"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

// The values of parent_type that the sandbox knows.
const (
	forImageBlock = "docx_image"
	forFileBlock  = "docx_file"
	forImport     = "ccm_import_open"
)

const (
	maxMediaSize      = 20 << 20
	maxMediaName      = 250
	maxImportedBlocks = 20_000
	// importWithin is how long after its upload a file can be imported.
	importWithin = 5 * time.Minute

	mountInDrive = 1
	// hintTruncated is in the result of an import that dropped the blocks past the limit, and succeeded all the same.
	hintTruncated = "1000"
)

// importedExtensions are those of the files that the sandbox can import. It reads all of them as Markdown.
var importedExtensions = []string{"md", "mark", "markdown", "txt"}

// uploadMedia stores an image or a file for a block, or a file to be imported.
func (s *Server) uploadMedia(c *call) (object, *refusal) {
	fields, err := c.form()
	if err != nil {
		return nil, errDriveParam
	}
	if refused := checkMedia(fields); refused != nil {
		return nil, refused
	}
	media := upload{name: fields.text("file_name"), purpose: fields.text("parent_type")}
	switch media.purpose {
	case forImport:
		media.content = fields.text("file")
	case forImageBlock, forFileBlock:
		media.block = fields.text("parent_node")
		it := s.documentWith(func(block *blocks.Block) bool { return block.ID == media.block })
		if it == nil {
			return nil, errMediaParent
		}
		if s.access(c.caller, it) < edit {
			return nil, errFolderDenied
		}
	default:
		return nil, errDriveParam
	}
	return object{"file_token": s.storeUpload(c, Token, media)}, nil
}

func checkMedia(fields form) *refusal {
	name, content, checksum := fields.text("file_name"), fields["file"], fields.text("checksum")
	switch {
	case name == "" || utf8.RuneCountInString(name) > maxMediaName:
		return errMediaName
	case len(content) > maxMediaSize:
		return errMediaTooLarge
	case fields.text("size") != strconv.Itoa(len(content)):
		return errMediaSize
	case checksum != "" && checksum != strconv.FormatUint(uint64(adler32.Checksum(content)), 10):
		return errMediaChecksum
	}
	return nil
}

type importRequest struct {
	Extension string `json:"file_extension"`
	Token     string `json:"file_token"`
	Type      string `json:"type"`
	Title     string `json:"file_name"`
	Point     struct {
		Type   int    `json:"mount_type"`
		Folder string `json:"mount_key"`
	}
}

// startImport makes a document of an upload. In the sandbox the task is done as soon as it is made.
func (s *Server) startImport(c *call) (object, *refusal) {
	var request importRequest
	if c.decode(&request) != nil || request.Point.Type != mountInDrive {
		return nil, errImportParam
	}
	source, refused := s.importSource(c, request)
	if refused != nil {
		return nil, refused
	}
	parent, refused := s.openFolder(c, request.Point.Folder, errImportFolder)
	if refused != nil {
		return nil, refused
	}
	whole, err := blocks.FromMarkdown(source.content)
	if err != nil {
		return nil, errImportParam
	}
	body := firstBlocks(whole, maxImportedBlocks)
	title := cmp.Or(request.Title, strings.TrimSuffix(source.name, path.Ext(source.name)))
	it := s.create(c, parent, title, body)

	ticket := s.ids.next(numberStyle)
	result := object{"ticket": ticket, "type": docx, "job_status": 0, "job_error_msg": "success", "token": it.id, "url": it.url()}
	if len(body) < len(whole) {
		result["extra"] = []string{hintTruncated}
	}
	s.imports[ticket] = result
	return object{"ticket": ticket}, nil
}

func (s *Server) importSource(c *call, request importRequest) (*upload, *refusal) {
	source := s.uploads[request.Token]
	switch {
	case source == nil || source.purpose != forImport:
		return nil, errImportNoFile
	case source.by != c.caller:
		return nil, errImportDenied
	case time.Since(source.at) > importWithin:
		return nil, errImportExpired
	case path.Ext(source.name) != "."+request.Extension:
		return nil, errImportExtension
	case request.Type != string(docx) || !slices.Contains(importedExtensions, request.Extension):
		return nil, errImportParam
	}
	return source, nil
}

// firstBlocks returns as many of the trees as hold at most so many blocks in all.
func firstBlocks(trees []*blocks.Block, limit int) []*blocks.Block {
	count := 0
	for i, tree := range trees {
		count += len(blocks.List("", tree))
		if count > limit {
			return trees[:i]
		}
	}
	return trees
}

func (s *Server) importResult(c *call) (object, *refusal) {
	result, ok := s.imports[c.path("id")]
	if !ok {
		return nil, errImportParam
	}
	return object{"result": result}, nil
}
