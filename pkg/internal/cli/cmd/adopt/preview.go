package adopt

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// previewAdoptions says whether the namespaces would only gain by their adoption. If not, it shows what would follow.
func previewAdoptions(ctx context.Context, s *session.Session, due []adoption) (harmless bool, err error) {
	if len(due) == 0 {
		return true, nil
	}
	result, err := simulateAdoptions(ctx, s.Hub, due)
	switch {
	case apierrors.IsForbidden(err):
		s.Say(console.Yellow, "%s", snapshot.MissingRight(err, "What the namespaces would lose is unknown"))
		return false, nil
	case err != nil || !result.Disturbs():
		return err == nil, err
	}
	result.Print(s.Console)
	s.Note("To keep what a namespace has, first make its Tenant with the labels, parent and spec that it needs, and then adopt it.")
	return false, nil
}

// simulateAdoptions makes the writes of adoption.write in a simulation, and returns what follows from them.
func simulateAdoptions(ctx context.Context, hub *connection.Hub, due []adoption) (simulate.Result, error) {
	simulation, err := simulate.StartWhole(ctx, hub)
	if err != nil {
		return simulate.Result{}, err
	}
	for _, a := range due {
		for _, unlabelled := range a.unlabelled {
			// The simulation has a snapshot of its own, in which a member or the namespace may be missing.
			view := simulation.ClusterOf(unlabelled.ID)
			if view == nil || view.Namespaces[a.NamespaceName] == nil {
				continue
			}
			labelled := *view.Namespaces[a.NamespaceName]
			labelled.Metadata = labelled.Clone()
			tenancy.LabelFor(labelled.Metadata, a.Tenant.Tenant)
			simulation.World.SetNamespace(view.ClusterContents, a.NamespaceName, &labelled)
		}
		if a.UID == "" {
			created := a.DeepCopy()
			simulate.SetServerFields(created)
			simulation.World.Tree.SetTenant(created)
		}
	}
	return simulation.Finish(ctx)
}
