package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestServerAcceptsTheExampleOnEachKindsPage(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	c.Create(harness.Namespace("garden"), harness.Namespace("tenant-payments"))
	pages, err := filepath.Glob("../../docs/reference/kinds/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages in docs/reference/kinds (%v)", err)
	}
	for _, page := range pages {
		text, err := os.ReadFile(page)
		c.Must(err)
		_, example, _ := strings.Cut(string(text), "```yaml\n")
		example, _, _ = strings.Cut(example, "```")
		kind := strings.TrimSuffix(filepath.Base(page), ".md")
		file := writeFile(t, filepath.Join(t.TempDir(), kind+".yaml"), example)
		harness.AssertSays(t, c.Kubectl("create", "--dry-run=server", "--validate=strict", "--filename", file).OK(), kind+".allotment.dev/")
	}
}
