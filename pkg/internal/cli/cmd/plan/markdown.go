package plan

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
)

// writeMarkdown writes the result as a review comment. All that comes from the files or the cluster is put in
// code blocks, where no name can become a link, a mention, a heading or HTML.
func writeMarkdown(out io.Writer, r simulate.Result) error {
	var page strings.Builder
	page.WriteString("## Allotment plan\n\n" + fenced("text", [][]console.Text{console.Row(r.Headline())}))
	for _, s := range r.Sections() {
		if len(s.Rows) > 0 {
			// In a diff block, GitHub and GitLab colour each line by the sign that it starts with.
			fmt.Fprintf(&page, "\n### %s\n\n%s", s.Title, fenced("diff", s.Rows))
		}
	}
	_, err := io.WriteString(out, page.String())
	return err
}

var backticks = regexp.MustCompile("`+")

// fenced makes the fence longer than any run of backticks in the rows, so that none can end the block.
func fenced(language string, rows [][]console.Text) string {
	var table strings.Builder
	console.New(genericiooptions.IOStreams{Out: &table}).Table("", rows)
	length := 3
	for _, run := range backticks.FindAllString(table.String(), -1) {
		length = max(length, len(run)+1)
	}
	fence := strings.Repeat("`", length)
	return fence + language + "\n" + table.String() + fence + "\n"
}
