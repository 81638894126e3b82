package rename

import (
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
)

// A namespace that has outlived a descendant, or that is in a member which is no longer selected, knows its ancestors only by
// name. They are in its depth labels, by which `allotment delete --revoke` finds it, and on its ResourceQuota, by which it stays
// on their budgets. The controller updates neither.

// renameInLeftovers puts the new names in those marks.
func (r *renaming) renameInLeftovers(ctx context.Context, c *console.Console) error {
	var leftovers []offboard.Namespace
	for _, view := range r.seen.Clusters {
		for name := range view.Namespaces {
			if r.isLeftover(view, name) {
				leftovers = append(leftovers, offboard.Namespace{Cluster: view, Name: name})
			}
		}
	}
	// The labels go last, because they are how a second run finds the namespace.
	return bulk.ForAll(ctx, c, leftovers, "retained namespaces marked", func(ns offboard.Namespace) error {
		api := ns.Cluster.Client
		if budget.InUseIn(r.seen.World, ns.Cluster.ID) {
			if err := bulk.Edit(ctx, api.Quotas(), ns.Name, v1alpha1.QuotaName, r.renameInCharge); err != nil {
				return err
			}
		}
		return bulk.Edit(ctx, api.Namespaces, "", ns.Name, r.renameInLabels)
	})
}

func (r *renaming) isLeftover(view *snapshot.ClusterView, name string) bool {
	ns := view.Namespaces[name]
	if !ns.Active() || ns.Annotations[v1alpha1.AnnotationHub] != view.HubID || !slices.Contains(ns.ChainNames(), r.Old) {
		return false
	}
	target := audience.TargetOf(r.seen.World, view.ClusterContents, name)
	return target.Type != audience.Tenanted
}

func (r *renaming) renameInCharge(quota *corev1.ResourceQuota) {
	if chargedTo, has := quota.Annotations[v1alpha1.AnnotationChargedTo]; has {
		names := strings.Split(chargedTo, ",")
		for i, name := range names {
			names[i] = r.NewName(name)
		}
		quota.Annotations[v1alpha1.AnnotationChargedTo] = strings.Join(names, ",")
	}
}

func (r *renaming) renameInLabels(ns *corev1.Namespace) {
	for key, depth := range maps.Clone(ns.Labels) {
		if name, isDepth := strings.CutSuffix(key, v1alpha1.LabelDepthSuffix); isDepth {
			delete(ns.Labels, key)
			ns.Labels[r.NewName(name)+v1alpha1.LabelDepthSuffix] = depth
		}
	}
	if name, has := ns.Labels[v1alpha1.LabelTenant]; has {
		ns.Labels[v1alpha1.LabelTenant] = r.NewName(name)
	}
}
