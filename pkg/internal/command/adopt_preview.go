package command

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/plancmd"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
)

// previewAdoptions says whether the namespaces would only gain by their adoption. If not, it shows what would follow.
func previewAdoptions(ctx context.Context, s *session, due []adoption) (harmless bool, err error) {
	if len(due) == 0 {
		return true, nil
	}
	all := make([]plancmd.Adoption, len(due))
	for i, a := range due {
		all[i] = plancmd.Adoption{Tenant: a.Tenant.Tenant, Namespace: a.Home}
		for _, cluster := range a.unlabelled {
			all[i].Clusters = append(all[i].Clusters, cluster.ID)
		}
	}
	result, err := plancmd.Adopt(ctx, s.hub, all)
	switch {
	case apierrors.IsForbidden(err):
		s.Say(console.Yellow, "%s", snapshot.Lack(err, "What the namespaces would lose is unknown"))
		return false, nil
	case err != nil || !result.Disturbs():
		return err == nil, err
	}
	result.Print(s.Console)
	s.Note("To keep what a namespace has, first make its Tenant with the labels, parent and spec that it needs, and then adopt it.")
	return false, nil
}
