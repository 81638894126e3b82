package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPageKeepsItsIntroductionAndGetsNewTables(t *testing.T) {
	dir := t.TempDir()
	page := filepath.Join(dir, "shed.md")
	if err := os.WriteFile(page, []byte("# Shed\n\nIt holds tools.\n\n"+marker+"| `stale` |\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := updatePage("testdata/sheds.yaml", dir); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(read(t, "testdata/shed.md"), read(t, page)); diff != "" {
		t.Errorf("the page differs (-want +got):\n%s", diff)
	}
}

func TestKindWithoutAPageIsAnError(t *testing.T) {
	if err := updatePage("testdata/sheds.yaml", t.TempDir()); err == nil || !strings.Contains(err.Error(), "shed.md") {
		t.Errorf("got %v, want an error that names the missing page", err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
