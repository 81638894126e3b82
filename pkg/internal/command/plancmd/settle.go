package plancmd

import (
	"context"
	"errors"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// maxRounds is far more than a change needs: each level of nested Subtenants takes at most one round.
const maxRounds = 2 * tenancy.MaxDepth

// settle carries out the planner's pending steps in memory, and records each, until there are none.
func (s *Simulation) settle(ctx context.Context) error {
	var clusters []*world.Contents
	for _, cluster := range s.Clusters {
		clusters = append(clusters, cluster.Contents)
	}
	earlier := slices.Clip(s.out.Problems)
	for range maxRounds {
		// Only the problems of the last round are real. A later step may solve an earlier one.
		s.out.Problems, s.reached, s.wavesReached = earlier, sets.Set[object.Key]{}, index.Sets[object.Key, int]{}
		s.platformReach = index.Sets[object.Key, string]{}
		before := len(s.out.Changes)
		s.Admit()
		for _, cluster := range clusters {
			s.EndPruneDelay(cluster)
		}
		s.expire()
		// The list is cloned because a namespace that is deleted takes its Subtenants out of it.
		for pending := range simulate.Tasks(s.Snapshot.World, clusters, slices.Clone(s.subtenants)) {
			if err := s.perform(ctx, pending); err != nil {
				return err
			}
		}
		if len(s.out.Changes) == before {
			s.noteEmptyAudiences()
			return s.settleBudgets(ctx)
		}
	}
	return errors.New("the controller's writes would never end; please report this, with the manifests")
}

func (s *Simulation) perform(ctx context.Context, p simulate.Task) error {
	cluster := s.ClusterOf(p.Cluster)
	s.note(p.Cluster, p.Namespace, p.Problem)
	switch {
	case p.Record != nil:
		s.Snapshot.World.Tree.SetTenant(p.Record)
	case p.SubtenantStep.Action == decide.Delete:
		s.removeSelfMade(s.Snapshot.World.Tree.Tenants[p.SubtenantStep.Have.Name], "expires, since its time has run out")
	case p.SubtenantStep.Action.Writes():
		s.writeTenant(p.SubtenantStep)
	case p.NamespaceStep.Action.Writes():
		s.writeNamespace(cluster, p.Tenant, p.NamespaceStep)
	case p.Target != nil:
		return s.syncTarget(ctx, cluster, *p.Target)
	}
	return nil
}

// readSubtenants lets self-made tenants follow a change to their parents. A user who may not list them does without.
func (s *Simulation) readSubtenants(ctx context.Context) error {
	_, err := s.hub.Subtenants.Each(ctx, metav1.NamespaceAll, "", s.setSubtenant)
	if !apierrors.IsForbidden(err) {
		return err
	}
	s.subtenantsUnread = true
	if slices.ContainsFunc(slices.Collect(maps.Keys(s.Snapshot.World.Tree.Tenants)), tenancy.SelfMade) {
		s.warn("Left out: when self-made tenants expire, and how they follow their parents' deletionPolicy, since you may not list Subtenants")
	}
	return nil
}

func (s *Simulation) setSubtenant(sub *v1alpha1.Subtenant) {
	s.forgetSubtenant(sub.Namespace, sub.Name)
	if sub.DeletionTimestamp == nil {
		renewed, _ := expiry.WithRenewal(sub, s.now)
		s.subtenants = append(s.subtenants, renewed)
	}
}

func (s *Simulation) forgetSubtenant(namespace, name string) {
	s.subtenants = slices.DeleteFunc(s.subtenants, func(sub *v1alpha1.Subtenant) bool { return sub.Namespace == namespace && sub.Name == name })
}

func (s *Simulation) writeTenant(step provision.SubtenantStep) {
	if step.Action == decide.Create {
		setServerFields(step.Want)
	}
	s.Snapshot.World.Tree.SetTenant(step.Want)
	s.record(Change{Kind: "Tenant", Name: step.Want.Name}, step.Action)
}

// setServerFields gives a new object a UID and a creation time, as the API server would.
func setServerFields(obj metav1.Object) {
	obj.SetUID(uuid.NewUUID())
	obj.SetCreationTimestamp(metav1.Now())
}

func (s *Simulation) record(change Change, action decide.Action) {
	change.Action, change.Impact = action.String(), change.orPlain(action)
	s.out.Changes = append(s.out.Changes, change)
}
