package occurrence

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
)

const password = `p@ss w/ö"rd+>>>???😀`

func valueOf(tb testing.TB, text string) *Value {
	tb.Helper()
	v, err := NewValue([]byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	return v
}

func b64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func quoted(text string) string {
	out, _ := json.Marshal(text)
	return string(out)
}

func wrapped(text string, width int, lineEnd string) string {
	return string(bytes.Join(slices.Collect(slices.Chunk([]byte(text), width)), []byte(lineEnd)))
}

// filler compresses, so that gzip does not store the value beside it as it is.
var filler = strings.Repeat("kind: Secret\n", 40)

func helmRelease(manifest string) string {
	return b64(zipped(`{"name":"shop","manifest":` + quoted(filler+manifest) + `}`))
}

func randomBytes(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestEachFormIsFoundAndNamed(t *testing.T) {
	pullSecret := func(password string) string { return `{"auths":{"r.example":{"auth":"` + b64("bot:"+password) + `"}}}` }
	for name, c := range map[string]struct {
		hide func(string) string
		want Form
	}{
		"alone":            {func(s string) string { return s }, AsItIs},
		"with a line end":  {func(s string) string { return s + "\n" }, InsideText},
		"in a query":       {func(s string) string { return "100% ?p=" + url.QueryEscape(s) + "&%" }, Percent},
		"in a path":        {func(s string) string { return "a+b/" + url.PathEscape(s) }, Percent},
		"in lower case":    {func(s string) string { return strings.ToLower(url.PathEscape(s)) }, Percent},
		"beside an escape": {func(s string) string { return `"a\nb ` + url.PathEscape(s) + `"` }, Percent},
		"encoded twice":    {func(s string) string { return url.QueryEscape(url.QueryEscape(s)) }, "percent-encoded > percent-encoded"},
		"Go's JSON":        {func(s string) string { return `C:\x \ud83d ` + quoted(s) + `\` }, JSON},
		"PHP's JSON": {
			strings.NewReplacer("/", `\/`, "ö", `\u00F6`, `"`, `\"`, "😀", `\ud83d\ude00`).Replace, JSON,
		},
		"base64":               {b64, Base64},
		"base64 after a word":  {func(s string) string { return "token" + b64("x"+s) }, Base64},
		"base64 for URLs":      {func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte("xy" + s)) }, Base64},
		"wrapped and indented": {func(s string) string { return "key: |\r\n  " + wrapped(b64(s), 7, "\r\n  ") }, Base64},
		"wrapped in JSON":      {func(s string) string { return quoted(wrapped(b64(s), 16, "\n")) }, "JSON-escaped > base64"},
		"a pull secret":        {pullSecret, Base64},
		"an applied pull secret": {
			func(s string) string { return `{"data":{".dockerconfigjson":"` + b64(pullSecret(s)) + `"}}` }, "base64 > base64",
		},
		"compressed":         {func(s string) string { return zipped(filler + s) }, Gzip},
		"across two streams": {func(s string) string { return zipped(filler+s[:9]) + zipped(s[9:]+filler) }, Gzip},
		"after a stream":     {func(s string) string { return zipped(filler) + b64(s) }, Base64},
		"before the damage":  {func(s string) string { z := zipped(filler + s); return z[:len(z)-4] }, Gzip},
		"Helm's values":      {func(s string) string { return helmRelease("password: " + s) }, "base64 > gzip > JSON-escaped"},
		"Helm's pull secret": {
			func(s string) string { return helmRelease("data:\n  config: " + b64(pullSecret(s)) + "\n") }, "base64 > gzip > base64 > base64",
		},
	} {
		t.Run(name, func(t *testing.T) {
			v := valueOf(t, password)
			if got, err := v.In([]byte(c.hide(password))); got != c.want || err != nil {
				t.Errorf("got %q and %v, want %q", got, err, c.want)
			}
			for _, other := range []string{"q" + password[1:], strings.Replace(password, "😀", "😁", 1)} {
				if got, _ := v.In([]byte(c.hide(other))); got != "" {
					t.Errorf("%q was taken for the value, as %q", other, got)
				}
			}
		})
	}
}

func TestBase64IsExactToTheBitAtBothEdges(t *testing.T) {
	for _, text := range []string{"8 bytes!", "nine byte", "ten bytes!"} {
		v := valueOf(t, text)
		for offset := range 3 {
			before := "xy"[:offset]
			if got, _ := v.In([]byte(b64(before + text))); got != Base64 {
				t.Errorf("%q at offset %d is %q", text, offset, got)
			}
			for _, at := range []int{0, len(text) - 1} {
				for bit := range 8 {
					other := []byte(text)
					other[at] ^= 1 << bit
					if got, _ := v.In([]byte(b64(before + string(other)))); got != "" {
						t.Errorf("%q at offset %d was taken for %q", other, offset, text)
					}
				}
			}
		}
	}
}

func TestWhatCannotBeReadIsAnErrorAndNothingElseIs(t *testing.T) {
	whole := zipped(fmt.Sprintf("%x", randomBytes(600)))
	half := zipped(strings.Repeat("\x00", maxUnpacked/2+1))
	deep := password
	for range maxLayers + 1 {
		deep = b64(deep)
	}
	for name, c := range map[string]struct {
		data string
		want error
	}{
		"at the limit":             {zipped(strings.Repeat("\x00", maxUnpacked)), nil},
		"over the limit":           {b64(zipped(strings.Repeat("\x00", maxUnpacked+1))), ErrTooLarge},
		"over it only together":    {zipped(half + strings.Repeat("\x00", maxUnpacked/2)), ErrTooLarge},
		"cut short":                {b64(whole[:300]), ErrCorrupt},
		"cut short in JSON":        {quoted(b64(whole[:300]) + "\n"), ErrCorrupt},
		"with a wrong checksum":    {whole[:len(whole)-8] + "12345678", ErrCorrupt},
		"with a damaged second":    {whole + whole[:300], ErrCorrupt},
		"too deep":                 {deep, ErrTooDeep},
		"very many streams":        {strings.Repeat("x"+string(gzipMagic), 40_000), ErrTooMuchWork},
		"whole, before other text": {b64(whole) + "\nnext: line", nil},
		"whole, wrapped in JSON":   {quoted(wrapped(b64(whole), 76, "\n")), nil},
		"whole, in a query":        {url.QueryEscape(b64(whole)), nil},
		"the marks by chance":      {"key" + string(gzipMagic) + string(randomBytes(100)), nil},
		"empty":                    {"", nil},
	} {
		if got, err := valueOf(t, password).In([]byte(c.data)); got != "" || !errors.Is(err, c.want) {
			t.Errorf("%s: got %q and %v, want %v", name, got, err, c.want)
		}
	}
}

func TestValueIsFoundWithEitherLineEnd(t *testing.T) {
	const lf, crlf = "first\nsecond", "first\r\nsecond"
	for value, data := range map[string]string{lf: crlf, crlf: lf} {
		if got, _ := valueOf(t, value).In([]byte(data)); got != AsItIs {
			t.Errorf("%q in %q is %q", value, data, got)
		}
	}
}

func TestMaskLeavesNoFormOfTheValue(t *testing.T) {
	v := valueOf(t, password)
	for text, want := range map[string]string{
		"db-password":                          "db-password",
		"user " + password + " may not":        "user [redacted] may not",
		fmt.Sprintf("no context %q", password): "[redacted]",
		"https://" + url.PathEscape(password):  "[redacted]",
		password + " and " + b64(password):     "[redacted]",
		fmt.Sprintf("as %v", v):                "as [redacted]",
	} {
		if got := v.Mask(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
	if err := v.MaskError(fmt.Errorf("%s: %w", password, context.Canceled)); err.Error() != "[redacted]: context canceled" || !errors.Is(err, context.Canceled) {
		t.Errorf("the error became %v", err)
	}
}

func BenchmarkIn(b *testing.B) {
	v := valueOf(b, password)
	manifest := strings.Repeat("data:\n  url: \"https://a.example/?q=a%20b+c\"\n  key: "+b64(string(randomBytes(90)))+"\n", 200)
	for name, data := range map[string]string{
		"binary": string(randomBytes(4096)),
		"PEM":    wrapped(b64(string(randomBytes(3000))), 64, "\n"),
		"Helm":   helmRelease(manifest),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				if got, err := v.In([]byte(data)); got != "" || err != nil {
					b.Fatal(got, err)
				}
			}
		})
	}
}
