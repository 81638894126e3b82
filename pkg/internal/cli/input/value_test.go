package input

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/text/encoding/unicode"

	"github.com/allotment-dev/allotment/pkg/internal/decide/occurrence"
)

func savedAsUTF16(order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
	saved, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
	return saved
}

func TestValueFileIsReadAsItWasMeant(t *testing.T) {
	const value, key = "pässword-1", "\xff\xfe\x01\xd8 a binary key"
	withoutMark := savedAsUTF16(unicode.LittleEndian, unicode.IgnoreBOM, value)
	for name, c := range map[string]struct{ saved, want, doubt string }{
		"bare":                 {value, value, ""},
		"LF":                   {value + "\n", value, ""},
		"CRLF":                 {value + "\r\n", value, ""},
		"Notepad":              {"\uFEFF" + value + "\r\n", value, ""},
		"PowerShell":           {savedAsUTF16(unicode.LittleEndian, unicode.UseBOM, value+"\r\n"), value, ""},
		"big-endian":           {savedAsUTF16(unicode.BigEndian, unicode.UseBOM, value+"\n"), value, ""},
		"a key like a mark":    {key, key, ""},
		"two line ends":        {value + "\n\n", value, ""},
		"echo in cmd.exe":      {value + " \r\n", value, ""},
		"a space that belongs": {" " + value, " " + value, ""},
		"short with a space":   {"1234567 ", "1234567 ", "too short"},
		"still in base64":      {"cMOkc3N3b3JkLTEK", value, "base64"},
		"base64 by chance":     {"password1234", "password1234", ""},
		"Latin-1":              {"p\xe4ssword-1", "p\xe4ssword-1", "not UTF-8"},
		"UTF-16 with no mark":  {withoutMark, withoutMark, "not UTF-8"},
	} {
		file, err := ReadValue("-", strings.NewReader(c.saved))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if form, _ := file.In([]byte(c.want)); form != occurrence.AsItIs || !strings.Contains(file.Doubt, c.doubt) || (c.doubt == "") != (file.Doubt == "") {
			t.Errorf("%s: the value is %q, with the doubt %q", name, form, file.Doubt)
		}
	}
}

func TestUnusableValueFileIsRefusedWithoutItsName(t *testing.T) {
	for _, c := range []struct{ path, stdin, want string }{
		{"-", "", "it is empty"},
		{"-", "1234567\r\n", "fewer than 8 bytes"},
		{"-", savedAsUTF16(unicode.LittleEndian, unicode.UseBOM, "1234567"), "fewer than 8 bytes"},
		{"-", "\xff\xfe\x00\x00" + strings.Repeat("a\x00\x00\x00", 8), "UTF-32"},
		{"-", strings.Repeat("a", 1<<20+1), "more than 1 MiB"},
		{filepath.Join(t.TempDir(), "hunter2-hunter2"), "", "no such file or directory; name a file"},
		{t.TempDir(), "", "is a directory; name a file"},
	} {
		_, err := ReadValue(c.path, strings.NewReader(c.stdin))
		if err == nil || !strings.Contains(err.Error(), c.want) || (c.path != "-" && strings.Contains(err.Error(), c.path)) {
			t.Errorf("got %v, want %q and no path", err, c.want)
		}
	}
}

func TestValueIsNotReadFromATerminal(t *testing.T) {
	keyboard, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer keyboard.Close()
	defer terminal.Close()
	if _, err := keyboard.WriteString("hunter2-hunter2\n\x04"); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadValue("-", terminal); err == nil || !strings.Contains(err.Error(), "pipe it in") {
		t.Errorf("got %v, want a refusal", err)
	}
}
