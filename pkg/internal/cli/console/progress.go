package console

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Progress is a bar on a terminal, and elsewhere at most one line a second.
type Progress struct {
	out      io.Writer
	terminal bool
	last     string
	shown    time.Time
}

// Progress returns an indicator that draws on standard error. It is not safe for concurrent use.
func (c *Console) Progress() *Progress {
	return &Progress{out: c.ErrOut, terminal: isTerminal(c.ErrOut) && os.Getenv("TERM") != "dumb"}
}

// Show reports how far the work has got. With a total of 0 it shows the words alone.
func (p *Progress) Show(done, total int, words string) {
	const cells = 24
	line, gap := words, time.Second
	if total > 0 {
		line = fmt.Sprintf("%d/%d %s", done, total, words)
	}
	if p.terminal {
		gap = time.Second / 20
	}
	if line == p.last || time.Since(p.shown) < gap {
		return
	}
	p.last, p.shown = line, time.Now()
	if !p.terminal {
		fmt.Fprintln(p.out, text.OneLine(line, longestText))
		return
	}
	if total > 0 {
		full := cells * max(0, min(done, total)) / total
		line = "[" + strings.Repeat("=", full) + strings.Repeat(" ", cells-full) + "] " + line
	}
	// A line that wraps could not be drawn over.
	fmt.Fprint(p.out, "\r\x1b[K"+text.OneLine(line, max(widthOf(p.out)-1, 10)))
}

// End takes the bar away.
func (p *Progress) End() {
	if p.terminal && p.last != "" {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
