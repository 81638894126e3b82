package main

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// The scenario members has two members. The first stays healthy. The second gets no tenant until the usual time of a
// rotation has been measured. All clusters share one machine, so the second member's writes would slow the others, and
// its death would then speed them up.
const (
	idleMembers = "idle-members"
	memberJoins = "member-joins"
	memberHangs = "member-hangs"
	memberDies  = "member-dies"

	memberCount = 2
	hanging     = "a member hangs"
	dead        = "a member is dead"
)

var selectedLabel = map[string]string{"selected": "true"}

var memberPhases = map[string]phase{
	idleMembers: (*run).registerMembers,
	memberJoins: (*run).selectSecondMember,
	memberHangs: func(r *run, _ context.Context) error {
		// The kernel goes on accepting connections for a stopped process.
		r.memberClusters[1].APIServer().Signal(syscall.SIGSTOP)
		r.giveUpOnSecondMember(hanging)
		return nil
	},
	memberDies: func(r *run, _ context.Context) error {
		r.memberClusters[1].KillAPIServer()
		r.giveUpOnSecondMember(dead)
		return nil
	},
}

// giveUpOnSecondMember makes later phases wait only for the hub and the first member.
func (r *run) giveUpOnSecondMember(condition string) {
	r.clustersWithCopies = r.clustersWithCopies[:min(2, len(r.clustersWithCopies))]
	r.condition = condition
}

func memberCluster(i int) *v1alpha1.MemberCluster {
	name := fmt.Sprintf("member-%d", i)
	return &v1alpha1.MemberCluster{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       v1alpha1.MemberClusterSpec{KubeconfigSecretRef: v1alpha1.KubeconfigSecretRef{Name: name, Key: dataKey}},
	}
}

func (r *run) startMembers(ctx context.Context, count int) error {
	r.memberClusters = make([]*cluster, count)
	return inParallel(ctx, count, count, func(_ context.Context, i int) (err error) {
		r.memberClusters[i], err = startCluster(ctx, controlplane.Options{}) // The watch on copies must outlast the group's context.
		return err
	})
}

func (r *run) registerMembers(ctx context.Context) error {
	return r.measure(ctx, idleMembers, nil, func([]*goal) error {
		for i, c := range r.memberClusters {
			member := memberCluster(i)
			if i == 0 {
				member.Labels = selectedLabel
				r.clustersWithCopies = append(r.clustersWithCopies, c)
			}
			if err := r.register(ctx, member, c); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *run) register(ctx context.Context, member *v1alpha1.MemberCluster, c *cluster) error {
	kubeconfig, err := controlplane.Kubeconfig(c.account)
	if err != nil {
		return err
	}
	hub := r.hub.Client
	if err := errors.Join(hub.Create(ctx, newSecret(garden, member.Name, kubeconfig)), hub.Create(ctx, member)); err != nil {
		return err
	}
	return r.poll(ctx, func() error {
		err := hub.Get(ctx, client.ObjectKeyFromObject(member), member)
		if err == nil && !meta.IsStatusConditionTrue(member.Status.Conditions, "Ready") {
			err = fmt.Errorf("%s is not Ready: %v", member.Name, member.Status.Conditions)
		}
		return err
	})
}

func (r *run) selectSecondMember(ctx context.Context) error {
	r.clustersWithCopies = append(r.clustersWithCopies, r.memberClusters[1])
	return r.measureIn(ctx, r.memberClusters[1:], memberJoins, r.copiesOf(r.sources, r.allTenants()), func([]*goal) error {
		member := memberCluster(1)
		patch := client.MergeFrom(member.DeepCopy())
		member.Labels = selectedLabel
		return r.hub.Client.Patch(ctx, member, patch)
	})
}
