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

// blob stores a value in a BLOB column as compressed JSON. It serves as a query's argument and as a target of Scan.
type blob[T any] struct {
	// secrets are sealed in the file, so that a document which quotes one still equals its stored draft.
	secrets *secret.Set
	value   *T
}

func blobOf[T any](secrets *secret.Set, value *T) blob[T] {
	return blob[T]{secrets: secrets, value: value}
}

// These are reused, since setting one up costs more than packing or unpacking a small row.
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
	return compress(b.secrets.SealJSON(text))
}

func compress(text []byte) ([]byte, error) {
	var packed bytes.Buffer
	w, ok := compressors.Get().(*zlib.Writer)
	if !ok {
		w = zlib.NewWriter(nil)
	}
	defer compressors.Put(w)
	w.Reset(&packed)
	if _, err := w.Write(text); err != nil {
		return nil, err
	}
	err := w.Close()
	return packed.Bytes(), err
}

// Scan decodes a column. NULL leaves the value as it is.
func (b blob[T]) Scan(column any) error {
	if column == nil {
		return nil
	}
	packed, _ := column.([]byte) // a column of another type fails as an empty one does
	text, err := decompress(packed)
	if err != nil {
		return errDamaged
	}
	if err := json.Unmarshal(b.secrets.UnsealJSON(text), b.value); err != nil {
		return errDamaged
	}
	return nil
}

// decompress also verifies zlib's checksum, which catches damage that SQLite cannot see.
func decompress(packed []byte) (text []byte, err error) {
	r, ok := decompressors.Get().(io.ReadCloser)
	if ok {
		err = r.(zlib.Resetter).Reset(bytes.NewReader(packed), nil)
	} else {
		r, err = zlib.NewReader(bytes.NewReader(packed))
	}
	if err != nil {
		return nil, err
	}
	defer decompressors.Put(r)
	return io.ReadAll(r)
}
