package console

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/cli-runtime/pkg/genericiooptions"
)

func TestTableAlignsColouredCellsAndDropsControlCharacters(t *testing.T) {
	var out strings.Builder
	c := Console{genericiooptions.IOStreams{Out: &out}, true}
	c.Section("Empty", nil)
	c.Table("", [][]Text{{Red.Of("é"), Plain.Of("x")}, Row("abc", "y\x1b[2J")})
	first, second, _ := strings.Cut(out.String(), "\n")
	if first != "\x1b[31mé\x1b[0m    x" || !strings.HasPrefix(second, "abc  y") || strings.Contains(second, "\x1b") {
		t.Errorf("the output is %q", out.String())
	}
}

func TestPipedYesIsNoConsent(t *testing.T) {
	c := New(genericiooptions.IOStreams{In: strings.NewReader("yes\n"), ErrOut: io.Discard})
	if err := c.Confirm(t.Context(), "Go ahead?"); err == nil || !strings.Contains(err.Error(), "--yes") {
		t.Errorf("got %v", err)
	}
}

func TestProgressInALogIsAtMostOneNewLineASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		progress := New(genericiooptions.IOStreams{ErrOut: &out}).Progress()
		for _, done := range []int{1, 2, 3, 3, 3, 3} {
			progress.Show(done, 3, "copies")
			time.Sleep(600 * time.Millisecond)
		}
		if got := out.String(); got != "1/3 copies\n3/3 copies\n" {
			t.Errorf("the output is %q", got)
		}
	})
}
