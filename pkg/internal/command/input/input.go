// Package input reads manifests as `kubectl apply -f` does, but remembers
// their lines, and never quotes a value in an error.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Manifest is one object from a file.
type Manifest struct {
	*unstructured.Unstructured
	// Where is "file:line" of the document's start.
	Where string
}

// Read reads files, folders and, for "-", standard input.
func Read(paths []string, recursive bool, stdin io.Reader) (all []Manifest, err error) {
	for _, path := range paths {
		files, err := expand(path, recursive)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			manifests, err := readFile(file, stdin)
			if err != nil {
				return nil, err
			}
			all = append(all, manifests...)
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("there are no objects in %s; a folder's files must end in .yaml, .yml or .json, and its subfolders need -R", strings.Join(paths, ", "))
	}
	return all, nil
}

func expand(path string, recursive bool) (files []string, err error) {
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
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		case entry.IsDir() && name != "." && !recursive:
			return fs.SkipDir
		case !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(name)):
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	return files, err
}

func readFile(name string, in io.Reader) ([]Manifest, error) {
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name) //nolint:gosec // The user named it.
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	data, err := io.ReadAll(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return parse(name, string(data))
}
