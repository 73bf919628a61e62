package sandbox

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"time"
)

const (
	maxMessageFile  = 30 << 20
	maxMessageImage = 10 << 20
)

// upload is a file that a client has uploaded, to name it in a later call.
type upload struct {
	name string
	// purpose is the type of message that it may be sent as, or the parent_type that it was uploaded with.
	purpose string
	// block is the one block that it may be attached to.
	block string
	// content is kept only of a file to be imported.
	content string
	by      *party
	at      time.Time
}

// form holds the parts of a multipart body by their names. Clients differ in whether they mark a part as a file.
type form map[string][]byte

func (f form) text(name string) string { return string(f[name]) }

func (c *call) form() (form, error) {
	_, parameters, err := mime.ParseMediaType(c.request.Header.Get("Content-Type"))
	if err != nil {
		return nil, err
	}
	parts := multipart.NewReader(bytes.NewReader(c.body), parameters["boundary"])
	fields := form{}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return fields, nil
		}
		if err != nil {
			return nil, err
		}
		fields[part.FormName()], err = io.ReadAll(part)
		if err != nil {
			return nil, err
		}
	}
}

// storeUpload keeps an upload, and returns its key.
func (s *Server) storeUpload(c *call, style idStyle, file upload) string {
	file.by = c.caller
	file.at = time.Now()
	key := s.ids.next(style)
	c.apply(func() { s.uploads[key] = &file })
	return key
}

func (s *Server) uploadFile(c *call) (object, *refusal) {
	fields, err := c.form()
	if err != nil || fields.text("file_type") == "" || fields.text("file_name") == "" {
		return nil, errUploadParam
	}
	if refused := checkAttachment(fields["file"], maxMessageFile); refused != nil {
		return nil, refused
	}
	return object{"file_key": s.storeUpload(c, fileKeyStyle, upload{name: fields.text("file_name"), purpose: fileMessage})}, nil
}

func (s *Server) uploadImage(c *call) (object, *refusal) {
	fields, err := c.form()
	if err != nil || fields.text("image_type") == "" {
		return nil, errUploadParam
	}
	if refused := checkAttachment(fields["image"], maxMessageImage); refused != nil {
		return nil, refused
	}
	return object{"image_key": s.storeUpload(c, imageKeyStyle, upload{purpose: imageMessage})}, nil
}

func checkAttachment(content []byte, maxSize int) *refusal {
	switch {
	case len(content) == 0:
		return errUploadEmpty
	case len(content) > maxSize:
		return errUploadTooLarge
	}
	return nil
}
