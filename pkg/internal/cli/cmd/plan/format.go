package plan

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
)

// reviewFormat is a format that may also be Markdown.
type reviewFormat struct{ output.Format }

const markdown output.Format = "markdown"

func (f *reviewFormat) Set(value string) error {
	if strings.EqualFold(value, string(markdown)) {
		f.Format = markdown
	} else if f.Format.Set(value) != nil {
		return errors.New("use markdown, json or yaml")
	}
	return nil
}

func (f *reviewFormat) AddTo(cmd *cobra.Command) {
	output.AddFlag(cmd, f, "Print markdown, json or yaml instead of text", string(markdown), "json", "yaml")
}
