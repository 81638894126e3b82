// Archive packs a folder as a .zip, or else as a gzipped tar file. The same files always give the same bytes: it
// records no owner, a fixed time, and of the mode only whether a file is a program. The programs tar and zip differ
// between systems, and cannot all be told to do that.
//
//	archive FOLDER OUT
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing/fstest"
	"time"
)

// modified is the earliest time that a zip file can hold.
var modified = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

func main() {
	err := errors.New("give a folder, and the archive to write")
	if len(os.Args) == 3 {
		err = pack(os.Args[1], os.Args[2])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "archive:", err)
		os.Exit(1)
	}
}

func pack(folder, out string) error {
	files, err := normalized(os.DirFS(folder))
	if err != nil {
		return err
	}
	write := writeTarGz
	if strings.HasSuffix(out, ".zip") {
		write = writeZip
	}
	var archive bytes.Buffer
	if err := write(&archive, files); err != nil {
		return err
	}
	return os.WriteFile(out, archive.Bytes(), 0o644) //nolint:gosec // A release is for anyone to read.
}

// normalized returns a copy of the files that has nothing of the machine or the moment.
func normalized(folder fs.FS) (fstest.MapFS, error) {
	files := fstest.MapFS{}
	return files, fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		file := &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: modified}
		files[path] = file
		if entry.IsDir() {
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		file.Mode = 0o644
		if info.Mode()&0o100 != 0 {
			file.Mode = 0o755
		}
		file.Data, err = fs.ReadFile(folder, path)
		return err
	})
}

func writeZip(to io.Writer, files fs.FS) error {
	w := zip.NewWriter(to)
	return errors.Join(w.AddFS(files), w.Close())
}

func writeTarGz(to io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(to)
	w := tar.NewWriter(compressed)
	return errors.Join(w.AddFS(files), w.Close(), compressed.Close())
}
