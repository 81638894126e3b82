// Package console writes for people: colour and questions only on a terminal,
// and never a control character that came from a cluster or a file.
package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

const longestText = 4000

// Console is a command's three streams.
type Console struct {
	genericiooptions.IOStreams
	colour bool
}

// New finds out what the streams can show.
func New(streams genericiooptions.IOStreams) *Console {
	return &Console{streams, printers.AllowsColorOutput(streams.Out)}
}

// Colour is an ANSI code. The zero value is none.
type Colour string

// The colours in use.
const (
	Plain  Colour = ""
	Bold   Colour = "1"
	Red    Colour = "31"
	Green  Colour = "32"
	Yellow Colour = "33"
)

// Text is a string with a colour.
type Text struct {
	Colour Colour
	Words  string
}

// Of returns the words in this colour.
func (c Colour) Of(words string) Text { return Text{c, words} }

// Row returns cells without colour.
func Row(cells ...string) []Text {
	row := make([]Text, len(cells))
	for i, cell := range cells {
		row[i].Words = cell
	}
	return row
}

func (c *Console) paint(t Text) string {
	words := text.OneLine(t.Words, longestText)
	if !c.colour || t.Colour == Plain {
		return words
	}
	return "\x1b[" + string(t.Colour) + "m" + words + "\x1b[0m"
}

// Say prints one line of the answer.
func (c *Console) Say(colour Colour, format string, args ...any) {
	fmt.Fprintln(c.Out, c.paint(colour.Of(fmt.Sprintf(format, args...))))
}

// Gap prints an empty line.
func (c *Console) Gap() { fmt.Fprintln(c.Out) }

// Note prints one line that is no part of the answer.
func (c *Console) Note(format string, args ...any) {
	fmt.Fprintln(c.ErrOut, text.OneLine(fmt.Sprintf(format, args...), longestText))
}

// Table prints rows in columns. text/tabwriter would count colour codes as width.
func (c *Console) Table(indent string, rows [][]Text) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			// Nothing follows a row's last cell, so it need not fit its column.
			if i < len(row)-1 {
				widths[i] = max(widths[i], utf8.RuneCountInString(cell.Words))
			}
		}
	}
	out := bufio.NewWriter(c.Out)
	defer out.Flush()
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(c.paint(cell) + strings.Repeat(" ", max(widths[i]-utf8.RuneCountInString(cell.Words), 0)+2))
		}
		fmt.Fprintln(out, indent+strings.TrimRight(line.String(), " "))
	}
}

// Section prints a table under a title, or nothing if it has no rows.
func (c *Console) Section(title string, rows [][]Text) {
	if len(rows) > 0 {
		c.Gap()
		c.Say(Bold, "%s", title)
		c.Table("  ", rows)
	}
}

// Confirm returns nil only if somebody at a terminal answers yes.
func (c *Console) Confirm(ctx context.Context, question string) error {
	if !isTerminal(c.In) {
		return errors.New("there is no terminal to ask on, so nothing was changed; pass --yes to go ahead")
	}
	fmt.Fprintf(c.ErrOut, "\n%s [y/N] ", question)
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(c.In).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(answer))
	}()
	select {
	case <-ctx.Done():
		fmt.Fprintln(c.ErrOut)
	case answer := <-answers:
		if answer == "y" || answer == "yes" {
			return nil
		}
	}
	return errors.New("not confirmed, so nothing was changed")
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func widthOf(stream io.Writer) int {
	if file, ok := stream.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return 80
}

// Count returns "1 copy" or "2 copies".
func Count(n int, noun string) string {
	switch stem, endsInY := strings.CutSuffix(noun, "y"); {
	case n == 1:
		return "1 " + noun
	case endsInY:
		return fmt.Sprintf("%d %sies", n, stem)
	default:
		return fmt.Sprintf("%d %ss", n, noun)
	}
}
