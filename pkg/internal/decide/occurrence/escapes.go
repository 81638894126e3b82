package occurrence

import (
	"bytes"
	"encoding/hex"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// escapes is one way of escaping characters. The standard library's decoders refuse a whole text for one stray mark,
// but an escaped value may stand in a script or a template that has many.
type escapes struct {
	mark byte
	// read is given text that starts with the mark. It appends what the escape stands for to plain, and returns the
	// escape's length, which is 0 if there is no escape.
	read func(plain, text []byte) ([]byte, int)
}

var (
	percentEscapes = escapes{'%', readPercent}
	jsonEscapes    = escapes{'\\', readJSON}
	plusEscapes    = escapes{'+', func(plain, _ []byte) ([]byte, int) { return append(plain, ' '), 1 }}
)

func (w *walker) decodeEscapes(data []byte, p path) {
	if w.mayHideValue(data, jsonEscapes) {
		w.examineOnce(jsonEscapes.undo(data), p.through(JSON))
		// If the JSON is the outer layer, the paths below leave its escapes in what they decode.
		p.mayBeCut = true
	}
	hasPercent := w.mayHideValue(data, percentEscapes)
	if hasPercent {
		w.examineOnce(percentEscapes.undo(data), p.through(Percent))
	}
	// A plus is a space only in a query or a form. Elsewhere it stands for itself, as it does in base64.
	mayBeQuery := hasPercent || w.value.has[' ']
	if mayBeQuery && w.mayHideValue(data, plusEscapes) {
		p.mayBeCut = true
		w.examineOnce(percentEscapes.undo(plusEscapes.undo(data)), p.through(Percent))
	}
}

// mayHideValue says whether data has an escape in a stretch of text that is long enough for the value. Keys, and base64
// that was decoded out of step, have many escapes by chance, and decoding those would take most of a search's time.
func (w *walker) mayHideValue(data []byte, e escapes) bool {
	isText := func(c byte) bool { return (c >= ' ' && c <= '~') || isLineEnd(c) || isBlank(c) || w.value.has[c] }
	least := w.value.leastBytes()
	for at := e.next(data, 0); at >= 0 && !w.done(); at = e.next(data, at+1) {
		from, to := at, at
		for to < len(data) && to-from < least && isText(data[to]) {
			to++
		}
		for from > 0 && to-from < least && isText(data[from-1]) {
			from--
		}
		if to-from == least {
			return true
		}
	}
	return false
}

// next returns where the first escape at or after from starts, or -1.
func (e escapes) next(text []byte, from int) int {
	for {
		skip := bytes.IndexByte(text[from:], e.mark)
		if skip < 0 {
			return -1
		}
		if e.begins(text[from+skip:]) {
			return from + skip
		}
		from += skip + 1
	}
}

// undo replaces each escape in text, and leaves all else as it is.
func (e escapes) undo(text []byte) []byte {
	plain := make([]byte, 0, len(text))
	for at := e.next(text, 0); at >= 0; at = e.next(text, 0) {
		var length int
		plain, length = e.read(append(plain, text[:at]...), text[at:])
		text = text[at+length:]
	}
	return append(plain, text...)
}

// begins says whether text starts with an escape.
func (e escapes) begins(text []byte) bool {
	if len(text) == 0 || text[0] != e.mark {
		return false
	}
	_, length := e.read(nil, text)
	return length > 0
}

func readPercent(plain, text []byte) ([]byte, int) {
	const length = len("%20")
	if len(text) < length {
		return plain, 0
	}
	plain, err := hex.AppendDecode(plain, text[1:length])
	if err != nil {
		return plain, 0
	}
	return plain, length
}

const unitLength = len(`\u0000`)

func readJSON(plain, text []byte) ([]byte, int) {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	if len(text) < 2 {
		return plain, 0
	}
	if i := strings.IndexByte(letters, text[1]); i >= 0 {
		return append(plain, meanings[i]), 2
	}
	first, ok := readUnit(text)
	if !ok {
		return plain, 0
	}
	if !utf16.IsSurrogate(first) {
		return utf8.AppendRune(plain, first), unitLength
	}
	second, _ := readUnit(text[unitLength:])
	if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
		return utf8.AppendRune(plain, pair), 2 * unitLength
	}
	return plain, 0
}

// readUnit reads one \uXXXX.
func readUnit(text []byte) (rune, bool) {
	if len(text) < unitLength || !bytes.HasPrefix(text, []byte(`\u`)) {
		return 0, false
	}
	var unit [2]byte
	_, err := hex.Decode(unit[:], text[2:unitLength])
	return rune(unit[0])<<8 | rune(unit[1]), err == nil
}
