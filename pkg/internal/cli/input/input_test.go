package input

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const (
	first  = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\nstringData:\n  note: |\n    grüße\n    ---\n"
	second = "apiVersion: v1\nkind: Secret\nmetadata: {name: b}\n"
	clean  = first + "---\n" + second

	firstJSON  = `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "stringData": {"note": "grüße\n---\n"}}`
	secondJSON = `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "b"}}`
)

func objects(t *testing.T, text string) (all []map[string]any) {
	t.Helper()
	files, err := Read([]string{"-"}, false, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range files.Manifests {
		all = append(all, m.Object)
	}
	return all
}

func TestSavedFormsReadAsCleanOnes(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		return encoded
	}
	want := objects(t, clean)
	if len(want) != 2 {
		t.Fatalf("got %v", want)
	}
	for name, text := range map[string]string{
		"byte-order mark": "\uFEFF" + clean,
		"joined with cat": "\uFEFF" + first + "\uFEFF---\n" + second,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"empty documents": "---\n# nothing\n---\n" + first + "--- # next\n\n---  \n" + second + "---",
		"JSON stream":     "\t" + firstJSON + "\n" + secondJSON,
		"List":            "apiVersion: v1\nkind: List\nitems:\n- " + firstJSON + "\n- " + secondJSON,
		"typed list":      "apiVersion: v1\nkind: SecretList\nitems:\n- " + firstJSON + "\n- metadata: {name: b}",
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, objects(t, text)); diff != "" {
				t.Errorf("-clean +saved:\n%s", diff)
			}
		})
	}
}

func TestBrokenManifestsNameTheLineAndNoValue(t *testing.T) {
	for broken, want := range map[string]string{
		second + "data:\n\ta: hunter2":                             "input:14: found character that cannot start any token",
		second + "data: {a: *hunter2}":                             "input:10: the document is not valid YAML",
		second + "data: {a: !!int hunter2}":                        "input:10: the document is not valid YAML",
		second + "data: {a: hunter2}":                              `input:10: data: the value of "a" is not base64`,
		second + "stringData: {a: [hunter2]}":                      `input:10: stringData: the value of "a" must be a string`,
		second + "stringData:\n  a:\u00a0hunter2":                  "input:14: there is a no-break space",
		second + "stringData: {a:\u00a0hunter2}":                   "input:13: there is a no-break space",
		second + "type:\u00a0hunter2\ndata: {}":                    "input:13: there is a no-break space",
		strings.Replace(second, "Secret", "secret", 1):             `did you mean "v1 Secret"?`,
		strings.Replace(second, "name: b", "name: 7", 1):           "metadata.name must be a string",
		"{apiVersion: v1, kind: LIST, items: []}":                  `did you mean "v1 List"?`,
		second + "stringData: hunter2":                             "input:10: stringData must be a map",
		second + "--- {data: hunter2}":                             "input:13: put --- on a line of its own",
		strings.ReplaceAll(second+"---\n"+second, "\n", "\r"):      "input:10: put --- on a line of its own",
		"# a comment\n\nhunter2":                                   "input:12: this is not a Kubernetes object",
		"{apiVersion: v1, kind: List, items: [{}]}":                "input:10: item 1: this is not a Kubernetes object",
		strings.Replace(second, "name: b", "labels: {a: true}", 1): `metadata.labels: the value of "a" must be a string`,
	} {
		_, err := Read([]string{"-"}, false, strings.NewReader(first+"---\n"+broken))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gives %v, want %q", broken, err, want)
		}
	}
}

func TestWhatIsPassedOverIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{"a.yaml": clean + first, "b.YAML": second, "c.yml.txt": second, "README.md": "", "sub/d.yaml": second} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	files, err := Read([]string{"."}, false, nil)
	var got []string
	for _, skipped := range files.Skipped {
		got = append(got, skipped.Where)
	}
	if diff := cmp.Diff([]string{"b.YAML", "c.yml.txt", "sub", "a.yaml:10"}, got); diff != "" || err != nil {
		t.Errorf("the error is %v; -want +got:\n%s", err, diff)
	}
}

// endless is a stream that never ends, as /dev/zero is.
type endless struct{}

func (endless) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestInputPastALimitIsRefusedBeforeItCostsMuch(t *testing.T) {
	const mostAllocated = 512 << 20
	laughs := []string{second, "a0: &a0 [x, x]\n"}
	for i := 1; i < 100; i++ {
		laughs = append(laughs, fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1))
	}
	text := func(parts ...string) io.Reader { return strings.NewReader(strings.Join(parts, "")) }
	for name, c := range map[string]struct {
		in   io.Reader
		want string
	}{
		"an endless stream":       {endless{}, "more than 32 MiB"},
		"many values":             {text(second, "a: [", strings.Repeat("1,", maxValues), "]"), "more than 2000000 lines"},
		"many documents":          {text(strings.Repeat("---\n", maxObjects)), "more than 50000 documents"},
		"many JSON documents":     {text(strings.Repeat("null ", 20*maxObjects)), "more than 50000 documents"},
		"aliases of aliases":      {text(laughs...), "with the aliases written out"},
		"aliases of a long value": {text(second, "a: &a ", strings.Repeat("x", 1<<20), "\nb: [", strings.Repeat("*a,", 1000), "]"), "aliases written out, the files have more than 32 MiB"},
		"an alias of itself":      {text(second, "a: &a [*a]"), "not valid YAML"},
		"deep nesting":            {text(second, "a: ", strings.Repeat("[", 5000), strings.Repeat("]", 5000)), "more than 100 levels"},
		"a huge amount":           {text("{apiVersion: v1, kind: ResourceQuota, spec: {hard: {pods: '1e999999999'}}}"), "out of range"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read([]string{"-"}, false, c.in)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c.want) || allocated > mostAllocated {
			t.Errorf("%s gives %v and takes %d MiB, want %q", name, err, allocated>>20, c.want)
		}
	}
}

func TestNoBreakSpaceWithinAValueIsText(t *testing.T) {
	got := objects(t, second+"stringData:\n  a: &a Note:\u00a0un\n  b: |\n    key:\u00a0deux\n  c: *a\n")
	if diff := cmp.Diff(map[string]any{"a": "Note:\u00a0un", "b": "key:\u00a0deux\n", "c": "Note:\u00a0un"}, got[0]["stringData"]); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestWhatSOPSHasEncryptedIsListed(t *testing.T) {
	const sops = "sops: {mac: 'ENC[x]'}\n---\n"
	files, err := Read([]string{"-"}, false, strings.NewReader(second+"stringData: {a: 'ENC[x]', b: plain}\n"+sops+"kind: ENC[x]\n"+sops))
	if err != nil {
		t.Fatal(err)
	}
	if len(files.Manifests) != 1 || !slices.Equal(files.Manifests[0].Encrypted, []Entry{{"data", "a"}}) || len(files.Skipped) != 1 {
		t.Errorf("got %+v", files)
	}
}
