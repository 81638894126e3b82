package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// document is JSON, and the line of the file on which it starts.
type document struct {
	line int
	json []byte
	// runTogether says that the YAML had several objects with no --- between them. The parser then keeps only the last
	// value of each repeated key.
	runTogether bool
}

func (f *Files) parse(file, data string) (err error) {
	documents, isJSON := splitJSON(data)
	var parts []string
	if !isJSON {
		documents, parts = nil, separator.Split(data, maxObjects+1)
	}
	if err := f.read.add(amount{objects: len(documents) + len(parts)}); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	if !isJSON {
		if documents, err = f.convertYAML(parts); err != nil {
			return fmt.Errorf("%s:%w", file, err)
		}
	}
	for _, d := range documents {
		where := fmt.Sprintf("%s:%d", file, d.line)
		var value any
		if utiljson.Unmarshal(d.json, &value) != nil {
			return fmt.Errorf("%s: a number is out of range; put it in quotes", where)
		}
		if err := checkNesting(value, 0); err != nil {
			return fmt.Errorf("%s: %w", where, err)
		}
		if err := f.collect(where, value); err != nil {
			return err
		}
		if d.runTogether {
			f.skip(where, "one of two objects that have no --- between them")
		}
	}
	return nil
}

// splitJSON reads a stream of JSON values. Broken JSON is left to the YAML parser, which names the line.
func splitJSON(data string) (documents []document, ok bool) {
	decoder, line, counted := json.NewDecoder(strings.NewReader(data)), 1, 0
	for len(documents) <= maxObjects {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return documents, errors.Is(err, io.EOF)
		}
		start := int(decoder.InputOffset()) - len(raw)
		line += strings.Count(data[counted:start], "\n")
		counted = start
		documents = append(documents, document{line: line, json: raw})
	}
	return documents, true
}

var (
	separator = regexp.MustCompile(`(?m)^\x{FEFF}?---[ \t]*(#.*)?$`)
	preamble  = regexp.MustCompile(`\A(\s*#.*)*\s*`)
	kindKey   = regexp.MustCompile(`(?m)^kind:`)
	// straySeparator ends a document for the parser, which then ignores the rest, but is no separator for kubectl.
	straySeparator = regexp.MustCompile(`(?m)(^|\r)---\s`)
	// located matches a syntax error, which is safe to show because its wording is fixed. The parser's other errors quote the input.
	located = regexp.MustCompile(`^yaml: line (\d+): (.*)$`)
)

func (f *Files) convertYAML(parts []string) (documents []document, err error) {
	line := 1
	for _, part := range parts {
		// Files that were joined with cat keep their byte-order marks.
		part = strings.Replace(part, "\n\uFEFF", "\n", 1)
		start := line + strings.Count(preamble.FindString(part), "\n")
		if at := straySeparator.FindStringIndex(part); at != nil {
			return nil, fmt.Errorf("%d: put --- on a line of its own, and end lines with LF or CRLF; kubectl would not read what follows", line+strings.Count(part[:at[0]], "\n"))
		}
		if err := f.inspect(part, line); err != nil {
			return nil, err
		}
		converted, err := yaml.YAMLToJSON([]byte(part))
		if err != nil {
			return nil, locate(part, line, start)
		}
		documents = append(documents, document{start, converted, len(kindKey.FindAllString(part, 2)) > 1})
		line += strings.Count(part, "\n")
	}
	return documents, nil
}

// badStart is all that the parser says about a tab in the indentation.
const badStart = "cannot start any token"

// locate parses a broken document again, after as many empty lines as precede it in its file. The error then has the
// right line number.
func locate(part string, line, start int) error {
	if at := spaceAfterKey.FindStringIndex(part); at != nil {
		return oddSpaceAt(line + strings.Count(part[:at[0]], "\n"))
	}
	_, err := yaml.YAMLToJSON([]byte(strings.Repeat("\n", line-1) + part))
	if found := located.FindStringSubmatch(fmt.Sprint(err)); found != nil {
		return fmt.Errorf("%s: %s", found[1], strings.Replace(found[2], badStart, badStart+"; indent with spaces and not tabs, and quote a value that starts with @ or %", 1))
	}
	return fmt.Errorf("%d: the document is not valid YAML; save it as UTF-8, and put quotes round values that start with *, !, @ or {", start)
}

// collect adds the objects in a value, which may be empty or a List.
func (f *Files) collect(where string, value any) error {
	if value == nil {
		return nil
	}
	fields, _ := value.(map[string]any)
	m := Manifest{Unstructured: &unstructured.Unstructured{Object: fields}, Where: where}
	if isSOPS(fields) {
		var readable bool
		m.Encrypted, readable = takeEncrypted(fields)
		if !readable {
			f.skip(where, "encrypted with SOPS beyond the data of a Secret or ConfigMap, so it counts as missing from the files")
			return nil
		}
	}
	if m.GetKind() == "" || m.GetAPIVersion() == "" {
		return fmt.Errorf("%s: this is not a Kubernetes object; it needs apiVersion and kind", where)
	}
	if items, has := fields["items"]; has && strings.HasSuffix(m.GetKind(), "List") {
		return f.collectItems(m, items)
	}
	if err := check(m.Unstructured); err != nil {
		return fmt.Errorf("%s: %w", where, err)
	}
	f.Manifests = append(f.Manifests, m)
	return nil
}

func (f *Files) collectItems(list Manifest, value any) error {
	items, isList := value.([]any)
	if !isList && value != nil {
		return fmt.Errorf("%s: items must be a list", list.Where)
	}
	if err := f.read.add(amount{objects: len(items)}); err != nil {
		return fmt.Errorf("%s: %w", list.Where, err)
	}
	for i, item := range items {
		inherit(item, list.Unstructured)
		if err := f.collect(fmt.Sprintf("%s: item %d", list.Where, i+1), item); err != nil {
			return err
		}
	}
	return nil
}

// inherit gives the items of a typed list, such as a SecretList, the kind that the API leaves out.
func inherit(item any, list *unstructured.Unstructured) {
	if fields, ok := item.(map[string]any); ok && fields["kind"] == nil && fields["apiVersion"] == nil {
		fields["apiVersion"], fields["kind"] = list.GetAPIVersion(), strings.TrimSuffix(list.GetKind(), "List")
	}
}
