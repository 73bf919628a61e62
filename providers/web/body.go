package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// To see that a link leads to a page, the first of these sizes is read, and the second if that held only styles, scripts and menus.
const firstLook, secondLook = 64 << 10, 1 * input.MiB

// read reads as much of a successful response as is needed. It fails if the site sent a notice in place of the page.
func (f fetch) read(ctx context.Context, response *http.Response) (content, error) {
	arrival := arrivalAt(f.first, response.Request.URL)
	if !f.wantsText {
		return content{}, checkStart(ctx, response, arrival)
	}
	body, problem := rest.ReadBody(response, maxBody)
	if problem != nil {
		return content{unread: problem}, nil
	}
	contentType := response.Header.Get("Content-Type")
	page, err := parseContent(ctx, body, contentType)
	if err != nil {
		return content{unread: err}, nil
	}
	if !isText(contentType, body) {
		return page, nil
	}
	return page, noticeProblem(page, arrival)
}

// checkStart reads just enough of a body to tell a page from a notice, and returns the problem that a notice stands for.
func checkStart(ctx context.Context, response *http.Response, arrival arrival) error {
	contentType := response.Header.Get("Content-Type")
	if !isText(contentType, nil) {
		return nil
	}
	var body bytes.Buffer
	whole, err := readUpTo(&body, response.Body, firstLook)
	if err != nil {
		return err
	}
	if !isText(contentType, body.Bytes()) || !mayBeNotice(readTags(body.Bytes()).ownText, arrival) {
		return nil
	}
	if !whole {
		whole, err = readUpTo(&body, response.Body, secondLook)
	}
	if !whole {
		return err // with no error, it is too large to be a notice
	}
	page, err := parseContent(ctx, body.Bytes(), contentType)
	if err != nil {
		return nil // it opened, and a notice is not hard to parse
	}
	return noticeProblem(page, arrival)
}

// readUpTo fills a buffer to the given size, and reports whether the body ended before that.
func readUpTo(buffer *bytes.Buffer, body io.Reader, size int) (whole bool, err error) {
	_, err = io.CopyN(buffer, body, int64(size-buffer.Len()))
	switch {
	case errors.Is(err, io.EOF):
		return true, nil
	case err != nil:
		return false, rest.NetworkProblem(err)
	}
	return false, nil
}
