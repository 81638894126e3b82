// Package input is the one reader of users' files. It reads manifests as `kubectl apply -f` does, but within
// limits. It remembers their lines, and never quotes a Secret's value in an error.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Manifest is one object from a file.
type Manifest struct {
	*unstructured.Unstructured
	// Where is "file:line" of the document's start.
	Where string
	// Encrypted are the entries whose values SOPS has encrypted. They have been taken out of the object.
	Encrypted []Entry
}

// IsTenant says whether the manifest is that of one of Allotment's Tenants.
func (m Manifest) IsTenant() bool {
	return m.GroupVersionKind() == v1alpha1.GroupVersion.WithKind("Tenant")
}

// Files is all that was read, and what was passed over although it may hold objects.
type Files struct {
	Manifests []Manifest
	Skipped   []Skipped
	read      amount
}

// Skipped is a folder, a file or a part of a file that cannot be read, or that kubectl passes over silently.
type Skipped struct{ Where, Why string }

// Read reads files, folders and, for "-", standard input.
func Read(paths []string, recursive bool, stdin io.Reader) (Files, error) {
	var all Files
	for _, path := range paths {
		names, err := all.expand(path, recursive)
		if err != nil {
			return Files{}, err
		}
		for _, name := range names {
			if err := all.readFile(name, stdin); err != nil {
				return Files{}, err
			}
		}
	}
	if len(all.Manifests) == 0 && len(all.Skipped) > 0 {
		return Files{}, fmt.Errorf("no object was read; %s is %s", all.Skipped[0].Where, all.Skipped[0].Why)
	}
	if len(all.Manifests) == 0 {
		return Files{}, fmt.Errorf("there are no objects in %s; a folder's files must end in .yaml, .yml or .json, and its subfolders need -R", strings.Join(paths, ", "))
	}
	return all, checkAncestors(all.Manifests)
}

var (
	manifestName = regexp.MustCompile(`\.(yaml|yml|json)$`)
	// nearManifestName also matches such names as tenants.YAML and tenants.yaml.txt.
	nearManifestName = regexp.MustCompile(`(?i)\.(yaml|yml|json)\b`)
)

func (f *Files) expand(path string, recursive bool) (names []string, err error) {
	if path == "-" {
		return []string{path}, nil
	}
	if strings.Contains(path, "://") {
		return nil, errors.New("-f takes no URL; download it, and pipe it to -f -")
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch full := filepath.Join(path, name); {
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		case entry.IsDir() && name != "." && !recursive:
			f.skip(full, "a folder, which is read only with -R")
			return fs.SkipDir
		case entry.IsDir(), entry.Name() == sopsConfig:
		case manifestName.MatchString(name):
			names = append(names, full)
		case nearManifestName.MatchString(entry.Name()):
			f.skip(full, "a file whose name does not end in .yaml, .yml or .json")
		}
		return nil
	})
	return names, err
}

func (f *Files) skip(where, why string) { f.Skipped = append(f.Skipped, Skipped{where, why}) }

func (f *Files) readFile(name string, in io.Reader) error {
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name) //nolint:gosec // The user named it.
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	content := strings.ReplaceAll(string(data), "\r\n", "\n")
	if err := f.read.add(amount{bytes: len(data), values: countValues(content)}); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return f.parse(name, content)
}
