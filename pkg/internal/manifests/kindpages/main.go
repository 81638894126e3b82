// Command kindpages writes the tables of each kind's reference page from its CRD.
// The text above the marker in a page is written by hand, and is kept.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

const marker = "<!-- `make generate` writes the rest of this page from pkg/apis. -->\n"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: kindpages DIRECTORY")
	}
	files, err := filepath.Glob("crds/*.yaml")
	if err != nil || len(files) == 0 {
		log.Fatal("found no crds/*.yaml; run kindpages in pkg/internal/manifests")
	}
	for _, file := range files {
		if err := updatePage(file, os.Args[1]); err != nil {
			log.Fatalf("%s: %v", file, err)
		}
	}
}

func updatePage(crdFile, dir string) error {
	manifest, err := os.ReadFile(crdFile) //nolint:gosec // A source file.
	if err != nil {
		return err
	}
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(manifest, &crd); err != nil {
		return err
	}
	if len(crd.Spec.Versions) != 1 {
		return errors.New("a page can describe only a CRD with one version")
	}
	path := filepath.Join(dir, crd.Spec.Names.Singular+".md")
	page, err := os.ReadFile(path) //nolint:gosec // A source file, named by go:generate.
	if err != nil {
		return fmt.Errorf("each kind needs a page that begins with a few words and an example: %w", err)
	}
	introduction, _, _ := strings.Cut(string(page), marker)
	page = []byte(strings.TrimSpace(introduction) + "\n\n" + marker + reference(crd.Spec))
	return os.WriteFile(path, page, 0o644) //nolint:gosec // The same.
}
