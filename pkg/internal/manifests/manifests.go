// Package manifests holds the CRDs and their guard, which `allotment crds` prints. Its subfolders have the programs that
// `make generate` runs on them.
package manifests

import (
	"bytes"
	"embed"
	"io"
	"io/fs"
)

//go:generate go run ./quantities
//go:generate go run ./chartgen ../../../charts/allotment/files
//go:generate go run ./kindpages ../../../docs/reference/kinds

//go:embed crds/*.yaml guard/*.yaml
var files embed.FS

// Write prints the CRDs and then their guard as one YAML stream.
func Write(w io.Writer) error {
	return fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		doc, err := files.ReadFile(path)
		if err != nil {
			return err
		}
		const separator = "---\n"
		_, err = w.Write(append([]byte(separator), bytes.TrimPrefix(doc, []byte(separator))...))
		return err
	})
}
