package occurrence

import (
	"bytes"
	"encoding/base64"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

var (
	firstSeed = flag.Uint64("seed", 1, "The seed of the first round")
	rounds    = flag.Uint64("rounds", 4000, "How many values to hide")
)

// hider encodes as real encoders do, and draws lots wherever those differ.
type hider struct{ *rand.Rand }

func (h hider) pick(choices ...string) string { return choices[h.IntN(len(choices))] }

func (h hider) text(length int) string {
	alphabet := []rune(h.pick("abcdef0123456789", "ABCXYZabcxyz019+/-_=", "ab01 %+\\/\"'&<>:@\tnu", "aé€😀 %\\\n"))
	var out strings.Builder
	for range length {
		out.WriteRune(alphabet[h.IntN(len(alphabet))])
	}
	return out.String()
}

func (h hider) value() string {
	if h.IntN(5) > 0 {
		return h.text(MinBytes + h.IntN(40))
	}
	binary := make([]byte, MinBytes+h.IntN(40))
	for i := range binary {
		binary[i] = byte(h.Uint32() & 0xff)
	}
	return string(binary)
}

// surround puts text around data. The brackets keep a stray mark in that text from making an escape of the data's first bytes.
func (h hider) surround(data string) string {
	if h.IntN(4) == 0 {
		return data
	}
	return h.text(h.IntN(30)) + "(" + h.pick("", "a", "ab", "abc") + data + h.pick("", "z") + ")" + h.text(h.IntN(30))
}

func (h hider) percent(data string, plus bool) string {
	format, eagerness := h.pick("%%%02x", "%%%02X"), h.IntN(4)
	var out strings.Builder
	for _, c := range []byte(data) {
		switch {
		case c == ' ' && plus:
			out.WriteByte('+')
		case c == '%', c == '\\', c < ' ', c > '~', c == '+' && plus, h.IntN(3) < eagerness && c != oddOne:
			fmt.Fprintf(&out, format, c)
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

func (h hider) json(data string, evenDigits bool) string {
	format, eagerness := h.pick(`\u%04x`, `\u%04X`), h.IntN(4)
	short := map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`, '/': h.pick("/", `\/`)}
	var out strings.Builder
	for _, r := range data {
		switch {
		case h.IntN(9) < eagerness*eagerness && r != oddOne && (evenDigits || !unicode.Is(unicode.ASCII_Hex_Digit, r)):
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, format, unit)
			}
		case short[r] != "":
			out.WriteString(short[r])
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (h hider) base64(data string) string {
	encodings := []*base64.Encoding{base64.StdEncoding, base64.RawStdEncoding, base64.URLEncoding, base64.RawURLEncoding}
	return wrapped(encodings[h.IntN(len(encodings))].EncodeToString([]byte(data)), 1+h.IntN(76), h.pick("", "\n", "\r\n", "\n    "))
}

// hide wraps data in up to four layers, and returns their number.
func (h hider) hide(data string) (hidden string, layers int) {
	layers = h.IntN(5)
	// Two choices would make compressed base64 look damaged on the way to it: pluses for its indentation, and escapes inside
	// of escapes. The value would still be found, but a near miss would count as unread.
	compressed := false
	for range layers {
		data = h.surround(data)
		switch choice := h.IntN(4); {
		case choice == 0 && utf8.ValidString(data):
			data = h.json(data, !compressed)
		case choice == 1:
			data = h.percent(data, !compressed && h.IntN(2) == 0)
		case choice == 2:
			data, compressed = zipped(data+filler), true
		default:
			data = h.base64(data)
		}
	}
	return h.surround(data), layers
}

// oddOne is in no text here. It is never escaped, since the last digit of its escape could be the byte that it replaces.
const oddOne = '~'

// nearMiss changes one byte, most often at an edge.
func (h hider) nearMiss(value string) string {
	miss := []byte(value)
	at := []int{0, len(miss) - 1, h.IntN(len(miss))}[h.IntN(3)]
	// A value is also found without the CR of a line end.
	if bytes.HasPrefix(miss[at:], []byte("\r\n")) {
		at++
	}
	if miss[at] == oddOne {
		miss[at] = '^'
	} else {
		miss[at] = oddOne
	}
	return string(miss)
}

func TestHiddenValuesAreFoundAndNothingElseIs(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*rounds; seed++ {
		h := hider{rand.New(rand.NewPCG(seed, 0))}
		text := h.value()
		v := valueOf(t, text)

		hidden, layers := h.hide(text)
		form, err := v.In([]byte(hidden))
		if form == "" || err != nil || strings.Count(string(form), ">") >= max(layers, 1) {
			t.Fatalf("-seed=%d: %q under %d layers is %q, %v in %q", seed, text, layers, form, err, hidden)
		}
		if masked := v.Mask(hidden); bytes.Contains([]byte(masked), []byte(text)) || masked == hidden {
			t.Fatalf("-seed=%d: %q is not masked in %q", seed, text, masked)
		}

		miss := h.nearMiss(text)
		hidden, _ = h.hide(miss)
		if form, err := v.In([]byte(hidden)); form != "" || err != nil {
			t.Fatalf("-seed=%d: looking for %q where %q is hidden gave %q, %v in %q", seed, text, miss, form, err, hidden)
		}
	}
}
