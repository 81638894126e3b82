// Package occurrence decides whether a secret value stands in some data, and in which form.
//
// It never encodes the value, since encoders differ in too many ways. It decodes the data instead, in every way that may
// apply and layer by layer, and looks for the value's own bytes. So a match is exact.
//
// Start with Value in value.go, and then the walk through the layers in walk.go.
package occurrence

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// MinBytes is the length of the shortest value. A shorter one would be found by chance.
const MinBytes = 8

// ErrTooShort refuses a value of fewer than MinBytes.
var ErrTooShort = fmt.Errorf("the value has fewer than %d bytes, and would be found by chance", MinBytes)

// Value is a secret value to look for. It is safe for concurrent use.
type Value struct {
	// spellings are the sequences of bytes that count as the value.
	spellings [][]byte
	shortest  int
	// has says which bytes the spellings are made of.
	has [256]bool
}

// NewValue returns a value that is also found with other line ends, and in each of the other spellings.
func NewValue(value []byte, otherSpellings ...[]byte) (*Value, error) {
	if len(value) < MinBytes {
		return nil, ErrTooShort
	}
	withLF := bytes.ReplaceAll(value, []byte("\r\n"), []byte("\n"))
	withCRLF := bytes.ReplaceAll(withLF, []byte("\n"), []byte("\r\n"))
	v := &Value{shortest: len(value)}
	for _, spelling := range append([][]byte{value, withLF, withCRLF}, otherSpellings...) {
		if len(spelling) >= MinBytes && !v.equals(spelling) {
			v.spellings = append(v.spellings, spelling)
			v.shortest = min(v.shortest, len(spelling))
			for _, c := range spelling {
				v.has[c] = true
			}
		}
	}
	return v, nil
}

// String keeps the value out of whatever prints it.
func (*Value) String() string { return redacted }

// leastBytes is the least room that the value takes in any form. Compressed data can be shorter than what it holds, but not
// shorter than gzip's own header and checksum.
func (v *Value) leastBytes() int {
	const emptyGzip = 18
	return min(v.shortest, emptyGzip)
}

func (v *Value) equals(data []byte) bool {
	return slices.ContainsFunc(v.spellings, func(spelling []byte) bool { return bytes.Equal(data, spelling) })
}

func (v *Value) standsIn(data []byte) bool {
	return slices.ContainsFunc(v.spellings, func(spelling []byte) bool { return bytes.Contains(data, spelling) })
}

// Form says how a value stands in some data. It is one of the constants, or several encodings joined by " > ", the
// outermost first. The empty Form says that the value is not there.
type Form string

// The simple forms.
const (
	AsItIs     Form = "as it is"
	InsideText Form = "inside text"
	Percent    Form = "percent-encoded"
	JSON       Form = "JSON-escaped"
	Base64     Form = "base64"
	Gzip       Form = "gzip"
)

// In returns the form with the fewest layers in which data has the value. If it finds none, the error says whether a
// part of data could not be read. No error quotes the data.
func (v *Value) In(data []byte) (Form, error) {
	switch {
	case v.equals(data):
		return AsItIs, nil
	case v.standsIn(data):
		return InsideText, nil
	}
	layers, err := v.walk(data, maxLayers)
	if layers == nil {
		return "", err
	}
	// The first way to the value may lead through a layer that only changes other parts of the data.
	for len(layers) > 1 {
		fewer, _ := v.walk(data, len(layers)-1)
		if fewer == nil {
			break
		}
		layers = fewer
	}
	return Form(strings.Join(layers, " > ")), nil
}

const redacted = "[redacted]"

// Mask takes the value out of a text that is to be printed. A text that has the value in an encoding, or that may have
// it, is replaced whole.
func (v *Value) Mask(text string) string {
	for _, spelling := range v.spellings {
		text = strings.ReplaceAll(text, string(spelling), redacted)
	}
	if form, err := v.In([]byte(text)); form != "" || err != nil {
		return redacted
	}
	return text
}

// MaskError is Mask for an error, which may be nil.
func (v *Value) MaskError(err error) error {
	if err == nil {
		return nil
	}
	return maskedError{err, v.Mask(err.Error())}
}

type maskedError struct {
	cause   error
	message string
}

func (e maskedError) Error() string { return e.message }

func (e maskedError) Unwrap() error { return e.cause }
