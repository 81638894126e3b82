package cli

import (
	"context"
	"io"
	"net/url"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/plan"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/tree"
)

func TestProgramAnswersToItsPluginNames(t *testing.T) {
	for command, want := range map[string]string{
		"/bin/kubectl-allotment.exe --help": "kubectl allotment [command]",
		"kubectl_complete-allotment expl":   "explain\t",
	} {
		var out strings.Builder
		root := invoked(strings.Fields(command))
		root.SetOut(&out)
		root.SetErr(io.Discard)
		if err := root.Execute(); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: the error is %v, and the output:\n%s", command, err, &out)
		}
	}
}

func TestExitCodes(t *testing.T) {
	for _, c := range []struct {
		cmd  *cobra.Command
		err  error
		code int
		says string
	}{
		{plan.New(), nil, 0, ""},
		{plan.New(), plan.ErrDiffers, 1, ""},
		{plan.New(), io.EOF, 2, "EOF"},
		{tree.New(), &url.Error{Err: io.EOF}, 1, "cannot reach the cluster"},
		{tree.New(), context.Canceled, 1, "interrupted"},
	} {
		if code, message := exitStatus(c.cmd, c.err); code != c.code || !strings.HasPrefix(message, c.says) || (message == "") != (c.says == "") {
			t.Errorf("%s with %v: exit code %d and %q", c.cmd.Name(), c.err, code, message)
		}
	}
}
