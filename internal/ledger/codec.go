package ledger

import (
	"bytes"
	"compress/zlib"
	"database/sql/driver"
	"encoding/json"
	"io"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/secret"
)

// blob is a value on its way into a BLOB column, or the place for one on its way out.
type blob[T any] struct {
	// secrets are sealed in the file, so that a document which quotes one still equals its stored draft.
	secrets *secret.Set
	value   *T
}

func blobOf[T any](secrets *secret.Set, value *T) blob[T] {
	return blob[T]{secrets: secrets, value: value}
}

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
	if _, err := w.Write(b.secrets.SealJSON(text)); err != nil {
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
	if err != nil || json.Unmarshal(b.secrets.UnsealJSON(text), b.value) != nil {
		return errDamaged
	}
	return nil
}
