package occurrence

import "encoding/base64"

// digits maps the characters of both base64 alphabets to the standard one, and all other bytes to 0.
var digits = func() (table [256]byte) {
	for _, c := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") {
		table[c] = c
	}
	table['-'], table['_'] = '+', '/'
	return table
}()

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// decodeBase64 decodes each run of base64 digits that is long enough to hold the value.
func (w *walker) decodeBase64(data []byte, p path) {
	least := base64.RawStdEncoding.EncodedLen(w.value.leastBytes())
	var run []byte
	for !w.done() {
		data = skipToRun(data, least)
		if len(data) == 0 {
			return
		}
		run, data = readRun(run[:0], data)
		if len(run) < least {
			continue
		}
		inner := p.through(Base64)
		inner.mayBeCut = p.mayBeCut || jsonEscapes.begins(data) || percentEscapes.begins(data)
		if w.isNew(run, inner, true) {
			w.decodeRun(run, inner)
		}
	}
}

// decodeRun tries all four alignments, because letters of the text before the base64 may have become part of the run.
func (w *walker) decodeRun(run []byte, p path) {
	buffer := make([]byte, base64.RawStdEncoding.DecodedLen(len(run)))
	for start := 0; start < 4 && !w.done(); start++ {
		aligned := run[start:]
		if len(aligned)%4 == 1 {
			aligned = aligned[:len(aligned)-1] // A single digit holds no whole byte.
		}
		n, _ := base64.RawStdEncoding.Decode(buffer, aligned) // The run has only digits.
		w.examine(buffer[:n], p)
	}
}

// skipToRun skips data up to where a run of so many digits may start. It looks at the last byte of that stretch first, and
// so passes over most bytes of binary data.
func skipToRun(data []byte, least int) []byte {
	for len(data) >= least {
		i := least - 1
		for i >= 0 && (digits[data[i]] != 0 || isLineEnd(data[i]) || isBlank(data[i])) {
			i--
		}
		if i < 0 {
			return data
		}
		data = data[i+1:]
	}
	return nil
}

// readRun appends the first run of digits in data to run, and returns what follows it. A run goes on over line ends and the
// indentation after them.
func readRun(run, data []byte) (_, rest []byte) {
	indenting := true
	for i, c := range data {
		switch {
		case digits[c] != 0:
			run, indenting = append(run, digits[c]), false
		case isLineEnd(c):
			indenting = true
		case !indenting || !isBlank(c):
			return run, data[i:]
		}
	}
	return run, nil
}
