package input

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	corev1 "k8s.io/api/core/v1"

	"github.com/spf13/pflag"

	"github.com/allotment-dev/allotment/pkg/internal/decide/occurrence"
)

// ValueFile is what --value-file has named.
type ValueFile struct {
	*occurrence.Value
	// Doubt is set if the file may hold something else than the user thinks. A search would then find nothing.
	Doubt string
}

// ValueFlag is the flag --value-file. It keeps every use, because a second one that silently replaced the first would
// have the first value pass for "nowhere".
type ValueFlag []string

// AddTo adds the flag.
func (f *ValueFlag) AddTo(flags *pflag.FlagSet, usage string) { flags.Var(f, "value-file", usage) }

// Set implements pflag.Value.
func (f *ValueFlag) Set(path string) error {
	*f = append(*f, path)
	return nil
}

func (*ValueFlag) String() string { return "" }

// Type implements pflag.Value.
func (*ValueFlag) Type() string { return "string" }

// Read reads the file. The flag must have been given.
func (f ValueFlag) Read(stdin io.Reader) (ValueFile, error) {
	if len(f) > 1 {
		return ValueFile{}, errors.New("--value-file is given more than once; run the command once for each value")
	}
	return ReadValue(f[0], stdin)
}

// ReadValue reads a secret value from a file or, for "-", from standard input. No error has the file's name, because
// that is the value itself if the user has misread the flag.
func ReadValue(path string, stdin io.Reader) (ValueFile, error) {
	saved, err := readValueBytes(path, stdin)
	var file ValueFile
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%w; name a file that holds the value, or - for standard input", pathErr.Err)
	} else if err == nil {
		file, err = parseValue(saved)
	}
	if err != nil {
		return file, fmt.Errorf("--value-file: %w", err)
	}
	return file, nil
}

func readValueBytes(path string, in io.Reader) ([]byte, error) {
	if path != "-" {
		file, err := os.Open(path) //nolint:gosec // The user named it.
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	if file, ok := in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return nil, errors.New("a terminal would show the value as you type it; pipe it in, or name a file")
	}
	return io.ReadAll(io.LimitReader(in, corev1.MaxSecretSize+1))
}

func parseValue(saved []byte) (ValueFile, error) {
	switch {
	case len(saved) == 0:
		return ValueFile{}, errors.New("it is empty")
	case len(saved) > corev1.MaxSecretSize:
		return ValueFile{}, errors.New("it has more than 1 MiB, which no Secret can hold; give only the value, or a part of it")
	// The first of these would pass for the mark of UTF-16.
	case bytes.HasPrefix(saved, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(saved, []byte("\x00\x00\xfe\xff")):
		return ValueFile{}, errors.New("it is saved as UTF-32; save it as UTF-8")
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err != nil {
		return ValueFile{}, err
	}
	text = withoutLineEnd(text)
	// The bytes as they were saved count too. `kubectl create secret --from-file` stores those, and a binary key may start
	// like a byte order mark. So does the text without the spaces around it, or a stray one would hide the value.
	value, err := occurrence.NewValue(text, withoutLineEnd(saved), trimmedText(text), decodedText(text))
	return ValueFile{value, doubtAbout(text)}, err
}

func withoutLineEnd(data []byte) []byte {
	if line, found := bytes.CutSuffix(data, []byte("\n")); found {
		return bytes.TrimSuffix(line, []byte("\r"))
	}
	return data
}

// trimmedText leaves a binary key as it is, since any of its bytes may look like a space.
func trimmedText(value []byte) []byte {
	if !isText(value) {
		return value
	}
	return bytes.TrimSpace(value)
}

// decodedText is for a value that was copied from `kubectl get secret`, and is still in base64. It returns nil unless
// the value decodes to text.
func decodedText(value []byte) []byte {
	decoded, err := base64.StdEncoding.AppendDecode(nil, bytes.TrimSpace(value))
	if err != nil || !isText(decoded) {
		return nil
	}
	return withoutLineEnd(decoded)
}

func isText(value []byte) bool { return utf8.Valid(value) && !bytes.Contains(value, []byte{0}) }

func doubtAbout(value []byte) string {
	switch {
	case !isText(value):
		return "the value is not UTF-8 text, so it is searched for byte by byte; if it is meant to be text, save it as UTF-8"
	case len(bytes.TrimSpace(value)) < min(len(value), occurrence.MinBytes):
		return "the value starts or ends with a space or an empty line, and is too short to be searched for without that"
	case len(decodedText(value)) >= occurrence.MinBytes:
		return "the value looks like base64, so the text that it stands for is searched for too"
	default:
		return ""
	}
}
