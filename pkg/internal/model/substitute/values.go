package substitute

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// This file finds the text in a value. Tokens are counted and replaced through it, so the two always agree.

// isText is false for a keystore or an archive, in which a token is there by chance or is covered by a checksum.
func isText(value []byte) bool { return utf8.Valid(value) && bytes.IndexByte(value, 0) < 0 }

// isOtherEncoding recognises text that is not UTF-8, such as Latin-1: it has no control character, and is mostly ASCII.
func isOtherEncoding(value []byte) bool {
	other := 0
	for _, b := range value {
		if b >= utf8.RuneSelf {
			other++
		} else if b < ' ' && b != '\t' && b != '\n' && b != '\r' {
			return false
		}
	}
	return other*4 <= len(value) && !utf8.Valid(value)
}

// authField marks a registry's login. It has "user:password" in base64, and a kubelet prefers it to the plain fields.
const authField = `"auth"`

var loginField = regexp.MustCompile(`("auth"|"username"|"password")\s*:\s*("(?:[^"\\]|\\.)*")`)

// mapContent passes all text of a content through change.
func mapContent(content kinds.Content, change func(string) string) (kinds.Content, error) {
	return content.MapText(func(value string) string { return mapText(value, change) }, func(value []byte) []byte { return mapBytes(value, change) })
}

// mapText passes a value's text through change. The fields of a registry's login are decoded for it, and encoded again.
func mapText(value string, change func(string) string) string {
	if !strings.Contains(value, authField) {
		return change(value)
	}
	var out strings.Builder
	done := 0
	for _, at := range loginField.FindAllStringSubmatchIndex(value, -1) {
		quoted := value[at[4]:at[5]]
		plain, encode := decodeField(value[at[2]:at[3]], quoted)
		if encode == nil {
			continue
		}
		out.WriteString(change(value[done:at[4]]))
		if changed := change(plain); changed != plain {
			quoted = encode(changed)
		}
		out.WriteString(quoted)
		done = at[5]
	}
	return out.String() + change(value[done:])
}

// decodeField returns what a field of a login says, and how to write it. encode is nil if the field is plain text.
func decodeField(name, quoted string) (plain string, encode func(string) string) {
	if json.Unmarshal([]byte(quoted), &plain) != nil {
		return "", nil
	}
	login, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(plain, "="))
	isEncodedLogin := name == authField && err == nil && isText(login) && bytes.ContainsRune(login, ':')
	if isEncodedLogin {
		return string(login), func(text string) string { return quote(base64.StdEncoding.EncodeToString([]byte(text))) }
	}
	if strings.Contains(quoted, `\`) {
		return plain, quote
	}
	return "", nil
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return string(quoted)
}

// mapBytes is mapText for a value that may not be text. It returns the very same value if nothing changes.
func mapBytes(value []byte, change func(string) string) []byte {
	if !isText(value) {
		return value
	}
	if changed := mapText(string(value), change); changed != string(value) {
		return []byte(changed)
	}
	return value
}
