package plancmd

import (
	"context"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Adoption is a namespace that is labelled for a Tenant, which has no UID if it is new.
type Adoption struct {
	Tenant    *v1alpha1.Tenant
	Namespace string
	// Clusters are those in which the namespace gets the label.
	Clusters []cluster.ID
}

// Adopt returns what would follow from `allotment adopt`.
func Adopt(ctx context.Context, hub *snapshot.Hub, all []Adoption) (Result, error) {
	s, err := startWhole(ctx, hub)
	if err != nil {
		return Result{}, err
	}
	for _, a := range all {
		for _, id := range a.Clusters {
			if cluster := s.ClusterOf(id); cluster != nil && cluster.Namespaces[a.Namespace] != nil {
				labelled := *cluster.Namespaces[a.Namespace]
				labelled.Metadata = labelled.Clone()
				tenancy.LabelFor(labelled.Metadata, a.Tenant)
				s.SetNamespace(cluster.Contents, a.Namespace, &labelled)
			}
		}
		if a.Tenant.UID == "" {
			created := a.Tenant.DeepCopy()
			setServerFields(created)
			s.Snapshot.World.Tree.SetTenant(created)
		}
	}
	return s.Finish(ctx)
}

// Disturbs says whether what runs in a namespace would lose anything, find it changed, or come under a quota.
func (r Result) Disturbs() bool {
	return r.Loses() || slices.ContainsFunc(r.Changes, func(c Change) bool {
		rewritesCopy := c.Source != "" && c.Action != decide.Create.String()
		altersField := slices.ContainsFunc(c.Fields, func(f Field) bool { return f.Old != nil })
		return rewritesCopy || altersField || c.Kind == "ResourceQuota"
	})
}
