package cli

import (
	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/adopt"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/crds"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/delete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/explain"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/find"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/join"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/leave"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/memberrbac"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/plan"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/promote"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/prune"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/release"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/rename"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/render"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/renew"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/report"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/restart"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/run"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/share"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/tree"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/version"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/wait"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/who"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/process"
)

// commands lists every command. Each has its own folder in pkg/internal/cli/cmd.
func commands() []*cobra.Command {
	return []*cobra.Command{
		adopt.New(),
		crds.New(),
		delete.New(),
		explain.New(),
		find.New(),
		join.New(),
		leave.New(),
		memberrbac.New(),
		plan.New(),
		promote.New(),
		prune.New(),
		release.New(),
		render.New(),
		rename.New(),
		renew.New(),
		report.New(),
		restart.New(),
		run.New(),
		share.New(),
		tree.New(),
		version.New(),
		wait.New(),
		who.New(),
	}
}

func newRoot() *cobra.Command {
	root := process.NewRoot("Give each Tenant a namespace, and keep it stocked from the garden")
	root.AddGroup(help.Groups()...)
	root.AddCommand(commands()...)
	return root
}
