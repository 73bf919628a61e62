package ledger

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
)

// shortestSecret keeps a placeholder such as "x" from being taken for a secret.
const shortestSecret = 8

// codec turns values into what the file holds, and back.
//
// A secret is stored as a mark that whoever has the same secret turns back into it,
// so a document that quotes one still equals its stored draft.
type codec struct {
	hide, reveal *strings.Replacer
}

func newCodec(secrets []string) codec {
	var hide, reveal []string
	for _, secret := range secrets {
		if len(secret) >= shortestSecret {
			spelt, digest := inJSON(secret), sha256.Sum256([]byte(secret))
			mark := fmt.Sprintf("[secret %x]", digest[:4])
			hide, reveal = append(hide, spelt, mark), append(reveal, mark, spelt)
		}
	}
	return codec{strings.NewReplacer(hide...), strings.NewReplacer(reveal...)}
}

func inJSON(text string) string {
	quoted, _ := json.Marshal(text) // any string can be
	return string(quoted[1 : len(quoted)-1])
}

// blob is a value on its way into a BLOB column, or the place for one on its way out.
type blob[T any] struct {
	codec
	value *T
}

func blobOf[T any](c codec, value *T) blob[T] { return blob[T]{c, value} }

// A compressor takes a megabyte to set up, and a decompressor more time than a small row.
var compressors, decompressors sync.Pool

// Value encodes the value, or NULL for nil.
func (b blob[T]) Value() (driver.Value, error) {
	if b.value == nil {
		return nil, nil
	}
	text, err := json.Marshal(b.value)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w, ok := compressors.Get().(*zlib.Writer)
	if !ok {
		w = zlib.NewWriter(nil)
	}
	defer compressors.Put(w)
	w.Reset(&packed)
	if _, err := io.WriteString(w, b.hide.Replace(string(text))); err != nil {
		return nil, err
	}
	err = w.Close()
	return packed.Bytes(), err
}

// Scan decodes a column. NULL leaves the value as it is. The checksum catches the damage that SQLite cannot see.
func (b blob[T]) Scan(column any) (err error) {
	if column == nil {
		return nil
	}
	packed, _ := column.([]byte)
	r, ok := decompressors.Get().(io.ReadCloser)
	if ok {
		err = r.(zlib.Resetter).Reset(bytes.NewReader(packed), nil)
	} else {
		r, err = zlib.NewReader(bytes.NewReader(packed))
	}
	if err != nil {
		return errDamaged
	}
	defer decompressors.Put(r)
	text, err := io.ReadAll(r)
	if bytes.Contains(text, []byte("[secret ")) {
		text = []byte(b.reveal.Replace(string(text)))
	}
	if err != nil || json.Unmarshal(text, b.value) != nil {
		return errDamaged
	}
	return nil
}
