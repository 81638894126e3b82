package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// packed packs a program and a text, which have the given time and were made under the given umask.
func packed(t *testing.T, name string, at time.Time, umask fs.FileMode) []byte {
	t.Helper()
	folder, out := t.TempDir(), filepath.Join(t.TempDir(), name)
	for file, mode := range map[string]fs.FileMode{"program": 0o777, "text": 0o666} {
		path := filepath.Join(folder, file)
		must(t, errors.Join(os.WriteFile(path, []byte(file), 0o600), os.Chmod(path, mode&^umask), os.Chtimes(path, at, at)))
	}
	must(t, pack(folder, out))
	archive, err := os.ReadFile(out)
	must(t, err)
	return archive
}

func TestTimeAndUmaskLeaveNoTrace(t *testing.T) {
	for _, name := range []string{"a.zip", "a.tar.gz"} {
		if !bytes.Equal(packed(t, name, time.Now(), 0o022), packed(t, name, time.Unix(1e9, 0), 0o077)) {
			t.Errorf("two archives named %s differ", name)
		}
	}
}

func TestOnlyTheProgramCanBeRun(t *testing.T) {
	archive := packed(t, "a.zip", time.Now(), 0o077)
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	must(t, err)
	for file, want := range map[string]fs.FileMode{"program": 0o755, "text": 0o644} {
		info, err := fs.Stat(files, file)
		must(t, err)
		if content, _ := fs.ReadFile(files, file); info.Mode() != want || string(content) != file {
			t.Errorf("%s has the mode %s and the content %q", file, info.Mode(), content)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
